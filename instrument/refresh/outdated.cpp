#include "instrument/refresh/outdated.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "core/text.h"
#include "instrument/index/paths.h"
#include "instrument/index/watching.h"

namespace saber::instrument {
namespace {

namespace fs = std::filesystem;

// A note names only this many files. The report lists them all.
constexpr std::size_t kFilesNamed = 3;

// Whether the files of one unit have changed since it was compiled.
struct UnitState {
  std::string refusal;  // empty if they are as they were compiled
  bool isDeleted = false;
};

bool exists(const std::string& file) {
  std::error_code ignored;
  return fs::exists(file, ignored);
}

std::string cureFor(const store::Origin& origin) {
  if (origin.method == store::IndexMethod::Build) return "run `saber build` again";
  if (!origin.compileDatabase.empty()) return "generate compile_commands.json again";
  return origin.method == store::IndexMethod::Paths ? "build it and run `saber index` again"
                                                    : "run `saber index` again";
}

// Adds the changed and the unbuilt files to the failures, and returns the state of each unit.
std::vector<UnitState> checkUnits(CodeBase& codeBase, const store::Origin& origin,
                                  std::vector<std::string>& notes) {
  std::vector<UnitState> states(codeBase.units.size());
  const std::string cure = cureFor(origin);
  std::map<std::string, std::string> reasons;
  for (const std::string& file : origin.unbuiltSources) reasons[file] = "it is new, and was never built";
  for (const store::InputFile* input : origin.stamp == 0 && !states.empty()
                                           ? changedInputs(origin)
                                           : std::vector<const store::InputFile*>()) {
    const std::string file = resolved(input->path);
    const std::string_view change = exists(file) ? "has changed" : "was deleted or moved";
    reasons[file] = fmt::format("it {} since it was compiled", change);
    for (const std::uint32_t unit : input->units) {
      states[unit].refusal = fmt::format("{} {} since it was compiled; {}",
                                         fs::proximate(file, codeBase.root).string(), change, cure);
      states[unit].isDeleted = !exists(codeBase.units[unit].source);
    }
  }

  if (!states.empty() && std::ranges::all_of(states, &UnitState::isDeleted)) {
    notes.push_back(fmt::format(
        "the sources of {0} are gone, so it is left out; `saber forget {0}` removes it", codeBase.name));
    codeBase.failures.clear();
    return states;
  }
  std::vector<std::string> named;
  for (const auto& [file, reason] : reasons) {
    codeBase.failures.push_back({file, fmt::format("{}; {}", reason, cure)});
    if (named.size() < kFilesNamed) named.push_back(fs::proximate(file));
  }
  if (reasons.size() > named.size()) named.push_back(withCommas(reasons.size() - named.size()) + " more");
  if (!named.empty()) {
    notes.push_back(fmt::format("{} is older than {}, so the code that depends on {} gets no verdict; {}",
                                codeBase.name, join(named, ", "), reasons.size() == 1 ? "it" : "them", cure));
  }
  return states;
}

// The refusal of each function that reaches an outdated unit. `states` is by UnitId.
std::map<FunctionId, std::string> refusalsIn(const Program& program, const std::vector<UnitState>& states) {
  std::map<FunctionId, std::string> refusals;
  for (const FunctionId id : program.functions()) {
    const Reach reach = program.reach(id);
    std::vector<UnitId> units;
    for (const FunctionId function : reach.functions) units.push_back(program.home(function).unit);
    for (const GlobalId global : reach.globals) units.push_back(global.unit);
    const auto isOutdated = [&](UnitId unit) { return !states[indexOf(unit)].refusal.empty(); };
    if (const auto found = std::ranges::find_if(units, isOutdated); found != units.end())
      refusals[id] = states[indexOf(*found)].refusal;
  }
  return refusals;
}

}  // namespace

MarkedProgram markOutdated(std::vector<Indexed> indexed, std::vector<std::string>& notes) {
  std::vector<CodeBase> codeBases;
  std::vector<UnitState> states;
  for (Indexed& one : indexed) {
    std::ranges::move(checkUnits(one.codeBase, one.origin, notes), std::back_inserter(states));
    codeBases.push_back(std::move(one.codeBase));
  }
  Program program(std::move(codeBases));
  if (std::ranges::all_of(states, &std::string::empty, &UnitState::refusal)) return {std::move(program), {}};

  const std::map<FunctionId, std::string> refusals = refusalsIn(program, states);
  std::set<std::string> texts;
  codeBases = program.codeBases();
  std::uint32_t next = 0;
  for (CodeBase& codeBase : codeBases) {
    std::vector<Unit> kept;
    for (Unit& unit : codeBase.units) {
      const auto id = static_cast<UnitId>(next++);
      for (std::uint32_t index = 0; index < unit.functions.size(); ++index) {
        const auto found = refusals.find(program.functionAt({id, index}));
        if (found == refusals.end()) continue;
        unit.functions[index].refusal = *texts.insert(found->second).first;
        unit.functions[index].trivial.clear();  // the edited function may no longer be trivial
      }
      if (!states[indexOf(id)].isDeleted) kept.push_back(std::move(unit));
    }
    codeBase.units = std::move(kept);
  }
  std::erase_if(codeBases,
                [](const CodeBase& codeBase) { return codeBase.units.empty() && codeBase.failures.empty(); });

  MarkedProgram marked{Program(std::move(codeBases)), {}};
  std::ranges::copy_if(marked.program.functions(), std::back_inserter(marked.outdated),
                       [&](FunctionId id) { return texts.contains(marked.program.function(id).refusal); });
  return marked;
}

}  // namespace saber::instrument
