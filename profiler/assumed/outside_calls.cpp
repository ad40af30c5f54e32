#include "profiler/assumed/outside_calls.h"

#include <algorithm>
#include <cstring>

#include "generation/generator.h"

namespace saber::profiler::assumed {
namespace {

using abi::CallOperand;
using abi::OperandKind;
using CellKind = CellType::Kind;

// A function that makes more is waiting for something that never happens.
constexpr std::size_t kMostAnswers = 160;

constexpr std::size_t kMostBytesHashed = 1U << 20U;
constexpr std::size_t kMostDirectCalls = 1024;
constexpr std::size_t kLongestLocal = 1100;
// The number of the cell that marks a callee as skipped.
constexpr std::int32_t kMarkNumber = -1;

CellType cellTypeOf(const CallOperand& operand) {
  switch (operand.kind) {
    case OperandKind::Real:
      return CellType::number(CellKind::Real, operand.size);
    case OperandKind::Pointer:
      return CellType(CellKind::Pointer, sizeof(void*));
    case OperandKind::Text:
      return CellType(CellKind::Text, operand.size);
    case OperandKind::String:
      return CellType(CellKind::String);
    default:
      return CellType::number(operand.size >= sizeof(int) ? CellKind::Signed : CellKind::Unsigned,
                              operand.size);
  }
}

std::int32_t sizeOf(const CallOperand& operand) {
  return operand.kind == OperandKind::Pointer  ? sizeof(void*)
         : operand.kind == OperandKind::String ? sizeof(std::string)
                                               : operand.size;
}

bool consistsOf(std::span<const std::byte> bytes, std::uint8_t byte) {
  return std::ranges::all_of(bytes, [&](std::byte held) { return held == std::byte{byte}; });
}

}  // namespace

void OutsideCalls::start(const void* subject, Hash subjectCode) {
  subject_ = subject;
  subjectCode_ = subjectCode;
  directCalls_.clear();
  answered_.clear();
  arguments_.clear();
  sequence_ = namedCalls_ = 0;
  skippedCallee_ = false;
}

std::uint64_t OutsideCalls::markOf(FunctionId callee) const {
  const Hash code = addresses_.program().function(callee).codeHash;
  return AssumedAddress{static_cast<std::uint32_t>(code % generation::kFirstSymbolBlock), kMarkNumber}.bits();
}

void OutsideCalls::skip(FunctionId callee, Value& input) const {
  const std::uint64_t key = markOf(callee);
  const auto place = std::ranges::lower_bound(input.items, key, {}, &Value::bits);
  if (place == input.items.end() || place->bits != key)
    input.items.insert(place,
                       {ValueKind::Cell, CellType(CellKind::Mark).bits(), key, {{ValueKind::Unknown}}});
}

bool OutsideCalls::replaces(const void* callee, const abi::CallSite& site, const void* caller) {
  isFromSubject_ = caller == subject_;
  const guards::Address address = guards::addressOf(callee);
  if (guards::kAssumed.holds(address) || guards::kBlockedSymbols.holds(address)) return true;
  if (!isFromSubject_ || callee == subject_ || !guards::kCode.holds(address)) return false;
  const jit::LoadedSymbol* symbol = addresses_.symbolAround(callee);
  const auto* function = symbol ? std::get_if<FunctionId>(&symbol->id) : nullptr;
  if (!function) return false;
  if (memory_.lists(markOf(*function)) && !site.neverReturns) return true;
  memory_.noteCallee();
  if (directCalls_.size() < kMostDirectCalls && !site.neverReturns) {
    const bool usesResult = site.results[0].kind != OperandKind::None;
    directCalls_.push_back({*function, memory_.cells().size(), usesResult || site.partCount > 0});
  }
  return false;
}

const Block& OutsideCalls::blockOf(const void* callee) {
  if (!callee) return memory_.answersOf(0, {.name = "syscall"});
  if (const guards::BlockedSymbol missing = guards::blockedSymbolAround(callee); !missing.memory.empty())
    return memory_.answersOf(hashText(missing.name), {.name = missing.name});
  if (const jit::LoadedSymbol* symbol = addresses_.symbolAround(callee)) {
    const Function& function = addresses_.program().function(std::get<FunctionId>(symbol->id));
    const Block& block = memory_.answersOf(function.codeHash, {.name = function.name});
    if (std::ranges::count(answered_, &block, &Answered::callee) == 0)
      memory_.answer(block, kMarkNumber, CellType(CellKind::Mark), {}, nullptr);
    skippedCallee_ = true;
    return block;
  }
  const Block* target = memory_.windows().around(callee);
  return memory_.answersOf(hasher_.ofPointer(static_cast<const std::byte*>(callee), nullptr),
                           target ? target->source : Source{});
}

Hash OutsideCalls::hashArguments(const guards::InterceptedCall& call) {
  Hash hash = 0;
  std::vector<std::span<const std::byte>> unmeasured;
  hasher_.takeMetLocal();
  for (std::size_t i = call.site->returnsInMemory ? 1 : 0; i < call.arguments.size(); ++i) {
    const CallOperand& argument = call.site->arguments()[i];
    const std::byte* pointer = guards::pointerTo(call.arguments[i]);
    const bool isPointer = argument.kind == OperandKind::Pointer;
    const bool isChecked = isPointer && guards::kLocals.holds(call.arguments[i]);
    const std::size_t extent = isChecked ? guards::readableBytes(pointer, kLongestLocal) : kLongestLocal;
    const bool isCounted = isChecked && i + 1 < call.arguments.size() && call.arguments[i + 1] <= extent &&
                           call.site->arguments()[i + 1].kind != OperandKind::Pointer;
    if (argument.size > 0 && (isChecked || (isPointer && guards::kStack.holds(call.arguments[i])))) {
      hash = mix(hash, hasher_.ofObject({pointer, argument.size}, nullptr));
    } else if (extent < kLongestLocal) {
      if (isCounted) hash = mix(hash, hasher_.ofObject({pointer, call.arguments[i + 1]}, nullptr));
      unmeasured.emplace_back(pointer, extent);
    } else {
      hash = mix(hash, isPointer ? hasher_.ofPointer(pointer, nullptr) : hasher_.ofNumber(call.arguments[i]));
    }
  }
  hash = hasher_.finish(hash);
  // The callee may or may not read all of a local variable that it gets through a pointer.
  for (const auto bytes : unmeasured)
    sequence_ = hasher_.finish(mix(sequence_, hasher_.ofObject(bytes, nullptr)));
  // What cannot be compared is the same only if the code is.
  if (hasher_.takeMetLocal() || call.site->hasMoreArguments) sequence_ = mix(sequence_, subjectCode_);
  return hash;
}

void OutsideCalls::giveResults(guards::InterceptedCall& call, const Block& block, std::int32_t firstNumber) {
  const abi::CallSite& site = *call.site;
  std::int32_t number = firstNumber;
  for (std::size_t i = 0; i < site.results.size(); ++i, ++number) {
    const CallOperand& result = site.results[i];
    if (result.kind == OperandKind::None) continue;
    const Access access{
        .end = sizeOf(result), .use = site.use, .constant = site.constant, .isDirect = isFromSubject_};
    memory_.answer(block, number, cellTypeOf(result), access, reinterpret_cast<std::byte*>(&call.results[i]));
    if (result.kind == OperandKind::Boolean) call.results[i] = call.results[i] != 0 ? 1 : 0;
  }
  // A local variable that has not been set is there to receive a result.
  const auto fill = static_cast<std::uint8_t>(__saber_fill);
  for (std::size_t i = 0; i < call.arguments.size(); ++i) {
    const bool isResult = i == 0 && site.returnsInMemory;
    std::byte* variable = guards::pointerTo(call.arguments[i]);
    const std::size_t size = site.arguments()[i].kind == OperandKind::Pointer ? site.arguments()[i].size : 0;
    // The memory for a result may be anywhere, and is not checked by the code that asks for it.
    if (size == 0 || !guards::kRegion.holds(call.arguments[i]) || guards::openBytes(variable, size) < size)
      continue;
    if (isResult || consistsOf({variable, size}, fill)) std::memset(variable, 0, size);
    const bool isOneValue = size <= sizeof(void*);
    if (!isOneValue && !consistsOf({variable, size}, 0)) continue;
    for (const CallOperand& part : site.parts()) {
      if (part.argument != i) continue;
      const Access access{.end = sizeOf(part), .isDirect = isFromSubject_};
      memory_.answer(block, firstNumber + 2 + static_cast<std::int32_t>(&part - site.parts().data()),
                     cellTypeOf(part), access, variable + part.offset);
    }
  }
}

OutsideCalls::Then OutsideCalls::answer(guards::InterceptedCall& call) {
  if (answered_.size() == kMostAnswers || hasher_.bytesHashed() > kMostBytesHashed) return Then::GiveUp;
  const Block& block = blockOf(call.callee);
  const auto earlier = static_cast<std::int32_t>(std::ranges::count(answered_, &block, &Answered::callee));
  // The callee could read what has been written so far, so writing it before or after the call is not the
  // same.
  sequence_ = mix(mix(sequence_, block.id), memory_.hashOfChanges());
  if (!guards::kAssumed.holds(guards::addressOf(call.callee))) namedCalls_ = mix(namedCalls_, block.id);
  answered_.push_back({&block, call.site, arguments_.size(), hashArguments(call)});
  arguments_.insert(arguments_.end(), call.arguments.begin(), call.arguments.end());
  giveResults(call, block, earlier * kCellsPerAnswer);
  return memory_.failure() == Cause::None ? Then::Return : Then::GiveUp;
}

}  // namespace saber::profiler::assumed
