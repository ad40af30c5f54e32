#include "reuse/patches/patch_writer.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/lines.h"
#include "core/qualified_names.h"
#include "reuse/patches/body.h"
#include "reuse/patches/linkage.h"

namespace saber::reuse {
namespace {

namespace fs = std::filesystem;
using Cause = PatchRejection::Cause;
using instrument::Language;

// The tokens of a function's body, with its braces. Empty if the definition is not written out at its line.
Tokens bodyOf(const Function& function, std::string_view source, Tokens tokens) {
  const std::vector<std::string_view> lines = splitLines(source);
  if (function.line == 0 || function.line > lines.size()) return {};
  const std::size_t begin = lines[function.line - 1].data() - source.data();
  const std::size_t end = begin + lines[function.line - 1].size();
  const std::string_view name = lastPart(function.name);
  const bool isOperator = name.starts_with("operator");
  for (std::size_t at = 0; at + 1 < tokens.size() && tokens[at].offset < end; ++at) {
    if (tokens[at].offset < begin ||
        !(isOperator ? tokens[at] == "operator" : tokens[at] == name && tokens[at + 1] == "("))
      continue;
    while (at < tokens.size() && tokens[at] != "{")
      at = tokens[at].opens() ? closerOf(tokens, at) + 1 : at + 1;
    return at < tokens.size() ? tokens.subspan(at, closerOf(tokens, at) + 1 - at) : Tokens();
  }
  return {};
}

std::size_t startOfLine(std::string_view source, std::size_t offset) {
  return source.substr(0, offset).rfind('\n') + 1;
}

std::string indentAt(std::string_view source, std::size_t offset) {
  const std::string_view line = source.substr(startOfLine(source, offset));
  return std::string(line.substr(0, line.find_first_not_of(" \t")));
}

class PatchWriter {
public:
  PatchWriter(Sources& sources, const similarity::Clone& clone)
      : sources_(sources),
        program_(sources.program),
        clone_(clone),
        subject_(program_.function(clone.subject)),
        candidate_(program_.function(clone.candidate)),
        unit_(program_.home(clone.subject).unit),
        outline_(sources.outline(subject_.file)),
        tokens_(tokenise(outline_.source)),
        newline_(outline_.source.find("\r\n") == std::string::npos ? "\n" : "\r\n"),
        patch_{clone.subject, clone.candidate, subject_.file} {}

  std::variant<Patch, PatchRejection> write() && {
    const Tokens old = bodyOf(subject_, outline_.source, tokens_);
    if (old.size() < 2) return PatchRejection{Cause::InMacro};
    if (std::ranges::count(old, TokenKind::Directive, &Token::kind) > 0)
      return PatchRejection{Cause::HasDirectives};
    const bool isC = sources_.isC(unit_);
    if (isC && !isCandidateC()) return PatchRejection{Cause::OtherLanguage};
    if (const auto cause = whyNotLinkable(program_, clone_.subject, clone_.candidate))
      return PatchRejection{*cause};
    bodyOffset_ = old.front().offset;
    if (!declareCandidate()) return PatchRejection{Cause::NotVisible};
    const std::optional<Body> body = bodyCalling(program_, clone_, isC ? Language::C : Language::Cxx);
    if (!body) return PatchRejection{Cause::CannotConvert};
    patch_.call = body->call;
    replace(old, *body);
    return std::move(patch_);
  }

private:
  bool isCandidateC() const { return sources_.isC(program_.home(clone_.candidate).unit); }

  // Keeps the braces where they are, and the indentation of the old body.
  void replace(Tokens old, const Body& body) {
    const std::string_view source = outline_.source;
    const bool isOneLine = startOfLine(source, old.front().offset) == startOfLine(source, old.back().offset);
    const std::string before = isOneLine ? " " : newline_ + indentAt(source, old[1].offset);
    std::string text;
    for (const std::string& statement : body.statements) text += before + statement;
    text += isOneLine ? " " : newline_ + indentAt(source, old.back().offset);
    for (const auto& [use, header] : {std::pair("strlen(", "string.h"),

                                      {"std::vector<", "vector"},
                                      {"std::string(", "string"}}) {
      if (text.find(use) != std::string::npos &&
          std::ranges::count(outline_.includes, header, &Inclusion::name) == 0)
        addInclude(fmt::format("#include <{}>", header));
    }
    patch_.edits.push_back({old.front().end(), old.back().offset, text});
  }

  // Puts it after the last include that is under the same conditions as the function.
  void addInclude(const std::string& lines) {
    std::vector<std::size_t> lastByDepth(1, std::string::npos);
    for (const Token& token : tokens_) {
      if (token.offset > bodyOffset_) break;
      if (token.kind != TokenKind::Directive) continue;
      const std::vector<Token> words = tokenise(token.text.substr(1));
      if (words.empty()) continue;
      if (words[0].text.starts_with("if")) lastByDepth.push_back(lastByDepth.back());
      if (words[0] == "endif" && lastByDepth.size() > 1) lastByDepth.pop_back();
      if (words[0] == "include") lastByDepth.back() = outline_.source.find('\n', token.end() - 1) + 1;
    }
    if (const std::size_t at = lastByDepth.back(); at != std::string::npos)
      return patch_.edits.push_back({at, at, lines + newline_});
    const Token& first =
        *std::ranges::find_if(tokens_, [](const Token& token) { return token.kind != TokenKind::Directive; });
    const auto declaration = std::ranges::find_if(outline_.declarations, [&](const Declaration& each) {
      return each.begin <= first.offset && first.offset < each.end;
    });
    const std::size_t at = declaration == outline_.declarations.end() ? first.offset : declaration->begin;
    patch_.edits.push_back({at, at, lines + newline_ + newline_});
  }

  // The shortest path by which the subject's file finds the header.
  std::string includeFor(const std::string& header) const {
    std::string best = fs::path(header).lexically_relative(fs::path(subject_.file).parent_path());
    for (const fs::path& folder : sources_.includeFolders(unit_)) {
      const std::string path = fs::path(header).lexically_relative(folder);
      if (!path.starts_with("..") && (best.starts_with("..") || path.size() < best.size())) best = path;
    }
    const std::string line = fmt::format("#include \"{}\"", best);
    const bool lacksLinkage = isCandidateC() && !sources_.isC(unit_) &&
                              !wordsUsedIn(sources_.outline(header).source).contains("__cplusplus");
    return lacksLinkage ? "extern \"C\" {" + newline_ + line + newline_ + '}' : line;
  }

  // For a function that is defined further down in the same file.
  bool declareAbove(const Declaration& definition) {
    const auto own = std::ranges::find_if(outline_.declarations, [&](const Declaration& each) {
      return each.kind == DeclarationKind::Function && each.begin <= bodyOffset_ && bodyOffset_ < each.end;
    });
    if (own == outline_.declarations.end() || own->namespaces != definition.namespaces) return false;
    patch_.edits.push_back({own->begin, own->begin, definition.head + ';' + newline_ + newline_});
    return true;
  }

  // Returns false if the subject's file cannot get a declaration.
  bool declareCandidate() {
    const bool isInSameFile = candidate_.file == subject_.file;
    if (isInSameFile && (candidate_.line <= subject_.line || candidate_.kind != FunctionKind::Free))
      return true;
    const std::vector<std::string>& included = sources_.headersOf(unit_);
    const std::vector<std::string>& itsHeaders = sources_.headersOf(program_.home(clone_.candidate).unit);
    const Declaration* definition = nullptr;
    std::string header = instrument::isHeader(candidate_.file) && !isInSameFile ? candidate_.file : "";
    for (const auto& [file, declaration] :
         sources_.functionsDeclared(withoutTemplateArguments(candidate_.name))) {
      if (file == subject_.file && declaration->begin < bodyOffset_) return true;
      if (file == subject_.file) definition = declaration;
      if (header.empty() && file != subject_.file && std::ranges::count(itsHeaders, file) > 0) header = file;
    }
    const bool isIncluded =
        subject_.file == program_.unit(unit_).source && std::ranges::count(included, header) > 0;
    if (isIncluded) return true;
    if (definition != nullptr) return declareAbove(*definition);
    if (!header.empty()) addInclude(includeFor(header));
    return !header.empty();
  }

  Sources& sources_;
  const Program& program_;
  const similarity::Clone& clone_;
  const Function& subject_;
  const Function& candidate_;
  UnitId unit_;
  const Outline& outline_;
  std::vector<Token> tokens_;
  std::string newline_;
  std::size_t bodyOffset_ = 0;
  Patch patch_;
};

}  // namespace

std::variant<Patch, PatchRejection> writePatch(Sources& sources, const similarity::TextOf& indexedText,
                                               const similarity::Clone& clone) {
  const Function& subject = sources.program.function(clone.subject);
  if (clone.through) return PatchRejection{Cause::NotRunTogether};
  if (subject.kind > FunctionKind::StaticMethod || withoutTemplateArguments(subject.name) != subject.name)
    return PatchRejection{Cause::NoBodyOfItsOwn};
  if (splitLines(indexedText(sources.program.codeBase(clone.subject), subject.file)) !=
      splitLines(sources.outline(subject.file).source))
    return PatchRejection{Cause::EditedSinceIndexed};
  return PatchWriter(sources, clone).write();
}

}  // namespace saber::reuse
