#include "reuse/transplant/types.h"

#include <fmt/core.h>

#include "core/text.h"

namespace saber::reuse {

bool isWritableReference(TypeRef type) {
  return type->kind == TypeKind::Reference && !type->targetIsConst && !type->name.ends_with("&&");
}

bool isString(TypeRef type) {
  return type->templateName == "std::basic_string" || type->templateName == "std::basic_string_view";
}

bool isContainer(TypeRef type) {
  return type->kind == TypeKind::Record && type->name.starts_with("std::") &&
         type->templateName != "std::pair" && type->templateName != "std::optional";
}

std::string spell(TypeRef type) {
  if (isIndirect(type))
    return (type->targetIsConst ? "const " : "") + spell(type.target()) +
           (type->kind == TypeKind::Pointer ? "*"
            : type->name.ends_with("&&")    ? "&&"
                                            : "&");
  if (type->kind == TypeKind::Void || type->kind == TypeKind::Boolean)
    return type->kind == TypeKind::Void ? "void" : "bool";
  if (isString(type)) return type->templateName == "std::basic_string" ? "std::string" : "std::string_view";
  if (!type->name.starts_with("std::") || type->arguments.empty() || !type->valueArguments.empty())
    return type->name;
  std::vector<std::string> arguments;
  for (const TypeId id : type->arguments) {
    const std::string& name = type.sibling(id)->templateName;
    if (name != "std::allocator" && name != "std::less" && name != "std::hash" && name != "std::equal_to")
      arguments.push_back(spell(type.sibling(id)));
  }
  return fmt::format("{}<{}>", type->templateName, join(arguments, ", "));
}

}  // namespace saber::reuse
