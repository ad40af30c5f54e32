// Simple questions about a Type, for the code that generates C++ source.
#pragma once

#include "core/unit.h"

namespace saber {

// Booleans, characters and enums count as numbers.
inline bool isNumber(TypeRef type) {
  return type->kind > TypeKind::Void && type->kind <= TypeKind::Enum;
}

inline bool isIndirect(TypeRef type) {
  return type->kind == TypeKind::Pointer || type->kind == TypeKind::Reference;
}

inline TypeRef withoutReference(TypeRef type) {
  return type->kind == TypeKind::Reference ? type.target() : type;
}

inline bool isCString(TypeRef type) {
  return type->kind == TypeKind::Pointer && type.target()->name == "char";
}

inline bool isSmartPointer(TypeRef type) {
  return type->templateName == "std::unique_ptr" || type->templateName == "std::shared_ptr";
}

}  // namespace saber
