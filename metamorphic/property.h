// A metamorphic property of a function: a rule for how its output responds to a change of its inputs, such as
// "shuffling `values` leaves the result unchanged". It names a transformer (the change) and a checker (the
// relation between the outputs). This header also formats properties as text.
#pragma once

#include <string>
#include <vector>

#include "core/serialize.h"

namespace saber::metamorphic {

// Transformers and checkers are stored by name, so adding one changes no stored property.
struct Property {
  std::vector<std::string> inputs;  // those that were transformed, together
  std::string transformer;          // "shuffle"
  std::string checker;              // "equal"
  std::string output;               // the one that was checked; empty for the returned value

  bool operator==(const Property&) const = default;
  SABER_SERIALIZE(inputs, transformer, checker, output)
};

// Returns the short form: "values: shuffle => equal".
std::string notation(const Property& property);

// Returns a sentence: "shuffling `values` leaves the result unchanged".
std::string describe(const Property& property);

// Returns the property without parameter names, "shuffle => equal", so that those of two functions can be
// compared.
std::string relation(const Property& property);

}  // namespace saber::metamorphic
