#include "profiler/study/harvesting.h"

#include <algorithm>
#include <map>
#include <memory>
#include <set>

#include "core/portable_key.h"
#include "core/signature.h"
#include "core/type_traits.h"
#include "generation/conform.h"
#include "profiler/execution/passing.h"
#include "profiler/study/exploration.h"
#include "profiler/study/extents.h"

namespace saber::profiler::study {
namespace {

using namespace execution;

// Enough to set up an interpreter or a compressor, and to run it on a short text.
constexpr std::int64_t kEntryFuel = 400'000;
constexpr std::int64_t kMostWork = 40'000'000;
constexpr std::size_t kInputsPerFunction = 6;
// An edit may be on a line that only the last of many paths gets to.
constexpr std::size_t kInputsPerRevisedFunction = 32;
constexpr std::size_t kMostLiterals = 600;
constexpr std::size_t kLongestSample = 4096;

// Counts the calls of the user's functions, and suspends the run at one of them.
class CallCatcher final : public guards::Interceptor {
public:
  explicit CallCatcher(const jit::Loader& loader) : loader_(loader) {}
  CallCatcher(const jit::Loader& loader, FunctionId wanted, std::size_t ordinal)
      : loader_(loader), wanted_(wanted), ordinal_(ordinal) {}

  bool replaces(const void* callee, const abi::CallSite& site, const void* /*caller*/) override {
    const jit::LoadedSymbol* symbol = loader_.symbolAround(callee);
    const auto* function = symbol ? std::get_if<FunctionId>(&symbol->id) : nullptr;
    if (!function || site.hasMoreArguments || (wanted_ && *function != wanted_)) return false;
    std::vector<std::size_t>& earlier = calls[*function];
    earlier.push_back(guards::branchesHit().size());
    return wanted_ && earlier.size() == ordinal_ + 1;
  }

  Then answer(guards::InterceptedCall& call) override {
    arguments.emplace(call.arguments.begin() + (call.site->returnsInMemory ? 1 : 0), call.arguments.end());
    return Then::Suspend;
  }

  // For each call of a function, how many different branches the run had taken before it.
  std::map<FunctionId, std::vector<std::size_t>> calls;
  std::optional<std::vector<std::uint64_t>> arguments;

private:
  const jit::Loader& loader_;
  std::optional<FunctionId> wanted_;
  std::size_t ordinal_ = 0;
};

// Whether it takes an object, and each of its arguments is one register.
bool isWorthHarvesting(const Program& program, FunctionId id) {
  const Function& function = program.function(id);
  if (!function.refusal.empty() || !function.trivial.empty() || isVariadic(function)) return false;
  bool takesObject = function.takesObject();
  for (const Parameter& parameter : function.parameters) {
    const TypeRef type = program.type(id, parameter.type);
    if (!isNumber(type) && !isIndirect(type)) return false;
    takesObject |= isIndirect(type) && !isNumber(type.target());
  }
  return takesObject;
}

// The words of a language are often in a table that only set-up code uses, but in the same file as its
// parser.
Constants literalsAround(const Program& program, FunctionId entry) {
  Constants constants = constantsOf(program, entry);
  std::set<UnitId> units;
  std::set<std::string> literals;
  const std::vector<FunctionId> reached = program.reach(entry).functions;
  for (const FunctionId id : reached) {
    if (!units.insert(program.home(id).unit).second) continue;
    for (const Function& function : program.unit(program.home(id).unit).functions) {
      // A literal with a space in it is usually a message.
      for (const std::string& text : function.constants.strings) {
        if (literals.size() < kMostLiterals && text.find(' ') == std::string::npos) literals.insert(text);
      }
    }
  }
  constants.strings.assign(literals.begin(), literals.end());
  return constants;
}

// Puts each sample in turn into each text of an otherwise plain input.
std::vector<Input> inputsFromSamples(const Harness& harness, std::span<const std::string> samples) {
  generation::Generator generator(0, {});
  std::vector<Input> inputs;
  for (const std::string& sample : samples) {
    for (std::size_t slot = 0; slot < harness.slots().size(); ++slot) {
      Input input = generator.make(harness.shape(), generation::InputStyle::Plain);
      Value* text = nullptr;
      if (input.items[slot].kind == ValueKind::Calls) continue;
      generation::forEachPart(input.items[slot], *harness.slots()[slot].input,
                              [&](Value& part, const Shape& shape) {
                                if (!text && isText(shape)) text = &part;
                              });
      if (!text) continue;
      *text = Value::text(std::string_view(sample).substr(0, kLongestSample));
      generation::repair(input, harness.shape());
      inputs.push_back(std::move(input));
    }
  }
  return inputs;
}

class Harvester {
public:
  Harvester(Context& context, Harness& entry)
      : context_(context), entry_(entry), seen_(context.program), budget_(entry, kMostWork) {}

  // Takes the calls in which this input reaches something new.
  void harvestFrom(const Input& input) {
    if (budget_.isSpent()) return;
    CallCatcher counter(context_.loader);
    entry_.run(input, call_, {.interceptor = &counter});
    std::map<FunctionId, std::set<std::size_t>> ordinals;
    const std::span<abi::BranchCounter* const> hit = guards::branchesHit();
    for (std::size_t i = 0; i < hit.size(); ++i) {
      const auto calls = counter.calls.find(context_.program.functionWith(hit[i]->id));
      if (seen_.has(hit[i]->id) || calls == counter.calls.end()) continue;
      const auto later = std::ranges::upper_bound(calls->second, i);
      if (later != calls->second.begin()) ordinals[calls->first].insert(later - calls->second.begin() - 1);
    }
    seen_.add(call_.branches);
    for (const auto& [function, calls] : counter.calls) {
      if (!isWorthHarvesting(context_.program, function)) continue;
      if (!targets_.contains(function)) ordinals[function].insert(calls.size() - 1);
      for (const std::size_t ordinal : ordinals[function]) take(input, function, ordinal);
    }
  }

  std::vector<evidence::HarvestedInput> harvested;

private:
  struct Target {
    std::unique_ptr<Harness> harness;
    std::set<Hash> paths;  // the branches that each of its harvested calls took
  };

  void take(const Input& input, FunctionId function, std::size_t ordinal) {
    const auto [entry, isNew] = targets_.try_emplace(function);
    Target& target = entry->second;
    try {
      if (isNew)
        target.harness =
            std::make_unique<Harness>(context_, function, assumingPlan(context_.program.function(function)));
    } catch (const Unsupported&) {
      return;  // its study will say why
    }
    const std::size_t most = context_.comparesRevisions() ? kInputsPerRevisedFunction : kInputsPerFunction;
    if (!target.harness || target.paths.size() == most || budget_.isSpent()) return;
    CallCatcher catcher(context_.loader, function, ordinal);
    entry_.run(input, call_, {.interceptor = &catcher});
    const Function& callee = context_.program.function(function);
    if (!catcher.arguments ||
        catcher.arguments->size() != callee.parameters.size() + (callee.takesObject() ? 1 : 0))
      return;
    std::vector<void*> arguments;
    for (std::uint64_t& argument : *catcher.arguments) arguments.push_back(&argument);
    guards::forgetBranches();
    std::optional<Input> copy = target.harness->harvest(arguments);
    Hash path = 0;
    for (const abi::BranchCounter* counter : guards::branchesHit()) {
      if (counter->id - context_.program.firstBranch(function) < callee.branches.size())
        path += mix(0, counter->id);
    }
    if (copy && target.paths.insert(path).second)
      harvested.push_back({portableKey(context_.program, function), std::move(*copy)});
  }

  Context& context_;
  Harness& entry_;
  Features seen_;
  WorkBudget budget_;
  std::map<FunctionId, Target> targets_;
  Call call_;
};

}  // namespace

std::vector<evidence::HarvestedInput> harvest(Context& context, const evidence::HarvestJob& job) {
  try {
    Harness entry(context, job.entry, learnPointers(context, job.entry, {.fuel = kEntryFuel}));
    Exploration exploration(entry, job.seed, literalsAround(context.program, job.entry));
    const std::vector<Input> samples = inputsFromSamples(entry, context.hints.samples);
    exploration.run(samples, Exploration::Target::AllBranches);
    Harvester harvester(context, entry);
    // A call that fails has still made real calls until then.
    for (const std::vector<Input>& inputs : {samples, exploration.testInputs(), exploration.failures()}) {
      for (Input input : inputs) {
        entry.tieLengths(input);
        harvester.harvestFrom(input);
      }
    }
    return std::move(harvester.harvested);
  } catch (const Unsupported&) {
    return {};
  }
}

}  // namespace saber::profiler::study
