#include "core/copies.h"

#include <algorithm>
#include <string_view>
#include <tuple>
#include <unordered_map>
#include <unordered_set>

namespace saber {
namespace {

// `isUsed` has an entry for each function. This also sets it for those that the used ones lead to.
void addReferenced(const Unit& unit, std::vector<bool>& isUsed) {
  std::unordered_map<std::string_view, std::size_t> unused;
  std::vector<const Function*> open;
  for (std::size_t i = 0; i < isUsed.size(); ++i) {
    if (isUsed[i]) {
      open.push_back(&unit.functions[i]);
    } else {
      unused.emplace(unit.functions[i].symbol, i);
    }
  }
  while (!open.empty() && !unused.empty()) {
    const Function* function = open.back();
    open.pop_back();
    for (const std::string& symbol : function->references) {
      const auto found = unused.extract(symbol);
      if (!found) continue;
      isUsed[found.mapped()] = true;
      open.push_back(&unit.functions[found.mapped()]);
    }
  }
}

void keepOnly(Unit& unit, const std::vector<bool>& isUsed) {
  std::vector<Function> kept;
  std::unordered_set<std::string> removed;
  for (std::uint32_t i = 0; i < isUsed.size(); ++i) {
    if (isUsed[i]) {
      kept.push_back(std::move(unit.functions[i]));
    } else {
      removed.insert(std::move(unit.functions[i].symbol));
      unit.unusedCopies.push_back(i);
    }
  }
  unit.functions = std::move(kept);
  std::erase_if(unit.exports, [&](const Export& offered) { return removed.contains(offered.symbol); });
}

}  // namespace

std::vector<Copy> copiesIn(std::span<const Unit> units) {
  std::vector<Copy> copies;
  for (std::uint32_t unit = 0; unit < units.size(); ++unit) {
    for (std::uint32_t index = 0; index < units[unit].functions.size(); ++index)
      copies.push_back({unit, index});
  }
  const auto identity = [&](Copy copy) {
    const Function& f = units[copy.unit].functions[copy.index];
    return std::tuple(std::string_view(f.file), f.line, std::string_view(f.symbol), f.codeHash,
                      f.branches.size());
  };
  // The home is in the smallest unit, which compiles fastest: a library's own file rather than a test that
  // includes it.
  std::ranges::sort(copies, {}, [&](Copy copy) {
    const Unit& unit = units[copy.unit];
    return std::tuple(identity(copy), unit.functions.size() + unit.unusedCopies.size(), copy.unit,
                      copy.index);
  });
  for (std::size_t i = 0; i < copies.size(); ++i)
    copies[i].isHome = i == 0 || identity(copies[i - 1]) != identity(copies[i]);
  return copies;
}

void removeUnusedCopies(std::span<Unit> units) {
  std::vector<std::vector<bool>> isUsed;
  for (const Unit& unit : units) isUsed.emplace_back(unit.functions.size());
  for (const auto& [unit, index, isHome] : copiesIn(units))
    isUsed[unit][index] = isHome || !units[unit].functions[index].isDiscardable;
  for (std::size_t unit = 0; unit < units.size(); ++unit) {
    addReferenced(units[unit], isUsed[unit]);
    keepOnly(units[unit], isUsed[unit]);
  }
}

}  // namespace saber
