// The input changes for metamorphic testing: adding a constant, negating, reversing, shuffling, appending or
// removing an item, and so on. saber applies one to a function's input and observes how the output changes
// (see checkers.h). A Shape describes the values that the input's type can hold.
#pragma once

#include <optional>
#include <span>
#include <string_view>

#include "core/random.h"
#include "core/shape.h"
#include "core/value.h"

namespace saber::metamorphic {

// What a transformer adds, or multiplies by. The defaults are small, so that results seldom overflow. They
// differ from 1 and from each other, so that different relations do not coincide.
struct Amounts {
  int offset = 3;
  int factor = 2;
  std::optional<unsigned char> character;  // is appended to a text, where the transformer allows it
};

struct Transformer {
  std::string_view name;
  std::string_view phrase;  // for reports, with {} in place of the inputs
  // Changes a number or a sequence. Returns false if the change does not apply, or if the result does not fit
  // the shape.
  bool (*change)(Value& value, const Shape& shape, Random& random, const Amounts& amounts);

  // Changes a value of any shape, by applying `change` to each member of a record and to each argument of the
  // calls that make an object. Returns false if the value stays as it was.
  bool apply(Value& value, const Shape& shape, Random& random, const Amounts& amounts = {}) const;
};

std::span<const Transformer> transformers();

}  // namespace saber::metamorphic
