// Generates random C functions, rewrites them without changing their behaviour, and mutates them.
#pragma once

#include <string>
#include <vector>

#include "core/random.h"

namespace saber::testing {

// A piece of source: a pattern in which `$0`, `$1`, ... stand for its parts.
struct Code {
  std::string pattern;
  std::vector<Code> parts;

  std::string text() const;
};

// Returns the body of a function with the parameters, and in the surroundings, of programs/random_prelude.h.
// It always ends, and reads nothing that is uninitialised. It may overflow, divide by zero or index past an
// array.
Code randomBody(Random& random);

// Writes some of its parts in another way.
void rewrite(Code& code, Random& random);

// Changes one operator, constant or variable of a body that has not been rewritten. That usually changes the
// behaviour.
void mutate(Code& code, Random& random);

}  // namespace saber::testing
