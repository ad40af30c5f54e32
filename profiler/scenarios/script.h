// A test as the search sees it: a list of statements, each of which may use the objects of earlier ones.
#pragma once

#include <cstdint>
#include <vector>

#include "core/value.h"

namespace saber::profiler {

// Of a Repertoire. Those made from one Surface mean the same by it, but for their subjects.
enum class MoveId : std::uint32_t {};

inline constexpr std::size_t kNoAct = SIZE_MAX;

struct Act {
  MoveId move{};
  std::vector<std::size_t> links;  // for each supply: the act that gives its object, or kNoAct
  Value values;                    // an item for each supply, and then one for each global

  bool operator==(const Act&) const = default;

  template <class Archive>
  void serialize(Archive& archive, unsigned /*version*/) {
    archive & move & links & values;
  }
};

using Script = std::vector<Act>;

// These keep the links right.
void insertAct(Script& script, std::size_t at, Act act);
// Without the acts that are not wanted, and without those that use their objects.
Script filtered(const Script& script, std::vector<bool> wanted);
Script without(const Script& script, std::size_t act);
// Makes the acts from `first` on use another object.
void redirect(Script& script, std::size_t first, std::size_t from, std::size_t to);

// What brings an act's object to the state that it has before act `end`.
struct Recipe {
  Script script;
  std::size_t maker = 0;

  template <class Archive>
  void serialize(Archive& archive, unsigned /*version*/) {
    archive & script & maker;
  }
};
Recipe recipeFor(const Script& script, std::size_t maker, std::size_t end);

// The values of all acts as one record, and back.
Value valuesOf(const Script& script);
Script withValues(Script script, const Value& values);

}  // namespace saber::profiler
