// Writes a new body for a function, which calls a clone of it: it converts the arguments, and puts each of
// the clone's outputs where the function's own went.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "reuse/patches/conversions.h"
#include "similarity/clone.h"

namespace saber::reuse {

struct Body {
  std::string call;
  std::vector<std::string> statements;
};

// The two functions must have been run together. Nothing if an input or an output cannot be converted.
std::optional<Body> bodyCalling(const Program& program, const similarity::Clone& clone,
                                instrument::Language language);

}  // namespace saber::reuse
