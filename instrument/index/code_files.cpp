#include "instrument/index/code_files.h"

#include "instrument/index/flags/arguments.h"
#include "instrument/index/paths.h"

namespace saber::instrument {
namespace {

namespace fs = std::filesystem;

bool isHidden(const fs::path& path) {
  return path.filename().string().starts_with('.');
}

// A build folder holds a build system's output, such as CMakeCache.txt, without the project's own build
// script beside it.
bool isBuildFolder(const fs::path& folder) {
  const auto has = [&](const char* name) {
    std::error_code ignored;
    return fs::exists(folder / name, ignored);
  };
  return (has("CMakeCache.txt") && !has("CMakeLists.txt")) || has("meson-info") ||
         (has("config.status") && !has("configure"));
}

}  // namespace

// Preprocessed files do not count: they are left over from a build, and .i is also SWIG's extension.
bool isCodeFile(const fs::path& file) {
  const bool isSource = languageOfSource(file) && file.extension() != ".i" && file.extension() != ".ii";
  return !isHidden(file) && (isSource || isHeader(file));
}

CodeFiles findCodeFiles(const fs::path& folder) {
  CodeFiles found;
  std::string buildFolder;  // the last one that the walk entered, with a slash at its end
  const auto isInBuildFolder = [&](const fs::path& path) {
    return !buildFolder.empty() && path.native().starts_with(buildFolder);
  };
  const auto enters = [&](const fs::path& inner) {
    if (isHidden(inner) || inner.filename() == "CMakeFiles" || inner.filename() == "meson-private")
      return false;
    if (!isInBuildFolder(inner) && isBuildFolder(inner)) buildFolder = inner / "";
    return true;
  };
  found.unreadableFolders = walk(folder, enters, [&](const fs::path& file) {
    if (file.filename() == ".gitignore") found.gitIgnore.push_back(file);
    (isCodeFile(file) && !isInBuildFolder(file) ? found.own : found.others).push_back(file);
  });
  return found;
}

}  // namespace saber::instrument
