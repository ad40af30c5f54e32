#include "instrument/revisions/tree_move.h"

#include <algorithm>

#include "host/paths.h"
#include "instrument/index/paths.h"

namespace saber::instrument {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kPathOptions[] = {"-I",         "-isystem", "-iquote",
                                             "-idirafter", "-include", "-imacros"};

bool isThere(const fs::path& path) {
  std::error_code ignored;
  return fs::exists(path, ignored);
}

}  // namespace

fs::path TreeMove::path(const fs::path& original) const {
  const fs::path normal = original.lexically_normal();
  // Either copy may lie inside the other, and so may the workspace.
  const auto isInInner = [&](const fs::path& folder) {
    return host::isWithin(normal, folder) && !host::isWithin(from_, folder);
  };
  if (!host::isWithin(normal, from_) || isInInner(to_) || isInInner(workspace_)) return original;
  return normal == from_ ? to_ : to_ / normal.lexically_relative(from_);
}

fs::path TreeMove::existingPath(const fs::path& original) const {
  const fs::path moved = path(original);
  return isThere(moved) ? moved : original;
}

std::vector<Argument> TreeMove::flags(std::vector<Argument> original, const fs::path& directory) const {
  for (Argument& flag : original) {
    if (std::ranges::count(kPathOptions, flag.option) == 0) continue;
    const fs::path named = directory / flag.value;
    const fs::path moved = existingPath(fs::is_directory(named) ? resolved(named) : named.lexically_normal());
    // A file that is not there is searched for in the include folders.
    if (!isThere(moved) && (flag.option == "-include" || flag.option == "-imacros")) continue;
    flag.value = moved;
    flag.words = {flag.option, flag.value};
  }
  return original;
}

Compilation TreeMove::compilation(Compilation original) const {
  original.source = existingPath(resolved(original.source.parent_path()) / original.source.filename());
  original.flags = flags(std::move(original.flags), original.directory);
  for (std::string& word : original.spareIncludeFlags) {
    if (word.starts_with('/')) word = existingPath(word);
  }
  original.directory = existingPath(resolved(original.directory));
  return original;
}

IndexedFile TreeMove::outcome(IndexedFile original) const {
  original.source = path(original.source);
  for (FileRead& file : original.filesRead) file.path = path(file.path);
  for (TemplateFunction& function : original.templates) function.file = path(function.file);
  if (original.unit) {
    original.unit->source = original.source;
    for (Function& function : original.unit->functions) function.file = path(function.file);
  }
  const std::string prefix = from_ / "";
  for (std::size_t at = 0; (at = original.error.find(prefix, at)) != std::string::npos;)
    original.error.erase(at, prefix.size());
  return original;
}

}  // namespace saber::instrument
