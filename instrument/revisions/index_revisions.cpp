#include "instrument/revisions/index_revisions.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "host/folder_lock.h"
#include "host/paths.h"
#include "instrument/index/code_files.h"
#include "instrument/index/include_finder.h"
#include "instrument/index/loose_sources.h"
#include "instrument/index/paths.h"
#include "instrument/index/unused_templates.h"
#include "instrument/revisions/edited_files.h"
#include "instrument/revisions/tree_export.h"
#include "instrument/revisions/tree_move.h"

namespace saber::instrument {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t kOld = 0;
constexpr std::size_t kNew = 1;
constexpr std::array kSideNames = {"old", "new"};

std::array<fs::path, 2> foldersOf(const RevisionPair& revisions, const fs::path& exports) {
  const std::vector<std::string> generated =
      revisions.repository ? generatedFilesOf(*revisions.repository) : std::vector<std::string>();
  std::array<fs::path, 2> folders;
  for (const std::size_t side : {kOld, kNew}) {
    const Revision& revision = revisions.sides[side];
    folders[side] = revision.isInGit() ? exports / kSideNames[side] : revision.folder;
    if (revision.isInGit()) exportTree(*revisions.repository, revision.tree, generated, folders[side]);
  }
  return folders;
}

class RevisionIndexer {
public:
  RevisionIndexer(store::Workspace& workspace, const std::array<fs::path, 2>& folders, fs::path home,
                  BuildSettings settings, std::vector<EditedFile> edited, unsigned jobs)
      : workspace_(resolved(workspace.folder())),
        folders_(folders),
        home_(std::move(home)),
        settings_(std::move(settings)),
        edited_(std::move(edited)),
        indexers_{SourceIndexer(workspace, jobs), SourceIndexer(workspace, jobs)} {
    for (const EditedFile& file : edited_) {
      if (file.isInBoth || languageOfSource(file.path)) continue;
      for (SourceIndexer& indexer : indexers_) indexer.noteNewFile(file.path);
    }
    indexers_[kOld].setSecondCache(
        [this](const Compilation& compilation) { return fromNewSide(compilation); });
  }

  IndexedRevisions index() {
    std::array<std::vector<IndexedFile>, 2> outcomes;
    std::array<std::set<std::string>, 2> failed;
    for (const std::size_t side : {kNew, kOld}) {
      for (IndexedFile& outcome : compile(side)) {
        rejectFilesOfOtherRevisions(side, outcome);
        outcomes[side].push_back(move(folders_[side], home_).outcome(std::move(outcome)));
        if (!outcomes[side].back().unit) failed[side].insert(outcomes[side].back().source);
      }
    }
    IndexedRevisions indexed{.folders = folders_};
    for (const std::size_t side : {kOld, kNew}) {
      CodeBase& codeBase = indexed.codeBases.emplace_back(emptyCodeBase(side));
      std::ranges::stable_sort(outcomes[side], {}, &IndexedFile::source);
      std::set<std::pair<std::string, Hash>> seen;
      for (IndexedFile& outcome : outcomes[side]) {
        if (!seen.emplace(outcome.source, outcome.unit ? outcome.unit->digest : 0).second) continue;
        const bool failsInOther = failed[1 - side].contains(outcome.source);
        if (!outcome.unit && (!failsInOther || mayReadEditedFile(side, outcome.source))) {
          codeBase.failures.push_back({outcome.source, outcome.error});
        } else if (outcome.unit && !failsInOther && !failed[side].contains(outcome.source)) {
          indexed.flags[outcome.unit->digest] = std::move(outcome.flags);
          codeBase.units.push_back(std::move(*outcome.unit));
        }
      }
    }
    return indexed;
  }

private:
  TreeMove move(const fs::path& from, const fs::path& to) const { return {from, to, workspace_}; }

  CodeBase emptyCodeBase(std::size_t side) const {
    if (settings_.codeBaseName.empty()) return {kSideNames[side], home_};
    // The old side takes the name of the code base whose tests were recorded, and so gets their calls. No
    // name that a user gives has a colon.
    return {settings_.codeBaseName + (side == kOld ? "" : ":new"),
            move(settings_.root, home_).path(settings_.codeBaseRoot)};
  }

  bool isEdited(const fs::path& file, const fs::path& root) const {
    return std::ranges::binary_search(edited_, file.lexically_relative(root), {}, &EditedFile::path);
  }

  std::vector<IndexedFile> compile(std::size_t side) {
    const TreeMove toSide = move(settings_.root, folders_[side]);
    std::vector<IndexedFile> outcomes;
    for (const auto& [paths, flags, directory] : settings_.loose) {
      std::vector<fs::path> present;
      for (const fs::path& path : paths) {
        if (fs::exists(toSide.path(path))) present.push_back(toSide.path(path));
      }
      const LooseOptions options{toSide.flags(flags, directory), toSide.existingPath(resolved(directory)),
                                 workspace_ / "stand-ins"};
      std::ranges::move(indexLooseSources(indexers_[side], present, options).outcomes,
                        std::back_inserter(outcomes));
    }
    std::ranges::move(indexers_[side].index(listedCompilations(side)), std::back_inserter(outcomes));
    compileUnlistedSources(side, outcomes);
    addUnusedTemplates(indexers_[side], outcomes);
    return outcomes;
  }

  std::vector<Compilation> listedCompilations(std::size_t side) const {
    const TreeMove toSide = move(settings_.root, folders_[side]);
    std::vector<Compilation> compilations;
    for (const Compilation& listed : settings_.compilations) {
      const fs::path source = resolved(listed.source.parent_path()) / listed.source.filename();
      // Other sources that a revision lacks are those that the build generates.
      if (!fs::exists(toSide.path(source)) && (isEdited(source, settings_.root) || !isGenerated(source)))
        continue;
      compilations.push_back(toSide.compilation(listed));
    }
    return compilations;
  }

  // Whether the build made a source that neither revision holds. Generated files in the checkout's own
  // folders do not count, because both exported revisions have links to them.
  bool isGenerated(const fs::path& source) const {
    return fs::exists(source) && (!host::isWithin(source, settings_.root) ||
                                  source.native().find("/CMakeFiles/") != std::string::npos);
  }

  // The build knows only one revision's files. An edited source that it does not list gets the flags of the
  // nearest source in the same language.
  void compileUnlistedSources(std::size_t side, std::vector<IndexedFile>& outcomes) {
    std::set<std::string> known;
    for (const IndexedFile& outcome : outcomes) {
      known.insert(outcome.source);
      for (const FileRead& file : outcome.filesRead) known.insert(fs::path(file.path).lexically_normal());
    }
    std::vector<Compilation> compilations;
    std::vector<fs::path> withoutModel;
    for (const EditedFile& file : edited_) {
      const fs::path source = folders_[side] / file.path;
      const std::optional<Language> language = languageOfSource(source);
      if (!language || !isCodeFile(source) || !fs::exists(source) || known.contains(resolved(source)))
        continue;
      const auto likeness = [&](const IndexedFile& other) {
        return std::pair(other.unit && languageOfSource(other.source) == language,
                         sharedDepth(other.source, source));
      };
      const auto nearest = std::ranges::max_element(outcomes, {}, likeness);
      if (nearest != outcomes.end() && likeness(*nearest).first) {
        compilations.emplace_back(nearest->compilation).source = source;
      } else {
        withoutModel.push_back(source);
      }
    }
    std::ranges::move(indexers_[side].index(compilations), std::back_inserter(outcomes));
    const LooseOptions guessing{{}, folders_[side], workspace_ / "stand-ins"};
    std::ranges::move(indexLooseSources(indexers_[side], withoutModel, guessing).outcomes,
                      std::back_inserter(outcomes));
  }

  std::optional<IndexedFile> fromNewSide(const Compilation& compilation) {
    std::optional<IndexedFile> outcome =
        indexers_[kNew].cached(move(folders_[kOld], folders_[kNew]).compilation(compilation));
    if (!outcome) return std::nullopt;
    *outcome = move(folders_[kNew], folders_[kOld]).outcome(std::move(*outcome));
    const auto isSame = [&](const FileRead& file) {
      return indexers_[kOld].digestOf(file.path) == file.digest;
    };
    if (!std::ranges::all_of(outcome->filesRead, isSame)) return std::nullopt;
    const std::vector<Words> dialects = outcome->compilation.dialects;
    outcome->compilation = compilation;
    outcome->compilation.dialects = dialects;
    return outcome;
  }

  // A generated file may include a source of the checkout by its absolute path, as in a unity build. The
  // result would then be of the wrong revision, and hide the edit.
  void rejectFilesOfOtherRevisions(std::size_t side, IndexedFile& outcome) {
    if (folders_[side] == settings_.root) return;
    const TreeMove toSide = move(settings_.root, folders_[side]);
    for (const FileRead& file : outcome.filesRead) {
      const auto [real, isNew] = realPaths_.try_emplace(file.path);
      if (isNew) real->second = resolved(file.path);
      if (!real->second.native().starts_with(settings_.root.native())) continue;
      const fs::path own = toSide.existingPath(real->second);
      if (own == real->second || indexers_[side].digestOf(own) == file.digest) continue;
      outcome.unit.reset();
      outcome.error = fmt::format(
          "it includes {} from outside this revision; use a build without unity "
          "files or precompiled headers",
          real->second.lexically_relative(settings_.root).string());
      return;
    }
  }

  // Clang may stop before it has read all the headers of a file that fails, so this follows its #include
  // lines.
  bool mayReadEditedFile(std::size_t side, const fs::path& sourceAtHome) {
    if (isEdited(sourceAtHome, home_)) return true;
    if (!finders_[side]) {
      finders_[side].emplace();
      const CodeFiles found = findCodeFiles(folders_[side]);
      for (const auto* files : {&found.own, &found.others}) {
        for (const fs::path& file : *files) finders_[side]->offer(file);
      }
    }
    return std::ranges::any_of(finders_[side]->find(move(home_, folders_[side]).path(sourceAtHome)).headers,
                               [&](const std::string& header) { return isEdited(header, folders_[side]); });
  }

  fs::path workspace_;
  std::array<fs::path, 2> folders_;
  fs::path home_;
  BuildSettings settings_;
  std::vector<EditedFile> edited_;  // sorted
  std::array<SourceIndexer, 2> indexers_;
  std::array<std::optional<IncludeFinder>, 2> finders_;
  std::map<std::string, fs::path> realPaths_;
};

}  // namespace

IndexedRevisions indexRevisions(store::Workspace& workspace, const RevisionPair& revisions,
                                const GivenFlags& given, unsigned jobs) {
  std::vector<fs::path> roots{revisions.home()};
  for (const Revision& revision : revisions.sides) {
    if (!revision.isInGit()) roots.push_back(revision.folder);
  }
  BuildSettings settings = findBuildSettings(workspace, given, roots);

  const fs::path exports = resolved(workspace.folder()) / "revisions";
  fs::create_directories(exports);
  // Two runs in one workspace would export to the same folders, so the second waits.
  const host::FolderLock lock(exports);
  const std::array<fs::path, 2> folders = foldersOf(revisions, exports);
  std::vector<EditedFile> edited = findEditedFiles(folders, resolved(workspace.folder()));
  if (edited.empty()) return {.folders = folders};
  return RevisionIndexer(workspace, folders, revisions.home(), std::move(settings), std::move(edited), jobs)
      .index();
}

}  // namespace saber::instrument
