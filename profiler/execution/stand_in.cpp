#include "profiler/execution/stand_in.h"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <new>
#include <utility>

#include "core/type_traits.h"
#include "layout/type_layout.h"
#include "profiler/execution/slot.h"

namespace saber::profiler::execution {
namespace {

using Bank = WordPlace::Bank;
using Behaviour = StandIn::Behaviour;

constexpr std::size_t kMostReceived = 256;
constexpr double kLargestBlock = 1 << 16;

struct Installed {
  const StandIn* standIn = nullptr;
  Behaviour behaviour{};
  abi::Thunk target = nullptr;
  std::size_t receivedCount = 0;
  std::array<double, kMostReceived> received;
};
std::array<Installed, kMaxParameters + 1> installed;

// A function returns each of these types in other registers.
template <class First, class Second>
struct Pair {
  First first;
  Second second;
};

// Its parameters take all the argument registers, and the last is the first word of the caller's stack.
struct StackStart {
  std::array<std::uint64_t, 3> words;  // too large for registers
};
template <class Result, std::size_t kSlot>
Result entry(std::uint64_t a, std::uint64_t b, std::uint64_t c, std::uint64_t d, std::uint64_t e,
             std::uint64_t f, double s, double t, double u, double v, double w, double x, double y, double z,
             StackStart stack) {
  Result result{};
  installed[kSlot].standIn->respond(
      kSlot, {{a, b, c, d, e, f}, {s, t, u, v, w, x, y, z}, reinterpret_cast<const std::byte*>(&stack)},
      reinterpret_cast<std::byte*>(&result));
  return result;
}

template <class Result>
void* entryOf(std::size_t slot) {
  static constexpr auto kEntries = []<std::size_t... kSlots>(std::index_sequence<kSlots...>) {
    return std::array{&entry<Result, kSlots>...};
  }(std::make_index_sequence<kMaxParameters + 1>());
  return reinterpret_cast<void*>(kEntries[slot]);
}

void* entryFor(const std::vector<Bank>& result, std::size_t slot) {
  const auto isReal = [&](std::size_t word) { return word < result.size() && result[word] == Bank::Real; };
  if (!result.empty() && result[0] == Bank::Stack) return entryOf<long double>(slot);
  if (isReal(0))
    return isReal(1) ? entryOf<Pair<double, double>>(slot) : entryOf<Pair<double, std::uint64_t>>(slot);
  return isReal(1) ? entryOf<Pair<std::uint64_t, double>>(slot)
                   : entryOf<Pair<std::uint64_t, std::uint64_t>>(slot);
}

// With two or more operands, a whole number or a truth value is a consistent ordering of the first two, which
// sorts and searches require.
double answer(Behaviour behaviour, TypeRef result, std::span<const double> operands) {
  const bool isTruth = result->kind == TypeKind::Boolean;
  const double direction = behaviour == Behaviour::Falling ? -1 : 1;
  const auto key = [&](double number) {
    return behaviour == Behaviour::Scrambled ? std::fmod(number, 3) : direction * number;
  };
  if (operands.size() >= 2 && isNumber(result) && result->kind != TypeKind::Real) {
    const int ordering = (key(operands[0]) > key(operands[1])) - (key(operands[0]) < key(operands[1]));
    return isTruth ? ordering < 0 : ordering;
  }
  double sum = 0;
  for (const double number : operands) sum = 2 * sum + key(number);
  return isTruth ? std::fmod(sum, 2) == 0 : std::fmod(2 * sum, 1 << 20);
}

}  // namespace

StandIn::StandIn(Context& context, TypeRef signature, bool isWrapped)
    : abi_(callbackAbiOf(context.program, signature, isWrapped)),
      result_(context.program.completed(signature.target())),
      writer_(context, result_) {
  for (const TypeId parameter : signature->arguments) {
    const bool isTypedPointer = isIndirect(result_) && result_.target()->kind != TypeKind::Void;
    if (!returned_ && isTypedPointer && parameter == signature->target) returned_ = readers_.size();
    readers_.emplace_back(context, signature.sibling(parameter));
  }
}

void* StandIn::install(std::size_t slot, Behaviour behaviour, abi::Thunk target) const {
  Installed& state = installed.at(slot);
  state.standIn = this;
  state.behaviour = behaviour;
  state.target = target;
  state.receivedCount = 0;
  return entryFor(abi_.result, slot);
}

std::span<const double> StandIn::received(std::size_t slot) {
  return std::span(installed[slot].received).first(installed[slot].receivedCount);
}

bool StandIn::hidesArguments() const {
  return std::ranges::any_of(readers_, &NumberReader::hidesState);
}

const std::byte* StandIn::findArgument(std::size_t index, const Incoming& incoming, Scratch& scratch) const {
  const ArgumentPlace& place = abi_.arguments[index];
  const auto* at = reinterpret_cast<const std::byte*>(scratch.data());
  for (std::size_t word = 0; word < place.words.size(); ++word) {
    const auto [bank, position] = place.words[word];
    if (bank == Bank::Integer) scratch[word] = incoming.integers[position];
    if (bank == Bank::Real) scratch[word] = std::bit_cast<std::uint64_t>(incoming.reals[position]);
    if (bank == Bank::Stack) at = incoming.stack + position * layout::kWord;
  }
  return place.holdsAddress ? layout::loadPointer(at) : at;
}

void StandIn::respond(std::size_t slot, const Incoming& incoming, std::byte* registers) const {
  std::byte* result = registers;
  if (abi_.hasResultAddress) {
    result = std::bit_cast<std::byte*>(incoming.integers[0]);
    __saber_write(result, result_->size, nullptr);
    std::fill_n(result, result_->size, std::byte{});
    layout::store(registers, result);
  }
  installed[slot].target ? forward(installed[slot].target, incoming, result)
                         : compute(slot, incoming, result);
}

void StandIn::forward(abi::Thunk target, const Incoming& incoming, std::byte* result) const {
  std::array<Scratch, kMaxParameters> scratch{};
  std::array<void*, kMaxParameters> arguments{};
  for (std::size_t index = 0; index < std::min(readers_.size(), kMaxParameters); ++index)
    arguments[index] = const_cast<std::byte*>(findArgument(index, incoming, scratch[index]));
  target(arguments.data(), result);
}

void StandIn::compute(std::size_t slot, const Incoming& incoming, std::byte* result) const {
  Installed& state = installed[slot];
  const bool hasResult = result_->kind != TypeKind::Void;
  std::array<double, kMaxParameters> operands{};
  std::size_t count = 0;
  double blockSize = 1;  // an allocator takes a size, or a count and a size
  for (std::size_t index = 0; index < std::min(readers_.size(), operands.size()); ++index) {
    Scratch scratch{};
    const std::byte* argument = findArgument(index, incoming, scratch);
    if (index == returned_) return layout::store(result, layout::loadPointer(argument));
    // A pointer after the first two operands is usually the caller's context pointer, so it is ignored.
    if (count >= 2 && readers_[index].isPointer()) continue;
    double& sum = operands[count++];
    readers_[index].read(argument, [&](double number) {
      sum += number;
      if (!hasResult && state.receivedCount < kMostReceived) state.received[state.receivedCount++] = number;
    });
    if (!readers_[index].isPointer() && sum > 1) blockSize = std::min(blockSize * sum, kLargestBlock);
  }
  if (!hasResult) return;
  const double number = answer(state.behaviour, result_, std::span(operands).first(count));
  if (!writer_.write(number, static_cast<std::size_t>(blockSize), result)) throw std::bad_alloc();
}

}  // namespace saber::profiler::execution
