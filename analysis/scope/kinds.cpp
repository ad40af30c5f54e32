#include "analysis/scope/kinds.h"

#include <fnmatch.h>

#include <algorithm>
#include <span>
#include <string>

namespace saber::scope {
namespace {

namespace fs = std::filesystem;

struct Convention {
  Exclusion kind;
  const char* pattern;  // with ksh's `@(a|b)` and `?(a)`
  int flags = FNM_CASEFOLD;
};

constexpr Convention kFolders[] = {
    {Exclusion::Test, "@(?(*[-_])test?(s)|unittest?(s)|testing|testsuite|testdata|fuzz|fuzzing|fuzzer?(s))"},
    {Exclusion::Generated, "@(generated|*_autogen)"},
    {Exclusion::Vendored,
     "@(vendor?(s|ed)|@(third|3rd)?([-_])party|extern?(al|als)|?(_)deps|subprojects|node_modules|vcpkg_"
     "installed)"},
};

constexpr Convention kFiles[] = {
    {Exclusion::Test,
     "@(?(unit)test?(s)[-_.]*|*[-_.]?(unit)test?(s).*|test@(util|helper)?(s).*|*_fuzz?(er).*)"},
    {Exclusion::Test, "@(*[a-z0-9]Test?(s).*|Test[A-Z]*)", 0},
    {Exclusion::Generated, "@(*.pb.*|*.pb-c.*|*[._]generated.*|*.tab.*|*.yy.*|moc_*.cpp|qrc_*.cpp)"},
};

// The word "generated" alone is not enough, since it is also used for random numbers and keys.
constexpr const char* kGeneratedNotice =
    "*@(@generated|auto?(-| )generated|automatically generated|generated automatically|machine?(-| "
    ")generated|"
    "@(file|code|scanner|parser) ?(is |was |has been )generated @(by|from|with))*";

bool fits(const char* pattern, const std::string& text, int flags = FNM_CASEFOLD) {
  return fnmatch(pattern, text.c_str(), FNM_EXTMATCH | flags) == 0;
}

std::optional<Exclusion> kindOfName(const fs::path& path, std::span<const Convention> conventions) {
  for (const Convention& convention : conventions) {
    if (fits(convention.pattern, path.filename(), convention.flags)) return convention.kind;
  }
  return std::nullopt;
}

bool isBuildFolder(const fs::path& folder) {
  const auto has = [&](const char* name) {
    std::error_code ignored;
    return fs::exists(folder / name, ignored);
  };
  return (has("CMakeCache.txt") && !has("CMakeLists.txt")) || has("meson-info");
}

}  // namespace

std::optional<Exclusion> kindOfFolder(const fs::path& folder) {
  if (const auto kind = kindOfName(folder, kFolders)) return kind;
  return isBuildFolder(folder) ? std::optional(Exclusion::Generated) : std::nullopt;
}

std::vector<Exclusion> kindsOfPath(const fs::path& file, const fs::path& top) {
  std::vector<Exclusion> kinds;
  fs::path folder = top;
  for (const fs::path& part : file.lexically_relative(top).parent_path()) {
    folder = part == ".." ? folder.parent_path() : folder / part;
    if (part == "..") continue;
    if (const auto kind = kindOfFolder(folder)) kinds.push_back(*kind);
    // Dependencies that a build has fetched lie in the build folder, but are not generated.
    if (part == "_deps") std::erase(kinds, Exclusion::Generated);
  }
  if (const auto kind = kindOfName(file, kFiles)) kinds.push_back(*kind);
  return kinds;
}

bool saysItIsGenerated(const Comments& comments) {
  // A notice comes early, and is short. These bound the work on a file that is one long comment.
  constexpr std::size_t kLinesRead = 60;
  constexpr std::size_t kLongestLine = 200;
  bool mentionsGenerating = false;
  bool forbidsEditing = false;
  for (const CommentLine& comment : std::span(comments.lines).first(std::min(comments.leading, kLinesRead))) {
    const std::string text(comment.text.substr(0, kLongestLine));
    if (fits("*do not @(edit|modify)*", text)) forbidsEditing = true;
    if (fits("*bison parser, made by*", text)) return true;
    if (!fits("*generated*", text)) continue;
    const std::string words = text.substr(text.find_first_not_of(" \t*/!#-"));
    if (fits(kGeneratedNotice, text) || fits("Generated @(by|from|with) *", words, 0)) return true;
    mentionsGenerating = true;
  }
  return mentionsGenerating && forbidsEditing;
}

}  // namespace saber::scope
