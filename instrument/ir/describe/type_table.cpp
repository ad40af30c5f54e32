#include "instrument/ir/describe/type_table.h"

#include <llvm/ADT/StringExtras.h>

#include <set>

#include "instrument/ir/source/names.h"

namespace saber::ir {
namespace {

using namespace llvm::dwarf;

constexpr std::uint32_t kNotAlignedYet = 0;
constexpr llvm::StringLiteral kUnnamed = "(unnamed)";

Type sized(TypeKind kind, std::string name, std::uint64_t size) {
  const auto alignment = static_cast<std::uint32_t>(llvm::PowerOf2Ceil(std::max<std::uint64_t>(size, 1)));
  return {.kind = kind, .name = name, .templateName = name, .size = size, .alignment = alignment};
}

Type basicType(const llvm::DIBasicType& basic, bool isWideCharacter) {
  const llvm::StringRef name = isWideCharacter ? "wchar_t" : basic.getName();
  const std::uint64_t size =
      basic.getTag() == DW_TAG_unspecified_type ? sizeof(void*) : basic.getSizeInBits() / 8;
  Type type = sized(TypeKind::Other, name.str(), size);
  const unsigned encoding = basic.getEncoding();
  type.isSigned = encoding == DW_ATE_signed || encoding == DW_ATE_signed_char || encoding == DW_ATE_float;
  if (encoding == DW_ATE_boolean) {
    type.kind = TypeKind::Boolean;
  } else if (encoding == DW_ATE_float) {
    if (name == "float" || name == "double" || name == "long double") type.kind = TypeKind::Real;
  } else if (encoding == DW_ATE_UTF || name == "char" || name == "unsigned char" || name == "wchar_t") {
    type.kind = TypeKind::Character;
  } else if (basic.getSignedness() && !name.contains("_BitInt")) {
    type.kind = TypeKind::Integer;
  } else if (encoding == DW_ATE_complex_float) {
    type.alignment /= 2;
  }
  return type;
}

bool copiesOrMoves(const llvm::DISubprogram& constructor) {
  const llvm::DITypeRefArray types = constructor.getType()->getTypeArray();  // the result, `this`, the rest
  const auto* reference =
      dyn_cast_or_null<llvm::DIDerivedType>(types.size() == 3 ? bare(types[2]).type : nullptr);
  return reference && reference->getTag() != DW_TAG_pointer_type &&
         bare(reference->getBaseType()).type == constructor.getScope();
}

std::set<llvm::StringRef> pureMethods(const llvm::DICompositeType& record) {
  std::set<llvm::StringRef> pure;
  for (const llvm::DINode* element : record.getElements()) {
    if (element->getTag() == DW_TAG_inheritance) {
      const llvm::DIType* base = bare(cast<llvm::DIDerivedType>(element)->getBaseType()).type;
      pure.merge(pureMethods(*cast<llvm::DICompositeType>(base)));
      std::erase_if(pure, [](llvm::StringRef name) { return name.starts_with("~"); });
    } else if (const auto* method = dyn_cast<llvm::DISubprogram>(element)) {
      if (method->getVirtuality() == DW_VIRTUALITY_pure_virtual) pure.insert(method->getName());
      if (method->getVirtuality() == DW_VIRTUALITY_virtual) pure.erase(method->getName());
    }
  }
  return pure;
}

FieldRole roleOf(const llvm::DIDerivedType& member) {
  if (member.getTag() == DW_TAG_inheritance)
    return member.isVirtual() ? FieldRole::VirtualBase : FieldRole::Base;
  return member.isArtificial() && member.getName().starts_with("_vptr") ? FieldRole::VtablePointer
                                                                        : FieldRole::Member;
}

}  // namespace

TypeTable::TypeTable() {
  append(sized(TypeKind::Void, "void", 0));
}

TypeId TypeTable::append(Type type) {
  types_.push_back(std::move(type));
  return static_cast<TypeId>(types_.size() - 1);
}

TypeId TypeTable::addUnique(Type type) {
  const auto [entry, isNew] = unique_.try_emplace(
      {type.kind, type.name, type.target, type.targetIsConst, type.count, type.arguments});
  if (isNew) entry->second = append(std::move(type));
  return entry->second;
}

// A complex number has the layout of a struct of its two parts.
TypeId TypeTable::addComplex(std::uint64_t partSize) {
  Type real = sized(TypeKind::Real,
                    partSize == 4   ? "float"
                    : partSize == 8 ? "double"
                                    : "long double",
                    partSize);
  real.isSigned = true;
  Type complex = sized(TypeKind::Record, "_Complex " + real.name, 2 * partSize);
  complex.alignment = real.alignment;
  const TypeId part = addUnique(std::move(real));
  complex.fields = {{"real", part, 0}, {"imag", part, 8 * partSize}};
  return addUnique(std::move(complex));
}

TypeId TypeTable::add(const llvm::DIType* written) {
  const BareType found = bare(written);
  const llvm::DIType* type = found.type;
  if (!type) return TypeId::Void;
  if (const auto* basic = dyn_cast<llvm::DIBasicType>(type)) {
    if (basic->getEncoding() == DW_ATE_complex_float) return addComplex(basic->getSizeInBits() / 16);
    return addUnique(basicType(*basic, found.isWideCharacter));
  }
  if (const auto* function = dyn_cast<llvm::DISubroutineType>(type)) return addFunction(*function);
  if (const auto* composite = dyn_cast<llvm::DICompositeType>(type); composite && !composite->isVector()) {
    return type->getTag() == DW_TAG_array_type ? addArray(*composite)
                                               : addComposite(*composite, found.innermostAlias);
  }
  const unsigned tag = type->getTag();
  if (tag != DW_TAG_pointer_type && tag != DW_TAG_reference_type && tag != DW_TAG_rvalue_reference_type) {
    return addUnique(sized(TypeKind::Other, declaration(type, ""), type->getSizeInBits() / 8));
  }
  const llvm::DIType* target = cast<llvm::DIDerivedType>(type)->getBaseType();
  // Until `finish` spells out the full name, it is only "*", "&" or "&&".
  Type pointer = tag == DW_TAG_pointer_type
                     ? sized(TypeKind::Pointer, "*", sizeof(void*))
                     : sized(TypeKind::Reference, tag == DW_TAG_reference_type ? "&" : "&&", sizeof(void*));
  pointer.target = add(target);
  pointer.targetIsConst = bare(target).isConst;
  return addUnique(std::move(pointer));
}

TypeId TypeTable::addArray(const llvm::DICompositeType& array) {
  TypeId id = add(array.getBaseType());
  const llvm::DINodeArray bounds = array.getElements();
  for (unsigned i = bounds.size(); i-- > 0;) {
    const auto* bound =
        dyn_cast_if_present<llvm::ConstantInt*>(cast<llvm::DISubrange>(bounds[i])->getCount());
    const std::uint64_t count = bound && !bound->isNegative() ? bound->getZExtValue() : 0;
    id = addUnique({.kind = TypeKind::Array,
                    .size = count * at(id).size,
                    .alignment = kNotAlignedYet,
                    .target = id,
                    .targetIsConst = bare(array.getBaseType()).isConst,
                    .count = count});
  }
  return id;
}

TypeId TypeTable::addFunction(const llvm::DISubroutineType& function) {
  Type type{.kind = TypeKind::Function};
  const llvm::DITypeRefArray types = function.getTypeArray();
  if (types.size() > 0) type.target = add(types[0]);
  for (unsigned i = 1; i < types.size() && types[i]; ++i) type.arguments.push_back(add(types[i]));
  return addUnique(std::move(type));
}

TypeId TypeTable::addComposite(const llvm::DICompositeType& composite, const llvm::DIType* alias) {
  const auto [entry, isNew] = composites_.try_emplace(&composite);
  if (isNew) {
    const TypeKind kind = composite.getTag() == DW_TAG_enumeration_type ? TypeKind::Enum
                          : composite.getTag() == DW_TAG_union_type     ? TypeKind::Union
                                                                        : TypeKind::Record;
    entry->second = append({.kind = kind,
                            .name = kUnnamed.str(),
                            .size = composite.getSizeInBits() / 8,
                            .alignment = composite.getAlignInBytes(),
                            .declaredOnly = composite.isForwardDecl()});
    incomplete_.emplace_back(entry->second, &composite);
  }
  Type& type = at(entry->second);
  const llvm::DIType* named = composite.getName().empty() ? alias : &composite;
  if (named && type.name == kUnnamed) {
    type.name = qualified(named->getScope(), named->getName());
    type.templateName = withoutArguments(type.name);
  }
  return entry->second;
}

void TypeTable::addTemplateArguments(llvm::DINodeArray parameters, Type& type) {
  for (const llvm::DINode* node : parameters) {
    if (const auto* parameter = dyn_cast<llvm::DITemplateTypeParameter>(node)) {
      type.arguments.push_back(add(parameter->getType()));
      continue;
    }
    const llvm::Metadata* value = cast<llvm::DITemplateValueParameter>(node)->getValue();
    if (const auto* pack = dyn_cast_or_null<llvm::MDTuple>(value)) {
      addTemplateArguments(pack, type);
    } else if (const auto* number = llvm::mdconst::dyn_extract_or_null<llvm::ConstantInt>(value)) {
      const bool isSigned = at(add(cast<llvm::DITemplateParameter>(node)->getType())).isSigned;
      type.valueArguments.push_back(
          llvm::APSInt(number->getValue(), !isSigned).extOrTrunc(64).getSExtValue());
    }
  }
}

void TypeTable::complete(TypeId id, const llvm::DICompositeType& composite) {
  Type type = at(id);  // a copy, since adding moves the table
  addTemplateArguments(llvm::DINodeArray(composite.getTemplateParams().get()), type);
  if (type.kind == TypeKind::Enum) {
    type.target = add(composite.getBaseType());
    type.isSigned = at(type.target).isSigned;
  }
  for (const llvm::DINode* element : composite.getElements()) {
    if (const auto* enumerator = dyn_cast<llvm::DIEnumerator>(element)) {
      const llvm::APSInt value(enumerator->getValue(), enumerator->isUnsigned());
      type.enumerators.push_back({enumerator->getName().str(), value.extOrTrunc(64).getSExtValue()});
    } else if (const auto* method = dyn_cast<llvm::DISubprogram>(element)) {
      type.hasConstructors |= isConstructor(*method) && !method->isArtificial() && !copiesOrMoves(*method);
    } else if (const auto* member = dyn_cast<llvm::DIDerivedType>(element)) {
      if (member->isStaticMember() ||
          (member->getTag() != DW_TAG_member && member->getTag() != DW_TAG_inheritance))
        continue;
      const FieldRole role = roleOf(*member);
      type.fields.push_back({member->getName().str(), add(member->getBaseType()),
                             role == FieldRole::VirtualBase ? 0 : member->getOffsetInBits(),
                             static_cast<std::uint32_t>(member->isBitField() ? member->getSizeInBits() : 0),
                             role, isPublic(member->getFlags(), composite)});
      if (member->getAlignInBytes() > alignof(std::max_align_t)) {
        type.alignment = std::max(type.alignment, member->getAlignInBytes());
      }
    }
  }
  type.isAbstract = !pureMethods(composite).empty();
  type.name = at(id).name;  // a field may have led to its typedef
  type.templateName = at(id).templateName;
  at(id) = std::move(type);
}

// Debug information gives an alignment only where the source does.
std::uint32_t TypeTable::align(TypeId id) {
  Type& type = at(id);
  if (type.alignment != kNotAlignedYet) return type.alignment;
  std::uint32_t alignment = align(type.target);
  for (const Field& field : type.fields) alignment = std::max(alignment, align(field.type));
  const bool isPacked = type.size % alignment != 0 || llvm::any_of(type.fields, [&](const Field& field) {
                          return field.bitWidth == 0 && field.offset() % align(field.type) != 0;
                        });
  return type.alignment = isPacked ? 1 : alignment;
}

std::string TypeTable::spell(TypeId id, bool isConst, const std::string& declarator) {
  const Type& type = at(id);
  const std::string spaced = declarator.empty() ? "" : " " + declarator;
  const bool isIndirect = declarator.starts_with('*') || declarator.starts_with('&');
  const std::string bound = isIndirect ? "(" + declarator + ")" : declarator;
  switch (type.kind) {
    case TypeKind::Pointer:
    case TypeKind::Reference:
      return spell(type.target, type.targetIsConst, type.name + (isConst ? "const" + spaced : declarator));
    case TypeKind::Array:
      return spell(type.target, isConst || type.targetIsConst,
                   bound + "[" + (type.count ? std::to_string(type.count) : "") + "]");
    case TypeKind::Function: {
      std::vector<std::string> parameters;
      for (const TypeId parameter : type.arguments) parameters.push_back(spell(parameter, false, ""));
      return spell(type.target, false, bound + "(" + llvm::join(parameters, ", ") + ")");
    }
    default:
      return (isConst ? "const " : "") + type.name + spaced;
  }
}

std::vector<Type> TypeTable::finish() {
  for (std::size_t i = 0; i < incomplete_.size(); ++i) complete(incomplete_[i].first, *incomplete_[i].second);
  // A pointer comes after its target in the table. So going backwards spells each type while the names of its
  // parts are still only "*" or "&".
  for (std::size_t i = types_.size(); i-- > 0;) {
    const auto id = static_cast<TypeId>(i);
    align(id);
    at(id).name = spell(id, false, "");
    if (at(id).kind == TypeKind::Pointer || at(id).kind == TypeKind::Reference) at(id).templateName.clear();
  }
  return std::move(types_);
}

}  // namespace saber::ir
