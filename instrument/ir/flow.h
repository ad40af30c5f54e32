// A function's control-flow graph as a reader of the source sees it: its decisions (conditions and switches),
// and the source lines that run between them. `saber-ir flow` produces it, and `saber amplify` uses it to
// show which branches the tests cover.
#pragma once

#include <cstdint>
#include <vector>

#include "core/serialize.h"

namespace saber::ir {

enum class Destination : std::uint8_t { Decision, Return, Abort };  // Abort includes throwing

struct Stretch {
  std::vector<std::uint32_t> lines;  // the source lines that run on the way
  Destination destination = Destination::Return;
  std::uint32_t decision = 0;

  auto operator<=>(const Stretch&) const = default;
  SABER_SERIALIZE(lines, destination, decision)
};

struct Flow {
  Stretch entry;
  std::vector<std::uint32_t> decisionLines;
  // For each of the function's branches: the decision that it starts from, and where it leads.
  std::vector<std::uint32_t> decisionOf;
  std::vector<Stretch> ways;
  SABER_SERIALIZE(entry, decisionLines, decisionOf, ways)
};

}  // namespace saber::ir
