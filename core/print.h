#pragma once

#include <string>
#include <string_view>

#include "core/shape.h"
#include "core/value.h"

namespace saber {

// As a reader of the source would write it: `"a\tb"`, `{1, 2}`, `{.x = 1, .y = 2}`, `Stack(3).push(1)`.
// The text is ASCII. Long runs are folded and very long lists are cut. A null shape prints by kind alone.
std::string print(const Value& value, const Shape* shape = nullptr);

// A C string literal.
std::string quote(std::string_view bytes);

}  // namespace saber
