#include "solver/code/source_types.h"

#include <set>

#include "instrument/ir/source/names.h"

namespace saber::solver {
namespace {

namespace dwarf = llvm::dwarf;

Category categoryOfBasic(const llvm::DIBasicType& type) {
  switch (type.getEncoding()) {
    case dwarf::DW_ATE_boolean:
      return Category::Boolean;
    case dwarf::DW_ATE_float:
      return Category::Real;
    case dwarf::DW_ATE_signed:
      return Category::Signed;
    case dwarf::DW_ATE_signed_char:
      return type.getName() == "char" ? Category::Character : Category::Signed;
    case dwarf::DW_ATE_unsigned:
    case dwarf::DW_ATE_unsigned_char:
    case dwarf::DW_ATE_UTF:
      return Category::Unsigned;
    default:
      return Category::Other;
  }
}

llvm::StringRef recordName(SourceType type) {
  const ir::BareType bare = ir::bare(type);
  return bare.type->getName().empty() && bare.innermostAlias ? bare.innermostAlias->getName()
                                                             : bare.type->getName();
}

class TypeComparison {
public:
  enum class Place : std::uint8_t { Direct, BehindPointer };

  bool same(SourceType one, SourceType other, Place place) {
    const auto meaning = [](SourceType type) {
      return categoryOf(type) == Category::Character ? Category::Unsigned : categoryOf(type);
    };
    const Category category = meaning(one);
    if (place == Place::BehindPointer &&
        (category == Category::Incomplete || meaning(other) == Category::Incomplete))
      return true;
    if (category != meaning(other)) return false;
    if (category == Category::Incomplete) return true;
    // Any difference ends the whole comparison, so a pair that was seen before need not be compared again.
    if (!seen_.emplace(ir::bare(one).type, ir::bare(other).type, place).second) return true;
    if (category == Category::Record) return sameRecord(one, other, place);
    if (widthOf(one) != widthOf(other)) return false;
    if (category == Category::Pointer) return same(elementOf(one), elementOf(other), Place::BehindPointer);
    if (category == Category::Array) return same(elementOf(one), elementOf(other), place);
    return category != Category::Other || ir::bare(one).type->getName() == ir::bare(other).type->getName();
  }

private:
  // A later version of a struct that is only pointed to may have more members at its end.
  bool sameRecord(SourceType one, SourceType other, Place place) {
    const std::vector<Part> ones = partsOf(one);
    const std::vector<Part> others = partsOf(other);
    const bool mayGrow =
        place == Place::BehindPointer && !recordName(one).empty() && recordName(one) == recordName(other);
    if (!mayGrow && (ones.size() != others.size() || widthOf(one) != widthOf(other))) return false;
    const auto has = [](const std::vector<Part>& parts, const std::string& name) {
      return llvm::any_of(parts, [&](const Part& part) { return part.name == name; });
    };
    return llvm::all_of(llvm::zip(ones, others), [&](const auto& pair) {
      const auto& [left, right] = pair;
      const bool hasMoved = left.name != right.name && (has(others, left.name) || has(ones, right.name));
      return !hasMoved && left.offset == right.offset && left.width == right.width &&
             same(left.type, right.type, place);
    });
  }

  std::set<std::tuple<SourceType, SourceType, Place>> seen_;
};

}  // namespace

Category categoryOf(SourceType type) {
  type = ir::bare(type).type;
  if (!type) return Category::Incomplete;
  if (const auto* basic = dyn_cast<llvm::DIBasicType>(type)) return categoryOfBasic(*basic);
  switch (type->getTag()) {
    case dwarf::DW_TAG_pointer_type:
    case dwarf::DW_TAG_reference_type:
    case dwarf::DW_TAG_rvalue_reference_type:
      return Category::Pointer;
    case dwarf::DW_TAG_structure_type:
    case dwarf::DW_TAG_class_type:
    case dwarf::DW_TAG_union_type:
      return type->isForwardDecl() ? Category::Incomplete : Category::Record;
    case dwarf::DW_TAG_array_type:
      return Category::Array;
    case dwarf::DW_TAG_enumeration_type:
      return elementOf(type) ? categoryOf(elementOf(type)) : Category::Other;
    default:
      return Category::Other;
  }
}

std::uint64_t widthOf(SourceType type) {
  if (categoryOf(type) == Category::Pointer) return 64;
  return ir::bare(type).type ? ir::bare(type).type->getSizeInBits() : 0;
}

SourceType elementOf(SourceType type) {
  type = ir::bare(type).type;
  if (const auto* pointer = dyn_cast<llvm::DIDerivedType>(type)) return pointer->getBaseType();
  return cast<llvm::DICompositeType>(type)->getBaseType();
}

std::vector<Part> partsOf(SourceType recordOrArray) {
  std::vector<Part> parts;
  if (categoryOf(recordOrArray) == Category::Array) {
    const SourceType item = elementOf(recordOrArray);
    const std::uint64_t width = widthOf(item);
    for (std::uint64_t at = 0; width > 0 && at < widthOf(recordOrArray); at += width)
      parts.push_back({"", item, at, width});
    return parts;
  }
  for (const llvm::DINode* element :
       cast<llvm::DICompositeType>(ir::bare(recordOrArray).type)->getElements()) {
    const auto* member = dyn_cast<llvm::DIDerivedType>(element);
    if (!member || member->isStaticMember()) continue;
    if (member->getTag() != dwarf::DW_TAG_member && member->getTag() != dwarf::DW_TAG_inheritance) continue;
    const SourceType type = member->getBaseType();
    parts.push_back({member->getName().str(), type, member->getOffsetInBits(),
                     member->isBitField() ? member->getSizeInBits() : widthOf(type)});
  }
  return parts;
}

bool haveSameMeaning(SourceType one, SourceType other) {
  return TypeComparison().same(one, other, TypeComparison::Place::Direct);
}

}  // namespace saber::solver
