#include "instrument/ir/describe/layout_names.h"

#include <llvm/IR/Constants.h>
#include <llvm/IR/DebugInfo.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>

#include "instrument/ir/source/inventory.h"
#include "instrument/ir/source/names.h"

namespace saber::ir {
namespace {

using RecordsByName = std::multimap<std::string, const llvm::DICompositeType*>;

// Clang names a type after its tag or its typedef, without template arguments.
RecordsByName usersRecordsOf(const llvm::Module& module) {
  llvm::DebugInfoFinder finder;
  finder.processModule(module);
  RecordsByName records;
  for (const llvm::DIType* type : finder.types()) {
    const auto* record = dyn_cast_or_null<llvm::DICompositeType>(bare(type).type);
    if (!record || record->isForwardDecl() || !record->getFile() || !isUsersFile(record->getFile())) continue;
    const bool namesIt =
        type == record || (type->getTag() == llvm::dwarf::DW_TAG_typedef && record->getName().empty());
    if (namesIt && !type->getName().empty())
      records.emplace(withoutArguments(qualified(type->getScope(), type->getName())), record);
  }
  return records;
}

// "Node" for `struct.Node.12`.
std::string sourceNameOf(const llvm::StructType& type) {
  std::string name = type.getName().split('.').second.split('.').first.str();
  constexpr std::string_view kAnonymous = "(anonymous namespace)::";
  if (const std::size_t at = name.find(kAnonymous); at != std::string::npos)
    name.erase(at, kAnonymous.size());
  return withoutArguments(name);
}

std::string fieldAt(const llvm::DICompositeType& record, std::uint64_t bitOffset) {
  std::string names;
  for (const llvm::DINode* element : record.getElements()) {
    const auto* field = dyn_cast<llvm::DIDerivedType>(element);
    if (field && !field->isStaticMember() && field->getOffsetInBits() == bitOffset) names += field->getName();
  }
  return names;
}

// Whether a struct's size means only "one such struct" here, and does not expose its bytes, as in `fwrite`.
bool takesSizeOfWholeObject(const llvm::Instruction& user) {
  if (const auto* copy = dyn_cast<llvm::MemTransferInst>(&user))
    return copy->getDestAlign().valueOrOne() > 1 && copy->getSourceAlign().valueOrOne() > 1;
  const auto* call = dyn_cast<llvm::CallBase>(&user);
  const bool subtractsPointers = user.getOpcode() == llvm::Instruction::SDiv && user.isExact();
  if (!call) return subtractsPointers || user.getOpcode() == llvm::Instruction::Mul;
  const llvm::Function* callee = calleeOf(*call);
  const bool isDelete = callee && callee->getName().starts_with("_Zd");
  return isa<llvm::MemSetInst>(user) || isDelete || call->getType()->isPointerTy();
}

bool accessesType(const llvm::Function& function, const llvm::Type* type) {
  return llvm::any_of(llvm::instructions(function), [&](const llvm::Instruction& instruction) {
    const auto* address = dyn_cast<llvm::GetElementPtrInst>(&instruction);
    const auto* local = dyn_cast<llvm::AllocaInst>(&instruction);
    return (address && address->getSourceElementType() == type) ||
           (local && local->getAllocatedType() == type);
  });
}

}  // namespace

LayoutNames::LayoutNames(const llvm::Module& module) {
  const RecordsByName sources = usersRecordsOf(module);
  for (llvm::StructType* type : module.getIdentifiedStructTypes()) {
    if (!type->isSized()) continue;
    const llvm::StructLayout& layout = *module.getDataLayout().getStructLayout(type);
    Record record{sourceNameOf(*type)};
    for (auto [next, end] = sources.equal_range(record.name); next != end; ++next) {
      if (next->second->getSizeInBits() != layout.getSizeInBits()) continue;
      for (unsigned i = 0; i < type->getNumElements(); ++i)
        record.fields.push_back(fieldAt(*next->second, layout.getElementOffsetInBits(i)));
      bySize_.emplace(layout.getSizeInBytes(), type);
      records_[type] = std::move(record);
      break;
    }
  }
}

const std::string* LayoutNames::nameOf(const llvm::Type& type) const {
  const auto record = records_.find(&type);
  return record == records_.end() ? nullptr : &record->second.name;
}

// Several structs may have one size. One that the function uses is the likeliest.
std::string LayoutNames::sizeName(const llvm::Function& user, std::uint64_t size) const {
  std::optional<std::pair<bool, std::string>> best;
  for (auto [next, end] = bySize_.equal_range(size); next != end; ++next) {
    const std::pair rank(!accessesType(user, next->second), *nameOf(*next->second));
    if (!best || rank < *best) best = rank;
  }
  return best ? "sizeof " + best->second : "";
}

std::string LayoutNames::meaningOf(const llvm::Use& operand) const {
  const auto* integer = dyn_cast<llvm::ConstantInt>(operand);
  const auto* user = dyn_cast<llvm::Instruction>(operand.getUser());
  if (!integer || !user) return "";
  const std::uint64_t number = integer->getLimitedValue();
  if (user->isLifetimeStartOrEnd()) return "size";
  if (const auto* address = dyn_cast<llvm::GetElementPtrInst>(user)) {
    const auto record = records_.find(address->getSourceElementType());
    return record != records_.end() && operand.getOperandNo() == 2 ? record->second.fields.at(number) : "";
  }
  // A small number is too often the line's own by chance.
  constexpr std::uint64_t kLeastLine = 17;
  if (isa<llvm::CallBase>(user) && integer->getBitWidth() == 32 && number >= kLeastLine &&
      user->getDebugLoc() && user->getDebugLoc().getLine() == number)
    return "__LINE__";
  const bool isSize = integer->getBitWidth() == 64 && takesSizeOfWholeObject(*user);
  return isSize ? sizeName(*user->getFunction(), number) : "";
}

}  // namespace saber::ir
