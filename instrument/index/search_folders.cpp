#include "instrument/index/search_folders.h"

#include <map>
#include <set>

#include "host/paths.h"
#include "instrument/index/flags/portable.h"
#include "instrument/plugin/kept_module.h"

namespace saber::instrument {
namespace {

namespace fs = std::filesystem;

constexpr std::uint32_t kSystemFolder = 0;
constexpr std::uint32_t kSourceFolder = 1;

fs::path normalFolder(const fs::path& folder) {
  return (folder / "").lexically_normal().parent_path();
}

// The names by which the files may have been included, by their first parts.
std::map<std::string, std::set<std::string>> namesOf(std::span<const PortablePath> files) {
  std::map<std::string, std::set<std::string>> names;
  for (const PortablePath& file : files) {
    for (std::string_view name = file.longestName;; name.remove_prefix(name.find('/') + 1)) {
      names[std::string(name.substr(0, name.find('/')))].emplace(name);
      if (name.find('/') == std::string_view::npos) break;
    }
  }
  return names;
}

}  // namespace

SearchFolders::SearchFolders(const Compilation& compilation)
    : directory_(compilation.directory), folders_{"/usr", normalFolder(compilation.source.parent_path())} {
  flags_.push_back(compilation.source.filename());
  for (const Argument& flag : compilation.flags) addFlag(flag);
  for (const Words& dialect : compilation.dialects) append(flags_, dialect);
  for (const Argument& flag : parseArguments(compilation.spareIncludeFlags)) addFlag(flag);
}

void SearchFolders::addFlag(const Argument& flag) {
  const fs::path path = directory_ / flag.value;
  std::error_code ignored;
  if (namesIncludeFolder(flag)) {
    folders_.push_back(normalFolder(path));
    flags_.push_back(flag.option);
  } else if (flag.role == Role::ForcedInclude && fs::exists(path, ignored)) {
    folders_.push_back(normalFolder(path.parent_path()));
    append(flags_, {flag.option, path.filename()});
  } else {
    append(flags_, flag.words);
  }
}

PortablePath SearchFolders::portable(const fs::path& path) const {
  const fs::path normal = path.lexically_normal();
  if (isSystemPath(normal.native())) {
    const std::string name = normal.lexically_relative(folders_[kSystemFolder]);
    return {kSystemFolder, name, name};
  }
  std::optional<PortablePath> found;
  for (std::uint32_t folder = kSourceFolder; folder < folders_.size(); ++folder) {
    if (!host::isWithin(normal, folders_[folder])) continue;
    const std::string name = normal.lexically_relative(folders_[folder]);
    if (!found) found = {folder, name, name};
    if (name.size() < found->name.size()) found = {folder, name, found->longestName};
    if (name.size() > found->longestName.size()) found->longestName = name;
  }
  if (found) return *found;
  const std::string name = normal.lexically_relative(folders_[kSourceFolder]);
  return {kSourceFolder, name, name};
}

fs::path SearchFolders::local(const PortablePath& path) const {
  return normalFolder(folders_.at(path.folder) / path.name);
}

Hash SearchFolders::digestOfFiles(std::span<const PortablePath> files,
                                  FunctionRef<Hash(const std::string&)> digestOf) const {
  // An #include with quotes also looks beside the file that has it.
  std::vector<fs::path> searched(folders_.begin() + kSourceFolder, folders_.end());
  searched.emplace_back("/usr/local/include");
  std::set<std::pair<std::uint32_t, fs::path>> beside;
  Hash hash = 0;
  for (const PortablePath& file : files) {
    const fs::path path = local(file);
    hash = mix(hashText(file.name, mix(hash, file.folder)), digestOf(path));
    if (file.folder != kSystemFolder && beside.emplace(file.folder, fs::path(file.name).parent_path()).second)
      searched.push_back(path.parent_path());
  }
  const auto names = namesOf(files);
  for (const fs::path& folder : searched) {
    Hash found = 0;  // a sum, because a folder lists its files in any order
    std::error_code ignored;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder, ignored)) {
      const auto starting = names.find(entry.path().filename());
      if (starting == names.end()) continue;
      for (const std::string& name : starting->second) {
        if (fs::is_regular_file(folder / name, ignored)) found += hashText(name, digestOf(folder / name));
      }
    }
    hash = mix(hash, found);
  }
  return hash;
}

}  // namespace saber::instrument
