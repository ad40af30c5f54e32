#include "analysis/diff/edits.h"

#include <algorithm>
#include <set>

#include "core/same_signature.h"

namespace saber::diff {
namespace {

using References = std::vector<std::string>;

// Compares one pair of functions, with their lambdas and the globals that they use.
class CodeComparer {
public:
  CodeComparer(const Program& program, const Pairing& pairing) : program_(program), pairing_(pairing) {}

  bool isSameCode(FunctionId older, FunctionId newer) {
    if (!seenFunctions_.emplace(older, newer).second) return true;
    const Function& before = program_.function(older);
    const Function& after = program_.function(newer);
    // An uninstantiated template has only the first hash.
    const bool hasSameInstructions =
        before.codeHash == after.codeHash ||
        (before.layoutFreeHash != 0 && before.layoutFreeHash == after.layoutFreeHash);
    return hasSameInstructions && referToSame({program_.home(older).unit, program_.home(newer).unit},
                                              before.references, after.references);
  }

  bool isSameGlobal(GlobalId older, GlobalId newer) {
    if (!seenGlobals_.emplace(older, newer).second) return true;
    const Global& before = program_.global(older);
    const Global& after = program_.global(newer);
    return before.initialHash == after.initialHash &&
           referToSame({older.unit, newer.unit}, before.references, after.references);
  }

private:
  bool referToSame(std::array<UnitId, 2> units, const References& before, const References& after) {
    return std::ranges::equal(before, after, [&](const std::string& one, const std::string& other) {
      const Program::Target older = program_.resolve(units[kOld], one);
      const Program::Target newer = program_.resolve(units[kNew], other);
      if (older.index() != newer.index()) return false;
      if (const auto* at = std::get_if<Definition>(&older))
        return isSameCallee(program_.functionAt(*at), program_.functionAt(std::get<Definition>(newer)));
      if (const auto* global = std::get_if<GlobalId>(&older)) {
        const GlobalId partner = std::get<GlobalId>(newer);
        return (one == other || isRenamed(*global, partner)) && isSameGlobal(*global, partner);
      }
      return one == other;
    });
  }

  bool isSameCallee(FunctionId older, FunctionId newer) {
    if (pairing_.partnerOf(older) == newer) return true;
    return !pairing_.partnerOf(older) && !pairing_.partnerOf(newer) && isSameCode(older, newer);
  }

  // Not if the code now uses another global that was already there.
  bool isRenamed(GlobalId older, GlobalId newer) const {
    const auto lacks = [&](UnitId unit, GlobalId global) {
      return std::holds_alternative<std::monostate>(program_.resolve(unit, program_.global(global).symbol));
    };
    return lacks(newer.unit, older) && lacks(older.unit, newer);
  }

  const Program& program_;
  const Pairing& pairing_;
  std::set<std::pair<FunctionId, FunctionId>> seenFunctions_;
  std::set<std::pair<GlobalId, GlobalId>> seenGlobals_;
};

std::string changedGlobalOf(const Program& program, const Pairing& pairing, evidence::FunctionPair pair) {
  const References& before = program.function(pair[kOld]).references;
  for (const std::string& symbol : program.function(pair[kNew]).references) {
    if (std::ranges::count(before, symbol) == 0) continue;
    const Program::Target older = program.resolve(program.home(pair[kOld]).unit, symbol);
    const Program::Target newer = program.resolve(program.home(pair[kNew]).unit, symbol);
    const auto* one = std::get_if<GlobalId>(&older);
    const auto* other = std::get_if<GlobalId>(&newer);
    if (one && other && !CodeComparer(program, pairing).isSameGlobal(*one, *other))
      return program.global(*other).name;
  }
  return "";
}

// A caller extends a small argument, and reads a result, by the type's sign. The function's code need not
// show that.
bool keepsSigns(const Program& program, evidence::FunctionPair pair) {
  const auto isSigned = [&](evidence::SideIndex side) {
    return program.type(pair[side], program.function(pair[side]).result)->isSigned;
  };
  return haveSameResult(program, pair[kOld], pair[kNew]) || isSigned(kOld) == isSigned(kNew);
}

}  // namespace

std::vector<Edit> findEdits(const Program& program, const Pairing& pairing) {
  std::vector<Edit> edits;
  for (const evidence::FunctionPair pair : pairing.pairs()) {
    if (!CodeComparer(program, pairing).isSameCode(pair[kOld], pair[kNew]) || !keepsSigns(program, pair))
      edits.push_back({pair, changedGlobalOf(program, pairing, pair)});
  }
  return edits;
}

std::vector<FunctionId> directlyReached(const Program& program, FunctionId id) {
  std::vector<FunctionId> functions;
  std::set<GlobalId> seen;
  std::vector<std::pair<UnitId, const References*>> open{
      {program.home(id).unit, &program.function(id).references}};
  for (std::size_t next = 0; next < open.size(); ++next) {
    const auto [unit, references] = open[next];
    for (const std::string& symbol : *references) {
      const Program::Target target = program.resolve(unit, symbol);
      if (const auto* at = std::get_if<Definition>(&target)) functions.push_back(program.functionAt(*at));
      if (const auto* global = std::get_if<GlobalId>(&target); global && seen.insert(*global).second)
        open.emplace_back(global->unit, &program.global(*global).references);
    }
  }
  return functions;
}

std::vector<FunctionId> unpairedCalleesOf(const Program& program, const Pairing& pairing, FunctionId id) {
  std::vector<FunctionId> found{id};
  for (std::size_t next = 0; next < found.size(); ++next) {
    for (const FunctionId callee : directlyReached(program, found[next])) {
      if (!pairing.partnerOf(callee) && std::ranges::count(found, callee) == 0) found.push_back(callee);
    }
  }
  found.erase(found.begin());
  return found;
}

}  // namespace saber::diff
