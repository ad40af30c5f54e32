#include "reuse/patches/patch_check.h"

#include <algorithm>
#include <numeric>
#include <set>

#include "analysis/diff/diff.h"
#include "driver/function_queries.h"
#include "host/files.h"
#include "instrument/index/source_indexer.h"

namespace saber::reuse {
namespace {

namespace fs = std::filesystem;
using Cause = PatchRejection::Cause;
using Indexes = std::vector<std::size_t>;
using Texts = std::map<std::string, std::string>;

std::optional<PatchRejection> rejectionFor(const diff::Change& change) {
  if (change.status == diff::Status::Same && change.grounds != diff::Grounds::CallersUnaffected)
    return std::nullopt;
  if (change.status == diff::Status::Changed && change.isFix) return std::nullopt;
  return PatchRejection{change.status == diff::Status::Unchecked ? Cause::NotShownToBeSame
                                                                 : Cause::ChangesBehaviour};
}

// Each round checks as many patches together as cannot affect one another.
class PatchChecker {
public:
  PatchChecker(Sources& sources, std::span<const Patch> patches, const OptionsFor& optionsFor, unsigned jobs)
      : sources_(sources),
        program_(sources.program),
        patches_(patches),
        optionsFor_(optionsFor),
        indexer_(sources.workspace, jobs),
        open_(patches.size()),
        mustCompileAlone_(patches.size()),
        rejections_(patches.size(), PatchRejection{Cause::NotShownToBeSame}) {
    std::iota(open_.begin(), open_.end(), 0);
  }

  std::vector<std::optional<PatchRejection>> run() && {
    while (!open_.empty() && !host::wasInterrupted()) check(takeRound());
    return std::move(rejections_);
  }

private:
  UnitId unitOf(std::size_t patch) const { return program_.home(patches_[patch].subject).unit; }

  bool affects(std::size_t one, std::size_t other) const {
    const auto reachesIt = [&](FunctionId from) {
      return std::ranges::count(program_.reach(from).functions, patches_[one].subject) > 0;
    };
    return reachesIt(patches_[other].subject) || reachesIt(patches_[other].candidate) ||
           (mustCompileAlone_[one] && unitOf(one) == unitOf(other));
  }

  std::map<UnitId, Indexes> takeRound() {
    Indexes taken;
    std::erase_if(open_, [&](std::size_t patch) {
      if (std::ranges::any_of(
              taken, [&](std::size_t other) { return affects(patch, other) || affects(other, patch); }))
        return false;
      taken.push_back(patch);
      return true;
    });
    std::map<UnitId, Indexes> round;
    for (const std::size_t patch : taken) round[unitOf(patch)].push_back(patch);
    return round;
  }

  instrument::Compilation compilationOf(UnitId unit) const {
    const fs::path source = program_.unit(unit).source;
    return {source,
            source.parent_path(),
            instrument::meaningfulFlags(instrument::parseArguments(sources_.flagsOf(unit))),
            {instrument::statedDialect(sources_.isC(unit) ? instrument::Language::C
                                                          : instrument::Language::Cxx)}};
  }

  // For each unit, its old and then its new revision. Adds the patched files to `texts`.
  std::vector<instrument::IndexedFile> compile(const std::map<UnitId, Indexes>& round, Texts& texts) {
    const host::ScratchFolder folder;
    std::vector<instrument::Compilation> compilations;
    for (const auto& [unit, indexes] : round) {
      compilations.insert(compilations.end(), 2, compilationOf(unit));
      std::vector<Patch> patches;
      for (const std::size_t index : indexes) patches.push_back(patches_[index]);
      for (const auto& [file, text] : patchedTexts(patches)) {
        const fs::path copy = folder / toHex(host::digest(text));
        host::writeFile(copy, texts[file] = text);
        compilations.back().flags.push_back(
            {.words = {"-Xclang", "-remap-file", "-Xclang", file + ';' + copy.string()}});
      }
    }
    return indexer_.index(compilations);
  }

  void noteError(const Indexes& together, const std::string& error) {
    for (const std::size_t patch : together) {
      rejections_[patch] = {Cause::DoesNotCompile, error};
      mustCompileAlone_[patch] = true;
      if (together.size() > 1) open_.push_back(patch);
    }
  }

  // The code bases that the patches involve, linked as one, with some units replaced.
  CodeBase revision(std::string name, const Indexes& patches,
                    const std::map<UnitId, const Unit*>& replaced) const {
    std::set<const CodeBase*> involved;
    for (const std::size_t patch : patches)
      involved.insert(
          {&program_.codeBase(patches_[patch].subject), &program_.codeBase(patches_[patch].candidate)});
    CodeBase codeBase{std::move(name), (*involved.begin())->root};
    for (std::size_t index = 0; index < program_.unitCount(); ++index) {
      const auto id = static_cast<UnitId>(index);
      if (involved.contains(&program_.codeBase(id)))
        codeBase.units.push_back(replaced.contains(id) ? *replaced.at(id) : program_.unit(id));
    }
    return codeBase;
  }

  void check(const std::map<UnitId, Indexes>& round) {
    Texts texts;
    const std::vector<instrument::IndexedFile> outcomes = compile(round, texts);
    std::array<std::map<UnitId, const Unit*>, 2> units;
    Indexes compiled;
    auto next = outcomes.begin();
    for (const auto& [unit, indexes] : round) {
      const instrument::IndexedFile& before = *next++;
      const instrument::IndexedFile& after = *next++;
      if (!before.unit || !after.unit) {
        noteError(indexes, before.unit ? after.error : before.error);
        continue;
      }
      units[diff::kOld][unit] = &*before.unit;
      units[diff::kNew][unit] = &*after.unit;
      compiled.insert(compiled.end(), indexes.begin(), indexes.end());
    }
    if (!compiled.empty())
      compare(Program({revision("before:patch", compiled, units[diff::kOld]),
                       revision("after:patch", compiled, units[diff::kNew])}),
              compiled, texts);
  }

  void compare(const Program& revisions, const Indexes& patches, const Texts& texts) {
    driver::Driver driver(revisions, sources_.workspace, optionsFor_(revisions));
    const std::vector<analysis::Exclusion> noneLeftOut(revisions.functions().size(),
                                                       analysis::Exclusion::None);
    const diff::Result result = diff::findChanges(
        driver,
        {[&](evidence::SideIndex side, const std::string& file) {
           return side == diff::kNew && texts.contains(file) ? texts.at(file) : sourceOfFile(file);
         },
         [&](FunctionId id) { return driver::lineTableOf(revisions, sources_.workspace, id); }, noneLeftOut});
    for (const std::size_t patch : patches) {
      const Function& subject = program_.function(patches_[patch].subject);
      const auto change = std::ranges::find_if(result.changes, [&](const diff::Change& each) {
        const Function& function = revisions.function(each.function());
        return function.symbol == subject.symbol && function.file == subject.file;
      });
      rejections_[patch] =
          change == result.changes.end() ? PatchRejection{Cause::NotShownToBeSame} : rejectionFor(*change);
    }
  }

  Sources& sources_;
  const Program& program_;
  std::span<const Patch> patches_;
  const OptionsFor& optionsFor_;
  instrument::SourceIndexer indexer_;
  Indexes open_;
  std::vector<bool> mustCompileAlone_;  // it failed to compile together with others
  std::vector<std::optional<PatchRejection>> rejections_;
};

}  // namespace

std::vector<std::optional<PatchRejection>> checkPatches(Sources& sources, std::span<const Patch> patches,
                                                        const OptionsFor& optionsFor, unsigned jobs) {
  return patches.empty() ? std::vector<std::optional<PatchRejection>>()
                         : PatchChecker(sources, patches, optionsFor, jobs).run();
}

}  // namespace saber::reuse
