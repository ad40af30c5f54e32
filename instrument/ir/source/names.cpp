#include "instrument/ir/source/names.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/StringMap.h>
#include <llvm/Demangle/Demangle.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Path.h>

#include <cstdlib>

#include "core/qualified_names.h"
#include "instrument/plugin/kept_module.h"

namespace saber::ir {
namespace {

using namespace llvm::dwarf;

std::string takeText(char* text) {
  std::string copy = text ? text : "";
  std::free(text);
  return copy;
}

std::string beside(const std::string& left, const std::string& right) {
  return right.empty() ? left : left + " " + right;
}

std::string compositeName(const llvm::DIType& type) {
  return type.getName().empty() ? "(unnamed)" : qualified(type.getScope(), type.getName());
}

std::string pointerDeclaration(const llvm::DIDerivedType& pointer, const std::string& declarator) {
  const llvm::DIType* target = pointer.getBaseType();
  const bool bindsTighter =
      target && (target->getTag() == DW_TAG_array_type || target->getTag() == DW_TAG_subroutine_type);
  return declaration(target, bindsTighter ? "(" + declarator + ")" : declarator);
}

std::string qualifiedDeclaration(const llvm::DIDerivedType& type, const std::string& qualifier,
                                 const std::string& declarator) {
  const llvm::DIType* base = type.getBaseType();
  if (base && (base->getTag() == DW_TAG_pointer_type || base->getTag() == DW_TAG_restrict_type)) {
    return declaration(base, beside(qualifier, declarator));
  }
  return qualifier + " " + declaration(base, declarator);
}

}  // namespace

const std::string& pathOf(const llvm::DIFile* file) {
  // The key is the name and not the pointer, since the next module in this process has other files at the
  // same addresses.
  static llvm::StringMap<std::string> known;
  llvm::SmallString<256> name;
  if (file) name = {file->getDirectory(), "\n", file->getFilename()};
  const auto [entry, isNew] = known.try_emplace(name);
  if (!isNew || !file) return entry->second;
  llvm::SmallString<256> path = file->getFilename();
  llvm::sys::fs::make_absolute(file->getDirectory(), path);
  llvm::sys::fs::make_absolute(path);
  llvm::SmallString<256> resolved;
  if (llvm::sys::fs::real_path(path, resolved)) {
    resolved = path;
    llvm::sys::path::remove_dots(resolved, /*remove_dot_dot=*/true);
  }
  return entry->second = resolved.str();
}

void setFolder(llvm::DIFile& file, llvm::StringRef folder) {
  constexpr unsigned kFolderOperand = 1;
  file.replaceOperandWith(kFolderOperand, llvm::MDString::get(file.getContext(), folder));
}

bool isUsersFile(const llvm::DIFile* file) {
  return file && !instrument::isSystemPath(pathOf(file));
}

BareType bare(const llvm::DIType* type) {
  BareType result;
  for (; type; type = cast<llvm::DIDerivedType>(type)->getBaseType()) {
    const unsigned tag = type->getTag();
    if (tag == DW_TAG_typedef || tag == DW_TAG_template_alias) {
      result.innermostAlias = type;
      result.isWideCharacter |= type->getName() == "wchar_t";
    } else if (tag == DW_TAG_const_type) {
      result.isConst = true;
    } else if (tag != DW_TAG_volatile_type && tag != DW_TAG_restrict_type && tag != DW_TAG_atomic_type) {
      break;
    }
  }
  result.type = type;
  if (type && type->getTag() == DW_TAG_array_type) {
    result.isConst |= bare(cast<llvm::DICompositeType>(type)->getBaseType()).isConst;
  }
  return result;
}

const llvm::DICompositeType* classOf(const llvm::DISubprogram& function) {
  return dyn_cast_or_null<llvm::DICompositeType>(function.getScope());
}

bool isClosure(const llvm::DIScope* scope) {
  return scope && scope->getTag() == DW_TAG_class_type && scope->getName().empty();
}

bool isConstructor(const llvm::DISubprogram& function) {
  const llvm::DICompositeType* owner = classOf(function);
  return owner && owner->getName().split('<').first == function.getName().split('<').first;
}

bool isPublic(llvm::DINode::DIFlags flags, const llvm::DICompositeType& owner) {
  const llvm::DINode::DIFlags access = flags & llvm::DINode::FlagAccessibility;
  return access == llvm::DINode::FlagZero ? owner.getTag() != DW_TAG_class_type
                                          : access == llvm::DINode::FlagPublic;
}

std::string qualified(const llvm::DIScope* scope, llvm::StringRef name) {
  std::string result = name.str();
  for (; scope && !isa<llvm::DIFile, llvm::DICompileUnit>(scope); scope = scope->getScope()) {
    const llvm::StringRef part = isClosure(scope) ? "(lambda)" : scope->getName();
    if (!part.empty()) result = part.str() + "::" + result;
  }
  return result;
}

std::string withoutArguments(llvm::StringRef name) {
  const std::string plain = withoutTemplateArguments(name);
  llvm::SmallVector<llvm::StringRef> parts;
  for (const llvm::StringRef part : llvm::split(plain, "::")) {
    if (part != "__cxx11" && part != "_V2") parts.push_back(part.split("[abi:").first);
  }
  return llvm::join(parts, "::");
}

std::string declaration(const llvm::DIType* type, const std::string& declarator) {
  if (!type) return beside("void", declarator);
  const auto* derived = dyn_cast<llvm::DIDerivedType>(type);
  switch (type->getTag()) {
    case DW_TAG_pointer_type:
      return pointerDeclaration(*derived, "*" + declarator);
    case DW_TAG_reference_type:
      return pointerDeclaration(*derived, "&" + declarator);
    case DW_TAG_rvalue_reference_type:
      return pointerDeclaration(*derived, "&&" + declarator);
    case DW_TAG_ptr_to_member_type:
      return pointerDeclaration(*derived, declaration(derived->getClassType(), "") + "::*" + declarator);
    case DW_TAG_const_type:
      return qualifiedDeclaration(*derived, "const", declarator);
    case DW_TAG_volatile_type:
      return qualifiedDeclaration(*derived, "volatile", declarator);
    case DW_TAG_atomic_type:
      return qualifiedDeclaration(*derived, "_Atomic", declarator);
    case DW_TAG_restrict_type:
      return declaration(derived->getBaseType(), declarator);
    case DW_TAG_array_type: {
      const auto* array = cast<llvm::DICompositeType>(type);
      std::string bounds;
      for (const llvm::DINode* element : array->getElements()) {
        const auto* count =
            dyn_cast_if_present<llvm::ConstantInt*>(cast<llvm::DISubrange>(element)->getCount());
        bounds += "[" + (count && !count->isNegative() ? std::to_string(count->getZExtValue()) : "") + "]";
      }
      return declaration(array->getBaseType(), declarator + bounds);
    }
    case DW_TAG_subroutine_type: {
      const llvm::DITypeRefArray types = cast<llvm::DISubroutineType>(type)->getTypeArray();
      std::vector<std::string> parameters;
      for (unsigned i = 1; i < types.size(); ++i)
        parameters.push_back(types[i] ? declaration(types[i], "") : "...");
      return declaration(types.size() > 0 ? types[0] : nullptr,
                         declarator + "(" + llvm::join(parameters, ", ") + ")");
    }
    default:
      return beside(compositeName(*type), declarator);
  }
}

std::string plainName(llvm::StringRef symbol) {
  const std::string text = symbol.str();
  llvm::ItaniumPartialDemangler demangler;
  if (!symbol.starts_with("_Z") || demangler.partialDemangle(text.c_str()) || !demangler.isFunction())
    return text;
  const std::string context =
      withoutArguments(takeText(demangler.getFunctionDeclContextName(nullptr, nullptr)));
  const std::string base = takeText(demangler.getFunctionBaseName(nullptr, nullptr));
  return context.empty() ? base : context + "::" + base;
}

bool isConstructorOrDestructor(llvm::StringRef symbol) {
  const std::string text = symbol.str();
  llvm::ItaniumPartialDemangler demangler;
  return symbol.starts_with("_Z") && !demangler.partialDemangle(text.c_str()) && demangler.isCtorOrDtor();
}

}  // namespace saber::ir
