// Names the inputs and outputs of a function. A port is one number, string or list that goes into a call or
// comes out of it: a parameter, a field of a struct parameter, a member of `this`, a global, the result.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "core/serialize.h"

namespace saber::evidence {

// What kind of variable holds a port.
enum class SlotRole : std::uint8_t { Argument, This, Global, Stream, Kernel, Memory, Result };

// How source code would reach a value: a variable, and then its members.
struct AccessPath {
  SlotRole role = SlotRole::Argument;
  std::string variable;
  std::vector<std::string> members;
  bool isDereferenced = false;  // as in `*cursor` and `*this`

  bool isWholeVariable() const { return members.empty() && !isDereferenced; }
  auto operator<=>(const AccessPath&) const = default;
  SABER_SERIALIZE(role, variable, members, isDereferenced)
};

// Another way to read an output, so that an idiom of C can be compared with the value that it stands for.
enum class View : std::uint8_t {
  Plain,    // the unchanged output
  Prefix,   // as many items of a buffer as another output counts
  Guarded,  // an out-parameter if the result is true, and otherwise nothing
  TextAt,   // the string that a returned pointer points to
  Line,     // printed text without its final newline
  Parsed,   // the number that was printed
};

struct Port {
  AccessPath path;
  View view = View::Plain;
  AccessPath count;  // only for View::Prefix

  bool operator==(const Port&) const = default;
  SABER_SERIALIZE(path, view, count)
};

// `p.name`, `*cursor`, `buffer[0 .. result)`. A member of `this` has no prefix. Other views are not shown.
std::string expressionOf(const Port& port);

}  // namespace saber::evidence
