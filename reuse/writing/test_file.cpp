#include "reuse/writing/test_file.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "core/tokens.h"

namespace saber::reuse {
namespace {

namespace fs = std::filesystem;

// A piece that contains the first text needs the second as a header.
constexpr std::pair<std::string_view, std::string_view> kStandardHeaders[] = {
    {"std::array", "array"},
    {"std::isnan", "cmath"},
    {"INT64_MIN", "cstdint"},
    {"int8_t", "cstdint"},
    {"int16_t", "cstdint"},
    {"int32_t", "cstdint"},
    {"int64_t", "cstdint"},
    {"size_t", "cstddef"},
    {"std::free", "cstdlib"},
    {"std::strlen", "cstring"},
    {"std::strcpy", "cstring"},
    {"std::deque", "deque"},
    {"std::numeric_limits", "limits"},
    {"std::list", "list"},
    {"std::map", "map"},
    {"std::multimap", "map"},
    {"std::unique_ptr", "memory"},
    {"std::copy_n", "algorithm"},
    {"std::optional", "optional"},
    {"std::nullopt", "optional"},
    {"std::set", "set"},
    {"std::multiset", "set"},
    {"stringstream", "sstream"},
    {"_error)", "stdexcept"},
    {"std::invalid_argument", "stdexcept"},
    {"std::out_of_range", "stdexcept"},
    {"std::string", "string"},
    {"std::string_view", "string_view"},
    {"std::tuple", "tuple"},
    {"std::unordered_map", "unordered_map"},
    {"std::unordered_set", "unordered_set"},
    {"std::pair", "utility"},
    {"std::move", "utility"},
    {"std::vector", "vector"},
};

bool isWithin(const fs::path& path, const fs::path& folder) {
  const fs::path relative = path.lexically_relative(folder);
  return !relative.empty() && *relative.begin() != "..";
}

void addOnce(std::vector<std::string>& words, const std::string& word) {
  if (std::ranges::count(words, word) == 0) words.push_back(word);
}

std::vector<const Piece*> neededPieces(const TestFile& file) {
  std::set<const Piece*> needed;
  std::set<std::string, std::less<>> words;
  for (bool grew = true; std::exchange(grew, false);) {
    for (const Piece& piece : file.pieces) {
      if ((!piece.key.empty() && !words.contains(piece.key)) || !needed.insert(&piece).second) continue;
      words.merge(wordsUsedIn(piece.text));
      grew = true;
    }
  }
  return {needed.begin(), needed.end()};
}

class Renderer {
public:
  Renderer(const TestFile& file, Sources& sources) : file_(file), sources_(sources) {}

  RenderedFile run() {
    result_.pieces = neededPieces(file_);
    result_.pieceAt.push_back(nullptr);
    addFlags();
    add(file_.heading + "\n\n#include <gtest/gtest.h>");
    addSystemHeaders();
    addOwnHeaders();
    for (const Piece* piece : result_.pieces) {
      moveTo(piece->namespaces);
      add("");
      add(piece->text, piece);
    }
    moveTo({});
    return std::move(result_);
  }

private:
  void add(const std::string& lines, const Piece* piece = nullptr) {
    result_.text += lines + '\n';
    result_.pieceAt.insert(result_.pieceAt.end(), std::ranges::count(lines, '\n') + 1, piece);
  }

  void addFlags() {
    std::string standard = "17";  // generated code needs at least C++17
    for (const Piece* piece : result_.pieces) {
      for (const Header& header : piece->headers) {
        for (const std::string& flag : sources_.flagsOf(header.unit)) {
          if (!flag.starts_with("-std=") && !flag.starts_with("-x")) addOnce(result_.flags, flag);
          if (const std::size_t at = flag.find("++2"); flag.starts_with("-std=") && at != std::string::npos)
            standard = std::max(standard, flag.substr(at + 2));
        }
      }
    }
    result_.flags.insert(result_.flags.begin(), "-std=gnu++" + standard);
  }

  void addSystemHeaders() {
    std::set<std::string> headers;
    for (const Piece* piece : result_.pieces) {
      headers.insert(piece->systemHeaders.begin(), piece->systemHeaders.end());
      for (const auto& [usage, header] : kStandardHeaders) {
        if (piece->text.find(usage) != std::string::npos) headers.emplace(header);
      }
    }
    headers.erase("gtest/gtest.h");
    if (!headers.empty()) add("");
    for (const std::string& header : headers) add(fmt::format("#include <{}>", header));
  }

  // The path to write in the `#include`: relative to one of the unit's include folders if possible.
  std::string spell(const Header& header) {
    const fs::path path = header.path;
    std::string shortest;
    for (const fs::path& folder : sources_.includeFolders(header.unit)) {
      const std::string relative = path.lexically_relative(folder);
      if (isWithin(path, folder) && (shortest.empty() || relative.size() < shortest.size()))
        shortest = relative;
    }
    if (!shortest.empty()) return shortest;
    const fs::path root = sources_.program.codeBase(header.unit).root;
    std::error_code ignored;
    const fs::path here = fs::weakly_canonical(fs::absolute(file_.path), ignored).parent_path();
    const fs::path folder = isWithin(here, root) && fs::exists(here) ? here
                            : isWithin(path, root)                   ? root
                                                                     : path.parent_path();

    if (folder != here) addOnce(result_.flags, "-I" + folder.string());
    return path.lexically_relative(folder);
  }

  void addOwnHeaders() {
    std::vector<Header> headers;
    for (const Piece* piece : result_.pieces) {
      for (const Header& header : piece->headers) {
        if (std::ranges::count(headers, header) == 0) headers.push_back(header);
      }
    }
    if (!headers.empty()) add("");
    for (const Header& header : headers) {
      const std::string& source = sources_.outline(header.path).source;
      const bool needsLinkage = sources_.isC(header.unit) &&
                                source.find("__cplusplus") == std::string::npos &&
                                source.find("BEGIN_DECLS") == std::string::npos;
      if (needsLinkage) add("extern \"C\" {");
      result_.headerLines.emplace_back(result_.pieceAt.size(), header.path);
      add(fmt::format("#include \"{}\"", spell(header)));
      if (needsLinkage) add("}");
    }
  }

  void moveTo(const std::vector<std::string>& namespaces) {
    const std::size_t shared = std::ranges::mismatch(open_, namespaces).in1 - open_.begin();
    if (open_ != namespaces) add("");
    for (; open_.size() > shared; open_.pop_back())
      add(open_.back().empty() ? "}  // namespace" : "}  // namespace " + open_.back());
    for (const std::string& name : std::span(namespaces).subspan(shared))
      add(name.empty() ? "namespace {" : "namespace " + name + " {");
    open_ = namespaces;
  }

  const TestFile& file_;
  Sources& sources_;
  RenderedFile result_;
  std::vector<std::string> open_;
};

}  // namespace

std::vector<std::string> TestFile::tests() const {
  std::vector<std::string> names;
  for (const Piece& piece : pieces) {
    if (!piece.test.empty()) names.push_back(piece.test);
  }
  return names;
}

void TestFile::remove(const std::string& test) {
  std::erase_if(pieces, [&](const Piece& piece) { return piece.test == test; });
}

std::string TestFile::freshName(const std::string& suite, const std::string& name) const {
  std::string full = suite + "." + name;
  for (int number = 2; std::ranges::count(pieces, full, &Piece::test) > 0; ++number)
    full = fmt::format("{}.{}{}", suite, name, number);
  return full;
}

RenderedFile render(const TestFile& file, Sources& sources) {
  return Renderer(file, sources).run();
}

std::string forComment(std::string_view text) {
  std::string plain;
  for (const char c : text) {
    const bool isBlank = c <= ' ' || c == '\x7f';
    if (!isBlank || (!plain.empty() && plain.back() != ' ')) plain += isBlank ? ' ' : c;
  }
  // A final backslash would join the next line to the comment.
  return plain.substr(0, plain.find_last_not_of("\\ ") + 1);
}

}  // namespace saber::reuse
