#include "profiler/jit/shared_variables.h"

#include <algorithm>

namespace saber::profiler::jit {
namespace {

bool exportsWeakly(const Unit& unit, const std::string& symbol) {
  return std::any_of(unit.exports.begin(), unit.exports.end(),
                     [&](const Export& offered) { return offered.isWeak && offered.symbol == symbol; });
}

// The flag that says whether the variable has been initialised, as the Itanium ABI names it.
std::string guardOf(const std::string& symbol) {
  return "_ZGV" + (symbol.starts_with("_Z") ? symbol.substr(2) : std::to_string(symbol.size()) + symbol);
}

bool canLend(const Unit& lender, const Unit& borrower, const Global& variable) {
  const auto isSame = [&](const Global& other) {
    return other.symbol == variable.symbol && other.initialHash == variable.initialHash;
  };
  const std::string guard = guardOf(variable.symbol);
  return std::any_of(lender.globals.begin(), lender.globals.end(), isSame) &&
         exportsWeakly(lender, variable.symbol) &&
         exportsWeakly(lender, guard) == exportsWeakly(borrower, guard);
}

}  // namespace

std::map<std::string, UnitId> SharedVariables::borrowedBy(UnitId id) {
  const Unit& unit = program_.unit(id);
  // A unit has fewer providers than a unit that imports from it, or equally many if they form a cycle. So
  // both choose the same owner.
  const auto rank = [&](UnitId other) { return std::pair(providersOf(other).size(), other); };
  std::map<std::string, UnitId> borrowed;
  for (const Global& variable : unit.globals) {
    if (!exportsWeakly(unit, variable.symbol)) continue;
    UnitId owner = id;
    for (const UnitId other : providersOf(id)) {
      if (canLend(program_.unit(other), unit, variable) && rank(other) < rank(owner)) owner = other;
    }
    if (owner == id) continue;
    borrowed[variable.symbol] = owner;
    if (const std::string guard = guardOf(variable.symbol); exportsWeakly(unit, guard))
      borrowed[guard] = owner;
  }
  return borrowed;
}

const std::vector<UnitId>& SharedVariables::providersOf(UnitId unit) {
  std::vector<UnitId>& found = providers_[indexOf(unit)];
  if (!found.empty()) return found;
  std::vector<bool> seen(program_.unitCount());
  const auto visit = [&](UnitId other) {
    if (!seen[indexOf(other)]) found.push_back(other);
    seen[indexOf(other)] = true;
  };
  visit(unit);
  for (std::size_t next = 0; next < found.size(); ++next) {
    for (const std::string& symbol : program_.unit(found[next]).imports) {
      if (const std::optional<UnitId> provider = program_.provider(found[next], symbol)) visit(*provider);
    }
  }
  return found;
}

}  // namespace saber::profiler::jit
