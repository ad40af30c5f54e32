#include "instrument/revisions/edited_files.h"

#include <algorithm>
#include <set>

#include "instrument/index/code_files.h"
#include "instrument/index/paths.h"
#include "store/sources.h"

namespace saber::instrument {
namespace {

namespace fs = std::filesystem;

bool haveSameContents(const fs::path& one, const fs::path& other) {
  std::error_code ignored;
  if (fs::equivalent(one, other, ignored)) return true;
  return fs::file_size(one, ignored) == fs::file_size(other, ignored) &&
         store::presentSource(one) == store::presentSource(other);
}

// The names of the files that the sources may include. A macro can give the name, so this takes whatever
// stands before a closing quote or `>`.
std::set<std::string> namesMentionedIn(const std::vector<fs::path>& sources) {
  std::set<std::string> names;
  for (const fs::path& source : sources) {
    const std::string text = store::presentSource(source).value_or("");
    for (std::size_t end = 0; (end = text.find_first_of("\">", end + 1)) != std::string::npos;) {
      const std::size_t start = text.find_last_of("\"<>/\n", end - 1) + 1;
      names.insert(text.substr(start, end - start));
    }
  }
  return names;
}

}  // namespace

std::vector<EditedFile> findEditedFiles(const std::array<fs::path, 2>& folders, const fs::path& workspace) {
  std::set<fs::path> paths;
  const auto enters = [&](const fs::path& inner) {
    return inner.filename() != ".git" && inner != workspace && inner != folders[1];
  };
  walk(folders[0], enters, [&](const fs::path& file) { paths.insert(file.lexically_relative(folders[0])); });
  const std::vector<fs::path> sources = findCodeFiles(folders[1]).own;
  for (const fs::path& file : sources) paths.insert(file.lexically_relative(folders[1]));

  std::vector<EditedFile> edited;
  std::optional<std::set<std::string>> mentioned;
  for (const fs::path& path : paths) {
    if (haveSameContents(folders[0] / path, folders[1] / path)) continue;
    if (!isCodeFile(path)) {
      if (!mentioned) mentioned = namesMentionedIn(sources);
      if (!mentioned->contains(path.filename())) continue;
    }
    const auto holdsIt = [&](const fs::path& folder) {
      std::error_code ignored;
      return fs::exists(folder / path, ignored);
    };
    edited.push_back({path, std::ranges::all_of(folders, holdsIt)});
  }
  return edited;
}

}  // namespace saber::instrument
