// Questions about a function that only its signature, as text, can answer.
#pragma once

#include "core/unit.h"

namespace saber {

inline bool isVariadic(const Function& function) {
  return function.signature.ends_with("...)") || function.signature.ends_with("...) const");
}

}  // namespace saber
