#include "reuse/source/sources.h"

#include <algorithm>
#include <set>

#include "core/wire.h"
#include "host/installation.h"
#include "host/process.h"
#include "instrument/index/flags/arguments.h"

namespace saber::reuse {

namespace fs = std::filesystem;

const Outline& Sources::outline(const std::string& path) {
  const auto [entry, isNew] = outlines_.try_emplace(path);
  if (isNew) entry->second = outlineOf(sourceOfFile(path));
  return entry->second;
}

std::vector<std::string> Sources::flagsOf(UnitId unit) const {
  const auto found = flags_.find(program.unit(unit).digest);
  return found == flags_.end() ? std::vector<std::string>() : found->second;
}

bool Sources::isC(UnitId unit) const {
  auto language = instrument::languageOfSource(program.unit(unit).source);
  for (const std::string& flag : flagsOf(unit)) {
    if (flag.starts_with("-x")) language = instrument::languageNamed(flag.substr(2));
  }
  return language == instrument::Language::C;
}

std::vector<fs::path> Sources::includeFolders(UnitId unit) const {
  std::vector<fs::path> folders;
  for (const std::string& flag : flagsOf(unit)) {
    const bool isSearch = flag.starts_with("-I") || (flag.starts_with("-i") && !flag.starts_with("-include"));
    std::error_code ignored;
    if (isSearch) folders.push_back(fs::weakly_canonical(flag.substr(flag.find('/')), ignored));
  }
  return folders;
}

std::optional<std::string> Sources::find(const Inclusion& include, const std::string& includer,
                                         UnitId unit) const {
  std::vector<fs::path> folders = includeFolders(unit);
  if (include.isQuoted) folders.insert(folders.begin(), fs::path(includer).parent_path());
  for (const fs::path& folder : folders) {
    std::error_code ignored;
    if (!fs::is_regular_file(folder / include.name, ignored)) continue;
    std::string path = fs::canonical(folder / include.name, ignored);
    return path.starts_with("/usr/include/") ? std::nullopt : std::optional(std::move(path));
  }
  return std::nullopt;
}

const std::vector<std::string>& Sources::headersOf(UnitId unit) {
  const auto [entry, isNew] = headers_.try_emplace(unit);
  if (!isNew) return entry->second;
  std::vector<std::string> files{program.unit(unit).source};
  for (std::size_t next = 0; next < files.size(); ++next) {
    for (const Inclusion& include : outline(files[next]).includes) {
      const auto path = find(include, files[next], unit);
      if (path && std::ranges::count(files, *path) == 0) files.push_back(*path);
    }
  }
  std::erase_if(files, [](const std::string& file) { return !instrument::isHeader(file); });
  return entry->second = std::move(files);
}

Syntax Sources::parse(Question question, const std::string& path, UnitId unit) const {
  host::Command command{{host::installedPart("saber-syntax"), std::string(1, static_cast<char>(question)),
                         path, isC(unit) ? "-xc" : "-xc++", "-Wno-everything"}};
  instrument::append(command.arguments, flagsOf(unit));
  const host::Finished finished = host::run(command);
  return finished.succeeded() ? wire::decode<Syntax>(finished.output) : Syntax{"clang crashes on it"};
}

std::vector<std::pair<std::string, const Declaration*>> Sources::functionsDeclared(std::string_view name) {
  std::set<std::string> files;
  for (std::size_t index = 0; index < program.unitCount(); ++index) {
    const auto unit = static_cast<UnitId>(index);
    files.insert(program.unit(unit).source);
    files.insert(headersOf(unit).begin(), headersOf(unit).end());
  }
  // A function that is not implemented yet may be declared in a header that no file includes.
  for (const CodeBase& codeBase : program.codeBases()) {
    std::error_code error;
    for (fs::recursive_directory_iterator
             at(codeBase.root, fs::directory_options::skip_permission_denied, error),
         end;
         !error && at != end; at.increment(error)) {
      if (at->path().filename().native().starts_with('.')) at.disable_recursion_pending();
      if (std::error_code ignored; instrument::isHeader(at->path()) && at->is_regular_file(ignored))
        files.insert(at->path());
    }
  }
  std::vector<std::pair<std::string, const Declaration*>> found;
  for (const std::string& file : files) {
    for (const Declaration& declaration : outline(file).declarations) {
      if (declaration.kind == DeclarationKind::Function &&
          ("::" + declaration.name).ends_with("::" + std::string(name)))
        found.emplace_back(file, &declaration);
    }
  }
  return found;
}

}  // namespace saber::reuse
