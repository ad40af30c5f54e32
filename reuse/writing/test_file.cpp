#include "reuse/writing/test_file.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "core/text.h"
#include "core/tokens.h"
#include "instrument/index/flags/arguments.h"
#include "reuse/writing/c_translator.h"
#include "reuse/writing/test_helpers.h"
#include "reuse/writing/test_macros.h"

namespace saber::reuse {
namespace {

namespace fs = std::filesystem;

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
  Renderer(const TestFile& file, Sources& sources) : file_(file), style_(file.style), sources_(sources) {}

  RenderedFile run() {
    result_.pieces = neededPieces(file_);
    result_.pieceAt.push_back(nullptr);
    const std::vector<std::string> texts = translatePieces();
    const std::string main = style_.isC() ? cMainFor(file_.tests()) : "";
    std::ranges::copy(helpersFor(style_, join(texts, "\n")), std::back_inserter(helpers_));
    addFlags();
    add(file_.heading + "\n");
    addSystemHeaders(join(helpers_, "\n") + join(texts, "\n") + main);
    addOwnHeaders();
    for (const std::string& helper : helpers_) add("\n" + helper);
    for (std::size_t i = 0; i < texts.size(); ++i) {
      if (!style_.isC()) moveTo(result_.pieces[i]->namespaces);
      add("");
      add(texts[i], result_.pieces[i]);
    }
    moveTo({});
    if (style_.isC()) add("\n" + main);
    return std::move(result_);
  }

private:
  void add(const std::string& lines, const Piece* piece = nullptr) {
    result_.text += lines + '\n';
    result_.pieceAt.insert(result_.pieceAt.end(), std::ranges::count(lines, '\n') + 1, piece);
  }

  std::vector<std::string> translatePieces() {
    std::vector<std::string> texts;
    for (const Piece* piece : result_.pieces) texts.push_back(withMacrosOf(style_.framework, piece->text));
    if (!style_.isC()) return texts;
    CTranslator translator(sources_, result_.pieces);
    for (std::string& text : texts) text = translator.translate(text);
    helpers_ = translator.callbacks();
    return texts;
  }

  void addFlags() {
    // The drafts need at least C++17, and their translation at least C99.
    const std::string_view recent = style_.isC() ? "2" : "++2";
    std::string standard = "17";
    const auto addFlagsOf = [&](const Header& header) {
      for (const std::string& flag : sources_.flagsOf(header.unit)) {
        if (!flag.starts_with("-std=") && !flag.starts_with("-x")) addOnce(result_.flags, flag);
        const bool isOfLanguage = flag.starts_with("-std=") && sources_.isC(header.unit) == style_.isC();
        if (isOfLanguage && flag.substr(0, flag.size() - 1).ends_with(recent))
          standard = std::max(standard, flag.substr(flag.size() - 2));
      }
    };
    for (const Piece* piece : result_.pieces) std::ranges::for_each(piece->headers, addFlagsOf);
    if (style_.ownHeader) addFlagsOf(*style_.ownHeader);
    result_.flags.insert(result_.flags.begin(), (style_.isC() ? "-std=gnu" : "-std=gnu++") + standard);
    const auto language = style_.isC() ? instrument::Language::C : instrument::Language::Cxx;
    if (instrument::languageOfSource(file_.path) != language)
      result_.flags.emplace_back(style_.isC() ? "-xc" : "-xc++");
  }

  void addSystemHeaders(std::string_view code) {
    const std::string framework(traitsOf(style_.framework).header);
    const std::vector<std::string> standard = standardHeadersFor(style_, code);
    std::set<std::string> headers(standard.begin(), standard.end());
    for (const Piece* piece : result_.pieces) {
      for (const std::string& header : piece->systemHeaders) {
        const bool fits = frameworkOfHeader(header).value_or(style_.framework) == style_.framework;
        if (fits && (!style_.isC() || header.ends_with(".h"))) headers.insert(header);
      }
    }
    if (style_.isC()) {
      headers.insert(framework);
    } else {
      headers.erase(framework);
      add(style_.ownHeader ? fmt::format("#include \"{}\"", spell(*style_.ownHeader))
                           : fmt::format("#include <{}>", framework));
      if (!headers.empty()) add("");
    }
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
        if (std::ranges::count(headers, header) == 0 && header != style_.ownHeader) headers.push_back(header);
      }
    }
    if (!headers.empty()) add("");
    for (const Header& header : headers) {
      const std::string& source = sources_.outline(header.path).source;
      const bool needsLinkage = !style_.isC() && sources_.isC(header.unit) &&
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
  const TestStyle& style_;
  Sources& sources_;
  RenderedFile result_;
  std::vector<std::string> helpers_;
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
  // In C, names that differ only in their case would be one function.
  const auto isTaken = [&](const Piece& piece) {
    return style.isC() ? cFunctionOf(piece.test) == cFunctionOf(full) : piece.test == full;
  };
  for (int number = 2; std::ranges::any_of(pieces, isTaken); ++number)
    full = fmt::format("{}.{}{}", suite, name, number);
  return full;
}

RenderedFile render(const TestFile& file, Sources& sources) {
  return Renderer(file, sources).run();
}

std::string forComment(std::string_view text) {
  std::string plain;
  for (const char c : text) {
    const bool isBlank = static_cast<unsigned char>(c) <= ' ' || c == '\x7f';
    if (!isBlank || (!plain.empty() && plain.back() != ' ')) plain += isBlank ? ' ' : c;
  }
  // A final backslash would join the next line to the comment.
  return plain.substr(0, plain.find_last_not_of("\\ ") + 1);
}

}  // namespace saber::reuse
