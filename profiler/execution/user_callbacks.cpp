#include "profiler/execution/user_callbacks.h"

#include <algorithm>
#include <optional>

#include "core/callbacks.h"
#include "core/reason.h"
#include "core/type_traits.h"
#include "profiler/execution/callback_values.h"
#include "profiler/execution/slot.h"
#include "runtime/guards/guards.h"

namespace saber::profiler::execution {
namespace {

// The numbers for the first argument, and for all the others.
using Operands = std::pair<double, double>;
constexpr Operands kTrials[] = {{1, 1}, {1, 2}, {2, 5}, {7, 4}};
constexpr std::size_t kBlockSize = 64;

class Trials {
public:
  Trials(Context& context, TypeRef signature)
      : signature_(signature), result_(context.layouts.of(signature.target())) {
    for (const TypeId parameter : signature->arguments)
      writers_.emplace_back(context, signature.sibling(parameter));
  }

  // Whether it only computes: it prints nothing, calls nothing forbidden, and ignores addresses and the time.
  bool isPure(abi::Thunk thunk) const {
    return std::ranges::all_of(kTrials, [&](Operands operands) {
      const Answer answer = call(thunk, operands, 0);
      const Answer again = call(thunk, operands, 1);
      return !answer.hasSideEffects &&
             (!answer.result || !again.result ||
              (answer.result == again.result && answer.arguments == again.arguments));
    });
  }

  // Whether it answers as a comparator does, either with a sign or as `<`.
  bool isOrdering(abi::Thunk thunk) const {
    const std::vector<TypeId>& parameters = signature_->arguments;
    if (parameters.size() < 2 || parameters[0] != parameters[1] || !isNumber(signature_.target()))
      return false;
    bool isSign = true;
    bool isLess = true;
    for (const auto& [first, second] : kTrials) {
      const std::optional<Value> forwards = call(thunk, {first, second}, 0).result;
      const std::optional<Value> backwards = call(thunk, {second, first}, 0).result;
      if (!forwards || !backwards || !forwards->isWhole() || !backwards->isWhole()) return false;
      const auto signOf = [](const Value& value) { return (value.asWide() > 0) - (value.asWide() < 0); };
      isSign = isSign && signOf(*forwards) == -signOf(*backwards);
      isLess = isLess && (forwards->bits == 0 || backwards->bits == 0);
    }
    return isSign || isLess;
  }

private:
  struct Answer {
    std::optional<Value> result;  // if it returned
    std::vector<Value> arguments;
    bool hasSideEffects = false;
  };

  static std::byte* allocateFor(const layout::Layout& layout) {
    return guards::allocate(layout.size / 16 * 16 + 16, layout.alignment);
  }

  Answer call(abi::Thunk thunk, Operands operands, std::uint8_t variant) const {
    guards::begin({.variant = variant});
    std::vector<void*> arguments;
    for (const NumberWriter& writer : writers_) {
      std::byte* at = allocateFor(writer.layout());
      if (!at || !writer.write(arguments.empty() ? operands.first : operands.second, kBlockSize, at))
        return {};
      arguments.push_back(at);
    }
    std::byte* result = allocateFor(result_);
    if (!result) return {};
    const guards::Ending ending = guards::run([&] { thunk(arguments.data(), result); }).ending;
    Answer answer{.hasSideEffects = !guards::printed().empty() || guards::standardInputWasRead() ||
                                    ending == guards::Ending::Forbidden ||
                                    ending == guards::Ending::Unresolved};
    if (ending != guards::Ending::Returned) return answer;
    layout::Reading reading{arena()};
    result_.read(result, answer.result.emplace(), reading);
    for (std::size_t i = 0; i < writers_.size(); ++i)
      writers_[i].layout().read(static_cast<std::byte*>(arguments[i]), answer.arguments.emplace_back(),
                                reading);
    return answer;
  }

  TypeRef signature_;
  const layout::Layout& result_;
  std::vector<NumberWriter> writers_;
};

const abi::FunctionEntry* tryToLoad(Context& context, FunctionId function) {
  try {
    return &context.loader.function(context.program.home(function));
  } catch (const Unsupported&) {
    return nullptr;
  }
}

}  // namespace

std::vector<UserCallback> userCallbacks(Context& context, TypeRef signature) {
  if (signature->arguments.size() > kMaxParameters) return {};
  const Trials trials(context, signature);
  std::vector<UserCallback> all;
  std::vector<UserCallback> orderings;
  for (const FunctionId function : callbacksOf(context.program, signature)) {
    const abi::FunctionEntry* code = tryToLoad(context, function);
    if (!code || !code->thunk || !trials.isPure(code->thunk)) continue;
    all.push_back({function, code});
    if (trials.isOrdering(code->thunk)) orderings.push_back(all.back());
  }
  // If the program sorts with such callbacks, any other function of the signature would make correct sorts
  // disagree.
  return orderings.empty() ? all : orderings;
}

}  // namespace saber::profiler::execution
