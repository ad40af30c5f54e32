#include "analysis/diff/diff.h"

#include <algorithm>
#include <set>

#include "analysis/diff/checking.h"
#include "core/qualified_names.h"

namespace saber::diff {
namespace {

using analysis::Exclusion;

// Instances of templates, and the members that the compiler writes, come and go with the code that uses them.
bool existsOnlyWhileUsed(const Function& function, const std::set<std::string>& templatesOfOtherSide) {
  const bool isSpecialMember = function.kind == FunctionKind::Constructor ||
                               function.kind == FunctionKind::Destructor ||
                               function.name.ends_with("operator=");
  const std::string templateName = withoutTemplateArguments(function.name);
  return (isSpecialMember && !function.trivial.empty()) ||
         (templateName != function.name && templatesOfOtherSide.contains(templateName));
}

void addUnpaired(const Program& program, const Pairing& pairing, const Sources& sources, Result& result) {
  std::array<std::set<std::string>, 2> names;
  for (const FunctionId id : program.functions())
    names[sideOf(program, id)].insert(withoutTemplateArguments(program.function(id).name));
  for (const FunctionId id : program.functions()) {
    const Function& function = program.function(id);
    const evidence::SideIndex side = sideOf(program, id);
    if (pairing.partnerOf(id) || isLocal(function) || sources.exclusions[indexOf(id)] != Exclusion::None ||
        existsOnlyWhileUsed(function, names[evidence::otherSide(side)]))
      continue;
    Change& change =
        result.changes.emplace_back(Change{.status = side == kNew ? Status::Added : Status::Removed});
    change.functions[side] = id;
  }
}

// Adds the functions that were only renamed or moved to another file, and reach no edit.
void addRenamed(const Program& program, const Pairing& pairing, const Sources& sources,
                const std::set<FunctionId>& edited, Result& result) {
  for (const auto [older, newer] : pairing.pairs()) {
    const Function& before = program.function(older);
    const Function& after = program.function(newer);
    if ((before.name == after.name && before.file == after.file) ||
        sources.exclusions[indexOf(newer)] != Exclusion::None ||
        std::ranges::any_of(program.reach(newer).functions,
                            [&](FunctionId id) { return edited.contains(id); }))
      continue;
    result.changes.push_back({.functions = {older, newer},
                              .status = Status::Same,
                              .grounds = Grounds::Proof,
                              .proof = evidence::Proof{evidence::Proof::Kind::Identical}});
  }
}

}  // namespace

Result findChanges(driver::Driver& driver, const Sources& sources) {
  const Program& program = driver.program();
  const Pairing pairing(program, sources.textOf);
  std::vector<Edit> edits = findEdits(program, pairing);
  std::set<FunctionId> edited;
  for (const Edit& edit : edits) edited.insert(edit.pair[kNew]);

  Result result;
  result.leftOut = std::erase_if(edits, [&](const Edit& edit) {
    return sources.exclusions[indexOf(edit.pair[kNew])] != Exclusion::None;
  });
  std::size_t position = 0;
  std::erase_if(edits, [&](const Edit& /*edit*/) {
    return driver.sharing().leavesToOthers(store::Stage::Compare, position++);
  });
  const Callers callers(program, pairing, sources.exclusions);
  result.changes = checkEdits(driver, pairing, callers, edits, sources.lineTableOf);
  for (Change& change : result.changes) {
    if (change.status != Status::Same) change.callers = callers.all(change.function());
  }
  addRenamed(program, pairing, sources, edited, result);
  addUnpaired(program, pairing, sources, result);
  std::ranges::sort(result.changes, {},
                    [](const Change& change) { return std::pair(change.status, change.function()); });
  return result;
}

}  // namespace saber::diff
