// For a callback parameter saber passes a stub, whose result depends only on the values of its arguments. One
// machine function serves every signature, by taking all the argument registers and setting both result
// registers.
#include <cmath>
#include <utility>

#include "core/reason.h"
#include "profiler/execution/slots.h"
#include "runtime/abi.h"
#include "runtime/guards/guards.h"

namespace saber::profiler::execution {
namespace {

enum class Behaviour : std::uint8_t { Rising, Falling, Scrambled };

constexpr std::size_t kIntegerRegisters = 6;
constexpr std::size_t kRealRegisters = 4;
constexpr std::size_t kMaxCallbacks = 4;  // per function under test
constexpr std::size_t kMaxNoted = 256;    // how many arguments of a void callback are recorded

struct Operand {
  TypeKind kind = TypeKind::Integer;
  std::size_t size = 1;
  bool isSigned = false;
  unsigned indirections = 0;
};

struct CallbackType {
  std::vector<Operand> operands;
  Operand result;
  // In a std::function, which passes itself first and all other arguments by reference.
  bool wrapped = false;
};

struct Stub {
  const CallbackType* signature = nullptr;
  Behaviour behaviour{};
  std::size_t notedCount = 0;
  std::array<double, kMaxNoted> noted;
};
std::array<Stub, kMaxCallbacks> stubs;

struct Registers {
  std::int64_t integer;
  double real;
};

double numberIn(std::uint64_t word, const Operand& operand) {
  for (unsigned left = operand.indirections; left > 0; --left) {
    const std::size_t size = left > 1 ? sizeof word : operand.size;
    const auto* address = reinterpret_cast<const void*>(std::exchange(word, 0));
    __saber_read(address, size, nullptr);
    std::memcpy(&word, address, size);
  }
  if (operand.kind == TypeKind::Real) {
    return operand.size == 4 ? std::bit_cast<float>(static_cast<std::uint32_t>(word))
                             : std::bit_cast<double>(word);
  }
  const std::size_t spare = 64 - 8 * operand.size;
  return operand.isSigned ? static_cast<double>(static_cast<std::int64_t>(word << spare) >> spare)
                          : static_cast<double>(word << spare >> spare);
}

// With two or more operands the result is a consistent ordering, which sorts and searches require.
double answer(const Stub& stub, std::span<const double> numbers) {
  const bool isTruth = stub.signature->result.kind == TypeKind::Boolean;
  const double direction = stub.behaviour == Behaviour::Falling ? -1 : 1;
  const auto key = [&](double number) {
    return stub.behaviour == Behaviour::Scrambled ? std::fmod(number, 3) : direction * number;
  };
  if (numbers.size() >= 2 && stub.signature->result.kind != TypeKind::Real) {
    const int ordering = (key(numbers[0]) > key(numbers[1])) - (key(numbers[0]) < key(numbers[1]));
    return isTruth ? ordering < 0 : ordering;
  }
  double sum = 0;
  for (const double number : numbers) sum = 2 * sum + key(number);
  return isTruth ? std::fmod(sum, 2) == 0 : std::fmod(2 * sum, 1 << 20);
}

Registers respond(Stub& stub, std::span<const std::uint64_t> integers, std::span<const double> reals) {
  const CallbackType& signature = *stub.signature;
  std::array<double, kIntegerRegisters> numbers{};
  std::size_t count = 0;
  std::size_t nextInteger = signature.wrapped ? 1 : 0;
  std::size_t nextReal = 0;
  for (const Operand& operand : signature.operands) {
    const bool inRealRegister = operand.kind == TypeKind::Real && operand.indirections == 0;
    const std::uint64_t word =
        inRealRegister ? std::bit_cast<std::uint64_t>(reals[nextReal++]) : integers[nextInteger++];
    // A pointer after the first two operands is usually the caller's context pointer, so it is ignored.
    if (count >= 2 && operand.indirections > signature.wrapped) continue;
    numbers[count++] = numberIn(word, operand);
    if (stub.notedCount < kMaxNoted) stub.noted[stub.notedCount++] = numbers[count - 1];
  }
  const double result = answer(stub, std::span(numbers).first(count));
  const bool single = signature.result.kind == TypeKind::Real && signature.result.size == 4;
  return {std::isfinite(result) ? static_cast<std::int64_t>(result) : 0,
          single
              ? std::bit_cast<double>(std::uint64_t{std::bit_cast<std::uint32_t>(static_cast<float>(result))})
              : result};
}

template <std::size_t kIndex>
Registers entry(std::uint64_t a, std::uint64_t b, std::uint64_t c, std::uint64_t d, std::uint64_t e,
                std::uint64_t f, double w, double x, double y, double z) {
  return respond(stubs[kIndex], std::array{a, b, c, d, e, f}, std::array{w, x, y, z});
}
constexpr std::array kEntries = {entry<0>, entry<1>, entry<2>, entry<3>};

// The stub has no state, so a std::function has nothing to copy or destroy.
bool manageNothing() {
  return false;
}

Operand operandOf(TypeRef type, bool wrapped) {
  Operand operand;
  operand.indirections = wrapped && type->kind != TypeKind::Reference ? 1 : 0;
  if (type->kind == TypeKind::Pointer || type->kind == TypeKind::Reference) {
    ++operand.indirections;
    type = type.target();
  }
  while (operand.indirections > 0 && type->kind == TypeKind::Record && !type->fields.empty() &&
         type->fields[0].role == FieldRole::Member) {
    type = type.sibling(type->fields[0].type);
  }
  if (type->kind == TypeKind::Void) return operand;
  if (type->kind > TypeKind::Enum || type->size > 8)
    throw Unsupported(Reason{Cause::UnsupportedCallbackParameter, {type->name}});
  return {type->kind, type->size, type->isSigned, operand.indirections};
}

class CallbackSlot final : public Slot {
public:
  CallbackSlot(CallbackType signature, bool indirect)
      : signature_(std::move(signature)), indirect_(indirect) {}

  bool build(const Value& value, Frame& frame) const override {
    const std::size_t which = index % kMaxCallbacks;
    stubs[which].signature = &signature_;
    stubs[which].behaviour = static_cast<Behaviour>(value.items[0].bits);
    stubs[which].notedCount = 0;
    auto* code = reinterpret_cast<void*>(kEntries[which]);
    if (!signature_.wrapped) return frame.pass(argument, code), true;
    const std::array<void*, 4> function = {nullptr, nullptr, reinterpret_cast<void*>(manageNothing), code};
    std::byte* at = guards::allocate(sizeof function);
    if (!at) return false;
    std::memcpy(at, function.data(), sizeof function);
    indirect_ ? frame.pass(argument, at) : void(frame.arguments[argument] = at);
    return true;
  }

  void read(Frame& /*frame*/, Value& value, layout::Reading& /*reading*/) const override {
    const Stub& stub = stubs[index % kMaxCallbacks];
    value.setItems(ValueKind::Record, 2);
    value.items[0].set(ValueKind::Unknown);
    value.items[1].setItems(ValueKind::List, stub.notedCount);
    for (std::size_t i = 0; i < stub.notedCount; ++i) value.items[1].items[i].setReal(stub.noted[i]);
  }

private:
  CallbackType signature_;
  bool indirect_;
};

}  // namespace

std::unique_ptr<Slot> callbackSlot(Context& context, const Passed& passed) {
  CallbackType signature;
  signature.wrapped = passed.target->kind != TypeKind::Function;
  if (signature.wrapped && passed.target->arguments.empty())
    throw Unsupported(Reason{Cause::UnsupportedFunctionObject, {passed.target->name}});
  const TypeRef function =
      signature.wrapped ? passed.target.sibling(passed.target->arguments[0]) : passed.target;
  const TypeRef result = function.target();
  if (result->kind > TypeKind::Enum || result->size > 8 || function->arguments.size() > kRealRegisters) {
    throw Unsupported(Reason{Cause::UnsupportedCallback, {passed.type->name}});
  }
  signature.result = {result->kind, result->size};
  for (const TypeId parameter : function->arguments) {
    signature.operands.push_back(operandOf(function.sibling(parameter), signature.wrapped));
  }

  auto slot = std::make_unique<CallbackSlot>(std::move(signature), passed.isIndirect);
  const Shape* behaviour = context.keep(
      NumberShape{NumberKind::Enum,
                  8,
                  false,
                  {{"<rising stand-in>", 0}, {"<falling stand-in>", 1}, {"<scrambled stand-in>", 2}}});
  slot->input = context.keep(RecordShape{.members = {{"", behaviour}, {"", &Slot::kNoValue}}});
  // A void callback is called for its side effects, so the arguments that it receives are an output.
  if (result->kind == TypeKind::Void) {
    const Shape* noted =
        context.keep(SequenceShape{.element = context.keep(NumberShape{NumberKind::Real, 64})});
    slot->state = context.keep(RecordShape{.members = {{"", &Slot::kNoValue}, {"", noted}}});
    slot->isOutput = true;
  }
  return slot;
}

}  // namespace saber::profiler::execution
