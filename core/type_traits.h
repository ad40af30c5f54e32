// The sorts of type that code which writes C++ must tell apart.
#pragma once

#include "core/unit.h"

namespace saber {

// Also a boolean, a character or an enum.
inline bool isNumber(TypeRef type) {
  return type->kind > TypeKind::Void && type->kind <= TypeKind::Enum;
}

inline bool isIndirect(TypeRef type) {
  return type->kind == TypeKind::Pointer || type->kind == TypeKind::Reference;
}

inline bool isCString(TypeRef type) {
  return type->kind == TypeKind::Pointer && type.target()->name == "char";
}

inline bool isSmartPointer(TypeRef type) {
  return type->templateName == "std::unique_ptr" || type->templateName == "std::shared_ptr";
}

}  // namespace saber
