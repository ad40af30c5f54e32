#include "instrument/revisions/revision.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/error.h"
#include "instrument/index/paths.h"

namespace saber::instrument {
namespace {

namespace fs = std::filesystem;

bool isFolder(const std::string& operand) {
  std::error_code ignored;
  return fs::is_directory(operand, ignored);
}

class Resolver {
public:
  RevisionPair resolve(std::span<const std::string> operands) {
    std::array<Revision, 2> sides;
    if (operands.size() == 1 && !isFolder(operands[0]) && isRange(operands[0])) {
      sides = range(operands[0]);
    } else {
      sides[0] = operands.empty() ? inGit("HEAD") : named(operands[0]);
      sides[1] = operands.size() < 2 ? workingTree() : named(operands[1]);
    }
    const bool usesGit = std::ranges::any_of(sides, &Revision::isInGit);
    return {std::move(sides), usesGit ? repository_ : std::nullopt};
  }

private:
  static bool isRange(const std::string& operand) {
    return operand.find("..") != std::string::npos && !operand.starts_with("../");
  }

  const GitRepository& repository() const {
    if (repository_) return *repository_;
    throw InputError(
        "this folder is in no Git checkout; run `saber diff` in one, or give two folders: `saber diff OLD "
        "NEW`");
  }

  Revision inGit(const std::string& name) const { return {name, repository().treeOf(name), {}}; }

  Revision workingTree() const {
    return {"the working tree", {}, repository_ ? repository_->root() : resolved(".")};
  }

  // As in Git, a branch goes before a folder of the same name, which `./NAME` selects.
  Revision named(const std::string& operand) const {
    if (isFolder(operand) && !(repository_ && repository_->findTree(operand)))
      return {operand, {}, resolved(operand)};
    if (!repository_)
      throw InputError(
          fmt::format("'{}' is no folder, and this is no Git checkout; check the path", operand));
    return inGit(operand);
  }

  // `main...` ends at the working tree, so that it covers all that a branch would bring.
  std::array<Revision, 2> range(const std::string& operand) const {
    const std::size_t dots = operand.find("..");
    const bool startsAtBase = operand.compare(dots, 3, "...") == 0;
    const std::string start = dots == 0 ? "HEAD" : operand.substr(0, dots);
    const std::string end = operand.substr(dots + (startsAtBase ? 3 : 2));
    Revision older = inGit(startsAtBase ? repository().mergeBase(start, end.empty() ? "HEAD" : end) : start);
    if (startsAtBase) older.label = "the merge base with " + start;
    return {std::move(older), end.empty() ? workingTree() : inGit(end)};
  }

  std::optional<GitRepository> repository_ = GitRepository::around(fs::current_path());
};

}  // namespace

RevisionPair resolveRevisions(std::span<const std::string> operands) {
  return Resolver().resolve(operands);
}

}  // namespace saber::instrument
