// A function's control flow as a reader of the source sees it: its decisions, and what lies between them.
#pragma once

#include <cstdint>
#include <vector>

namespace saber::ir {

enum class Destination : std::uint8_t { Decision, Return, Abort };  // Abort is also a throw

struct Stretch {
  std::vector<std::uint32_t> lines;  // that run on the way
  Destination destination = Destination::Return;
  std::uint32_t decision = 0;

  auto operator<=>(const Stretch&) const = default;
  template <class Archive>
  void serialize(Archive& archive, unsigned /*version*/) {
    archive & lines & destination & decision;
  }
};

struct Flow {
  Stretch entry;
  std::vector<std::uint32_t> decisionLines;
  // For each of the function's branches: the decision that it is a way out of, and where it leads.
  std::vector<std::uint32_t> decisionOf;
  std::vector<Stretch> ways;

  template <class Archive>
  void serialize(Archive& archive, unsigned /*version*/) {
    archive & entry & decisionLines & decisionOf & ways;
  }
};

}  // namespace saber::ir
