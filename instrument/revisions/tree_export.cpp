#include "instrument/revisions/tree_export.h"

#include <algorithm>

#include "core/wire.h"
#include "host/files.h"
#include "host/limits.h"
#include "instrument/index/code_files.h"
#include "instrument/index/flags/arguments.h"
#include "instrument/index/ignored_files.h"

namespace saber::instrument {
namespace {

namespace fs = std::filesystem;

// The extensions of files that may be included, besides those of headers.
constexpr std::string_view kIncludedExtensions[] = {".inc", ".inl", ".ipp", ".tcc",
                                                    ".def", ".tbl", ".gen", ".moc"};

// For each path, the id of its blob, or else the absolute path of the generated file.
using Listing = std::map<std::string, std::string>;

struct ListedFile {
  std::string path;
  std::string contents;
  SABER_SERIALIZE(path, contents)
};

Listing readListing(const fs::path& file) {
  Listing listing;
  try {
    if (!fs::exists(file)) return {};
    for (const auto& [path, contents] : wire::decode<std::vector<ListedFile>>(host::readFile(file)))
      listing.emplace(path, contents);
  } catch (const wire::Malformed&) {
    // Everything is written again.
  }
  return listing;
}

void writeListing(const fs::path& file, const Listing& listing) {
  std::vector<ListedFile> files;
  for (const auto& [path, contents] : listing) files.push_back({path, contents});
  host::writeFile(file, wire::encode(files));
}

// Git does not check a tree's names, and a path below a link could lead anywhere.
bool staysInside(const fs::path& path, const Listing& listing) {
  fs::path start;
  for (const fs::path& part : path) {
    if (part == ".." || part == "." || part == ".git" || part == "/" || listing.contains(start)) return false;
    start /= part;
  }
  return true;
}

void removeWithEmptyFolders(const fs::path& folder, const fs::path& path) {
  std::error_code error;
  for (fs::path part = path; !part.empty() && !error; part = part.parent_path())
    fs::remove(folder / part, error);
}

void link(const fs::path& target, const fs::path& path) {
  fs::create_directories(path.parent_path());
  fs::create_symlink(target, path);
}

// A pattern of .gitignore that matches only this path.
std::string patternFor(std::string_view path) {
  std::string pattern = "/";
  for (const char c : path) {
    if (std::string_view("\\*?[ ").find(c) != std::string_view::npos) pattern += '\\';
    pattern += c;
  }
  return pattern + "\n";
}

}  // namespace

std::vector<std::string> generatedFilesOf(const GitRepository& repository) {
  const std::set<std::string> tracked = repository.trackedPaths();
  const CodeFiles found = findCodeFiles(repository.root());
  IgnoredFiles ignored(repository.root());
  std::vector<std::string> generated;
  for (const auto* files : {&found.own, &found.others}) {
    for (const fs::path& file : *files) {
      if (!isCodeFile(file) && std::ranges::count(kIncludedExtensions, file.extension().native()) == 0)
        continue;
      const std::string path = file.lexically_relative(repository.root());
      if (tracked.contains(path)) continue;
      const bool isUsersNewSource = files == &found.own && !isHeader(file) && !ignored.contains(file);
      if (!isUsersNewSource) generated.push_back(path);
    }
  }
  return generated;
}

void exportTree(const GitRepository& repository, const std::string& tree,
                const std::vector<std::string>& generatedFiles, const fs::path& folder) {
  const std::map<std::string, GitFile> files = repository.filesOf(tree);
  Listing all;
  for (const auto& [path, file] : files) {
    // Git applies its patterns only to the files that it does not hold.
    if (fs::path(path).filename() != ".gitignore" && file.size <= host::kSourceLimit.bytes())
      all.emplace(path, file.blob + (file.isLink ? " link" : ""));
  }
  std::string ignoredPatterns;
  for (const std::string& path : generatedFiles) {
    if (all.emplace(path, repository.root() / path).second) ignoredPatterns += patternFor(path);
  }
  Listing wanted;
  std::ranges::copy_if(all, std::inserter(wanted, wanted.end()),
                       [&](const auto& entry) { return staysInside(entry.first, all); });

  // The listing is absent while the folder changes, so that an interrupted export starts again from nothing.
  const fs::path listingFile = folder.string() + ".list";
  Listing present = fs::is_directory(folder) ? readListing(listingFile) : Listing();
  if (present == wanted && !wanted.empty()) return;
  fs::remove(listingFile);
  if (present.empty()) fs::remove_all(folder);
  std::erase_if(present, [&](const auto& entry) {
    const auto kept = wanted.find(entry.first);
    if (kept != wanted.end() && kept->second == entry.second) return false;
    removeWithEmptyFolders(folder, entry.first);
    return true;
  });

  std::vector<GitFile> blobs;
  std::vector<fs::path> paths;
  for (const auto& [path, contents] : wanted) {
    if (present.contains(path)) continue;
    if (contents.starts_with('/')) {
      link(contents, folder / path);
    } else {
      blobs.push_back(files.at(path));
      paths.push_back(folder / path);
    }
  }
  readBlobs(blobs, [&](std::size_t index, std::string_view bytes) {
    if (blobs[index].isLink) {
      link(bytes, paths[index]);
    } else if (isCodeFile(paths[index]) || bytes.find('\0') == std::string_view::npos) {
      host::writeFile(paths[index], bytes);
    }
  });
  host::writeFile(folder / ".gitignore", ignoredPatterns);
  writeListing(listingFile, wanted);
}

}  // namespace saber::instrument
