#include "profiler/execution/callback_abi.h"

#include <algorithm>
#include <optional>

namespace saber::profiler::execution {
namespace {

using Bank = WordPlace::Bank;

constexpr std::size_t kWord = 8;
constexpr std::size_t kMostInRegisters = 2 * kWord;

bool isLongDouble(TypeRef type) {
  return type->kind == TypeKind::Real && type->size > kWord;
}

// Whether copying or destroying it runs code, so that it is passed by address. The debug information that
// saber keeps does not say, so this recognises classes with virtual functions and the library's owners.
bool ownsResources(const Program& program, TypeRef type) {
  constexpr std::array kOwners = {
      "std::basic_string", "std::_Vector_base",     "std::_List_base",
      "std::_Deque_base",  "std::_Fwd_list_base",   "std::_Rb_tree",
      "std::_Hashtable",   "std::unique_ptr",       "std::shared_ptr",
      "std::weak_ptr",     "std::function",         "std::any",
      "std::tuple",        "std::reverse_iterator", "std::__exception_ptr::exception_ptr"};
  type = program.completed(type);
  if (type->kind == TypeKind::Array) return ownsResources(program, type.target());
  if (std::ranges::count(kOwners, type->templateName) > 0) return true;
  const auto owns = [&](TypeId part) { return ownsResources(program, type.sibling(part)); };
  // A variant keeps some alternatives in raw bytes.
  if (type->templateName == "std::variant") return std::ranges::any_of(type->arguments, owns);
  return std::ranges::any_of(type->fields, [&](const Field& field) {
    return field.role == FieldRole::VtablePointer || field.role == FieldRole::VirtualBase || owns(field.type);
  });
}

// The bank of each of an object's two words, or nothing for a word that holds no data.
using Banks = std::array<std::optional<Bank>, 2>;

void addBanks(const Program& program, TypeRef type, std::size_t offset, Banks& banks) {
  type = program.completed(type);
  if (type->kind == TypeKind::Array) {
    for (std::size_t index = 0; index < type->count; ++index)
      addBanks(program, type.target(), offset + index * type.target()->size, banks);
  } else if (type->kind == TypeKind::Record || type->kind == TypeKind::Union) {
    for (const Field& field : type->fields)
      addBanks(program, type.sibling(field.type), offset + field.offset(), banks);
  } else {
    const Bank bank = isLongDouble(type)             ? Bank::Stack
                      : type->kind == TypeKind::Real ? Bank::Real
                                                     : Bank::Integer;
    for (std::size_t word = offset / kWord; word < banks.size() && word * kWord < offset + type->size;
         ++word) {
      if (banks[word] != Bank::Integer) banks[word] = bank;
    }
  }
}

// The registers that an object needs. A single Stack means that it is passed in memory.
std::vector<Bank> banksOf(const Program& program, TypeRef type) {
  if (program.completed(type)->size > kMostInRegisters) return {Bank::Stack};
  Banks found;
  addBanks(program, type, 0, found);
  std::vector<Bank> banks;
  for (const std::optional<Bank>& bank : found) {
    if (bank == Bank::Stack) return {Bank::Stack};
    if (bank) banks.push_back(*bank);
  }
  return banks;
}

class Places {
public:
  std::vector<WordPlace> take(const std::vector<Bank>& banks, std::size_t size, std::size_t alignment) {
    const auto needed = [&](Bank bank) { return static_cast<std::size_t>(std::ranges::count(banks, bank)); };
    std::vector<WordPlace> words;
    if (needed(Bank::Stack) == 0 && integers_ + needed(Bank::Integer) <= kIntegerRegisters &&
        reals_ + needed(Bank::Real) <= kRealRegisters) {
      for (const Bank bank : banks) words.push_back({bank, bank == Bank::Real ? reals_++ : integers_++});
      return words;
    }
    if (alignment > kWord) stack_ += stack_ % 2;
    words.push_back({Bank::Stack, stack_});
    stack_ += (size + kWord - 1) / kWord;
    return words;
  }
  std::vector<WordPlace> takePointer() { return take({Bank::Integer}, kWord, kWord); }

private:
  std::size_t integers_ = 0;
  std::size_t reals_ = 0;
  std::size_t stack_ = 0;
};

}  // namespace

CallbackAbi callbackAbiOf(const Program& program, TypeRef signature, bool isWrapped) {
  CallbackAbi abi;
  Places places;
  const TypeRef result = program.completed(signature.target());
  abi.hasResultAddress = result->size > kMostInRegisters || ownsResources(program, result);
  abi.result = abi.hasResultAddress ? std::vector{Bank::Integer} : banksOf(program, result);
  if (abi.hasResultAddress) places.takePointer();
  if (isWrapped) places.takePointer();
  for (const TypeId id : signature->arguments) {
    const TypeRef type = program.completed(signature.sibling(id));
    if (type->kind != TypeKind::Reference && (isWrapped || ownsResources(program, type))) {
      abi.arguments.push_back({places.takePointer(), true});
    } else {
      abi.arguments.push_back({places.take(banksOf(program, type), type->size, type->alignment)});
    }
  }
  return abi;
}

}  // namespace saber::profiler::execution
