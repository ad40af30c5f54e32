#pragma once

#include <string>
#include <vector>

#include "core/program.h"

namespace saber::recording {

struct NamedPlace {
  std::string name;  // "#2" for a second parameter that has none
  TypeRef type;      // of `this`: the class
};

// By position, as in an image: `this`, then the parameters.
std::vector<NamedPlace> argumentsOf(const Program& program, FunctionId function);

inline bool isAddress(TypeRef type) {
  return type->kind == TypeKind::Pointer || type->kind == TypeKind::Reference;
}

}  // namespace saber::recording
