#include "driver/solver_units.h"

#include <algorithm>
#include <string_view>
#include <unordered_set>

namespace saber::driver {
namespace {

constexpr std::size_t kMostUnits = 64;

// The solver inlines little beyond 16 callees. Reading units takes most of the time of a quick question.
std::size_t nearestSymbolsFor(solver::Effort effort) {
  return effort <= solver::Effort::Quick ? 4 : 16;
}

void add(Units& units, UnitId unit) {
  if (std::ranges::count(units, unit) == 0) units.push_back(unit);
}

// The solver takes any definition that it has. So it must also get the one that the program uses instead.
void addOverridingUnits(const Program& program, const Reach& reach, Units& units) {
  std::unordered_set<std::string_view> exported;
  for (const UnitId unit : units) {
    for (const Export& offered : program.unit(unit).exports) exported.insert(offered.symbol);
  }
  const auto addIfOverriding = [&](const std::string& symbol, UnitId home) {
    const auto overrides = [&](const Export& offered) { return !offered.isWeak && offered.symbol == symbol; };
    if (exported.contains(symbol) && std::ranges::any_of(program.unit(home).exports, overrides))
      add(units, home);
  };
  for (const FunctionId id : reach.functions)
    addIfOverriding(program.function(id).symbol, program.home(id).unit);
  for (const GlobalId id : reach.globals) addIfOverriding(program.global(id).symbol, id.unit);
}

Units unitsOf(const Program& program, const Reach& reach, std::size_t nearest) {
  Units units;
  for (std::size_t i = 0; i < std::min(nearest, reach.functions.size()); ++i)
    add(units, program.home(reach.functions[i]).unit);
  for (std::size_t i = 0; i < std::min(nearest, reach.globals.size()); ++i) add(units, reach.globals[i].unit);
  if (units.size() <= kMostUnits) addOverridingUnits(program, reach, units);
  return units;
}

// A symbol, by the hash of its name, and the unit that defines it. An external symbol has none. Static
// symbols can have several.
using Home = std::pair<Hash, std::optional<UnitId>>;
using Homes = std::vector<Home>;  // sorted

Homes homesOf(const Program& program, const Reach& reach) {
  Homes homes;
  for (const FunctionId id : reach.functions)
    homes.emplace_back(hashText(program.function(id).symbol), program.home(id).unit);
  for (const GlobalId id : reach.globals) homes.emplace_back(hashText(program.global(id).symbol), id.unit);
  for (const std::string& symbol : reach.external) homes.emplace_back(hashText(symbol), std::nullopt);
  std::ranges::sort(homes);
  return homes;
}

// Returns the units that define what both use, or nothing if a name has two meanings.
std::optional<Units> sharedUnits(const Homes& first, const Homes& second) {
  Units shared;
  for (const Home& home : first) {
    const auto namesakes = std::ranges::equal_range(second, home.first, {}, &Home::first);
    if (namesakes.empty()) continue;
    if (std::ranges::count(namesakes, home) == 0) return std::nullopt;
    if (home.second) shared.push_back(*home.second);
  }
  std::ranges::sort(shared);
  shared.erase(std::ranges::unique(shared).begin(), shared.end());
  return shared;
}

}  // namespace

Units unitsAround(const Program& program, FunctionId function, solver::Effort effort) {
  return unitsOf(program, program.reach(function), nearestSymbolsFor(effort));
}

std::optional<std::array<Units, 2>> unitsToCompare(const Program& program, evidence::FunctionPair pair,
                                                   solver::Effort effort) {
  const std::array reaches{program.reach(pair[0]), program.reach(pair[1])};
  const std::array homes{homesOf(program, reaches[0]), homesOf(program, reaches[1])};
  const std::optional<Units> shared = sharedUnits(homes[0], homes[1]);
  const std::size_t nearest =
      shared && sharedUnits(homes[1], homes[0]) ? nearestSymbolsFor(effort) : SIZE_MAX;
  std::array units{unitsOf(program, reaches[0], nearest), unitsOf(program, reaches[1], nearest)};
  // A callee cannot match if one side has its code and the other only its name.
  for (const UnitId unit : shared.value_or(Units())) {
    if (std::ranges::count(units[0], unit) + std::ranges::count(units[1], unit) == 0) continue;
    for (Units& ofSide : units) add(ofSide, unit);
  }
  if (std::max(units[0].size(), units[1].size()) > kMostUnits) return std::nullopt;
  return units;
}

}  // namespace saber::driver
