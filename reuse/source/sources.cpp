#include "reuse/source/sources.h"

#include <algorithm>
#include <set>

#include "instrument/index/flags/arguments.h"
#include "reuse/source/signature.h"
#include "reuse/source/tokens.h"

namespace saber::reuse {
namespace {

namespace fs = std::filesystem;

bool saysDeprecated(const Declaration& declaration) {
  return std::ranges::any_of(tokenise(declaration.head), [](const Token& token) {
    return isOneOf(token, {"deprecated", "__deprecated__"}) ||
           (token.isWord() && token.text.find("DEPRECATED") != std::string_view::npos);
  });
}

}  // namespace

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

std::optional<std::string> Sources::find(const Include& include, const std::string& includer,
                                         UnitId unit) const {
  std::vector<fs::path> folders = includeFolders(unit);
  if (!include.isAngled) folders.insert(folders.begin(), fs::path(includer).parent_path());
  for (const fs::path& folder : folders) {
    std::error_code ignored;
    if (!fs::is_regular_file(folder / include.path, ignored)) continue;
    std::string path = fs::canonical(folder / include.path, ignored);
    return path.starts_with("/usr/include/") ? std::nullopt : std::optional(std::move(path));
  }
  return std::nullopt;
}

// Those that the source includes itself come first.
const std::vector<std::string>& Sources::headersOf(UnitId unit) {
  const auto [entry, isNew] = headers_.try_emplace(unit);
  if (!isNew) return entry->second;
  std::vector<std::string> files{program.unit(unit).source};
  for (std::size_t next = 0; next < files.size(); ++next) {
    for (const Include& include : outline(files[next]).includes) {
      const auto path = find(include, files[next], unit);
      if (path && std::ranges::count(files, *path) == 0) files.push_back(*path);
    }
  }
  std::erase_if(files, [](const std::string& file) { return !instrument::isHeader(file); });
  return entry->second = std::move(files);
}

const Sources::Names& Sources::namesIn(const std::string& header) {
  const auto [entry, isNew] = names_.try_emplace(header);
  if (isNew) {
    for (const Declaration& declaration : outline(header).declarations) {
      Name& name = entry->second[declaration.name];
      name.isAccessible |= declaration.isAccessible;
      name.isDeprecated &= saysDeprecated(declaration);
      name.hasBody |= outline(header).textOf(declaration).find('}') != std::string_view::npos;
    }
  }
  return entry->second;
}

std::optional<Header> Sources::headerDeclaring(UnitId unit, std::string_view name) {
  if (isHidden(unit, name)) return std::nullopt;
  const std::string plain = withoutTemplateArguments(name);
  for (const std::string& header : headersOf(unit)) {
    if (namesIn(header).contains(plain)) return Header{header, unit};
  }
  return std::nullopt;
}

std::optional<Header> Sources::headerDefining(UnitId unit, std::string_view name) {
  if (isHidden(unit, name)) return std::nullopt;
  const std::string plain = withoutTemplateArguments(name);
  for (const std::string& header : headersOf(unit)) {
    const auto found = namesIn(header).find(plain);
    if (found != namesIn(header).end() && found->second.hasBody) return Header{header, unit};
  }
  return std::nullopt;
}

bool Sources::isDeprecated(const Header& header, std::string_view name) {
  const auto found = namesIn(header.path).find(withoutTemplateArguments(name));
  return found != namesIn(header.path).end() && found->second.isDeprecated;
}

bool Sources::isHidden(UnitId unit, std::string_view name) {
  const std::string plain = withoutTemplateArguments(name);
  for (std::string_view part = plain; !part.empty(); part = qualifierOf(part)) {
    bool isDeclared = false;
    bool isAccessible = false;
    for (const std::string& header : headersOf(unit)) {
      const auto found = namesIn(header).find(part);
      if (found == namesIn(header).end()) continue;
      isDeclared = true;
      isAccessible |= found->second.isAccessible;
    }
    if (isDeclared && !isAccessible) return true;
  }
  return false;
}

std::vector<std::pair<std::string, const Declaration*>> Sources::functionsDeclared(std::string_view name) {
  std::set<std::string> files;
  for (std::size_t index = 0; index < program.unitCount(); ++index) {
    const auto unit = static_cast<UnitId>(index);
    files.insert(program.unit(unit).source);
    files.insert(headersOf(unit).begin(), headersOf(unit).end());
  }
  // The header of a function that is not written yet may be included by nothing.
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
