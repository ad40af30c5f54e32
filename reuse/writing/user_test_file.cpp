#include "reuse/writing/user_test_file.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/reason.h"

namespace saber::reuse {

UserTestFile::UserTestFile(Sources& sources, const std::string& path, UnitId unit)
    : outline(sources.outline(path)),
      tokens(tokenise(outline.source)),
      sources_(sources),
      unit_(unit),
      syntax_(sources.parse(Question::Uses, path, unit)) {
  if (!syntax_.error.empty())
    throw Unsupported(fmt::format("{} no longer compiles; index it again: {}", path, syntax_.error));
  for (const Inclusion& include : outline.includes) {
    const std::optional<std::string> own = sources.find(include, path, unit);
    if (own && !frameworkOfHeader(include.name)) {
      ownHeaders_.push_back({*own, unit});
    } else if ((!include.isQuoted && !own) || include.name.starts_with("gmock/")) {
      systemHeaders_.push_back(include.name);
    }
  }
}

std::size_t UserTestFile::tokenAt(std::size_t offset) const {
  return std::ranges::lower_bound(tokens, offset, {}, &Token::offset) - tokens.begin();
}

std::span<const Use> UserTestFile::usesIn(const Declaration& declaration) const {
  const auto at = [&](std::size_t offset) {
    return std::ranges::lower_bound(syntax_.uses, offset, {}, &Use::offset);
  };
  return {at(declaration.begin), at(declaration.end)};
}

std::optional<FunctionId> UserTestFile::functionOf(const Use& use) const {
  if (use.symbol.empty()) return std::nullopt;
  const Program& program = sources_.program;
  Program::Target target = program.resolve(unit_, use.symbol);
  // A constructor has two symbols. The code is usually in C2 (for a base object), and C1 is an alias.
  if (const std::size_t variant = use.symbol.find("C1E"); target.index() == 0 && variant != std::string::npos)
    target = program.resolve(unit_, std::string(use.symbol).replace(variant, 2, "C2"));
  const auto* at = std::get_if<Definition>(&target);
  return at ? std::optional(program.functionAt(*at)) : std::nullopt;
}

std::vector<const Declaration*> UserTestFile::supportOf(const Declaration& test) const {
  std::vector<const Declaration*> support = outline.contextOf(test);
  for (const Declaration& declaration : outline.declarations) {
    if (declaration.kind == DeclarationKind::Using && !declaration.isMember && declaration.end <= test.begin)
      support.push_back(&declaration);
  }
  std::ranges::sort(support);
  return support;
}

std::string UserTestFile::outerHeaderOf(const std::string& header) const {
  std::vector<std::pair<std::string, const Header*>> reached;
  for (const Header& outer : ownHeaders_) reached.emplace_back(outer.path, &outer);
  for (std::size_t next = 0; next < reached.size(); ++next) {
    const auto [path, outer] = reached[next];
    if (path == header) return outer->path;
    for (const Inclusion& include : sources_.outline(path).includes) {
      const std::optional<std::string> inner = sources_.find(include, path, unit_);
      if (inner && std::ranges::none_of(reached, [&](const auto& known) { return known.first == *inner; }))
        reached.emplace_back(*inner, outer);
    }
  }
  return header;
}

Piece UserTestFile::pieceOf(const Declaration& declaration, const std::vector<Edit>& edits,
                            const std::vector<Edit>& renames) const {
  Piece piece{.text = edited(outline.source, declaration.begin, declaration.end, edits),
              .key = declaration.key,
              .namespaces = declaration.namespaces,
              .systemHeaders = systemHeaders_};
  std::erase(piece.text, '\r');
  for (const Use& use : usesIn(declaration)) {
    const auto replaces = [&](const Edit& edit) { return edit.begin <= use.offset && use.offset < edit.end; };
    if (std::ranges::any_of(renames, replaces) || use.name.starts_with("testing") ||
        frameworkOfHeader(use.header))
      continue;
    const auto function = functionOf(use);
    // If a C unit defines the function, its header is a C header and may need `extern "C"`.
    const UnitId unit = function && sources_.isC(sources_.program.home(*function).unit)
                            ? sources_.program.home(*function).unit
                            : unit_;
    if (!use.header.empty()) piece.headers.push_back({outerHeaderOf(use.header), unit});
    if (function) piece.functions.push_back(*function);
  }
  // Macros are not in the syntax tree, so their headers are found by name.
  const auto words = wordsUsedIn(piece.text);
  for (const Header& header : ownHeaders_) {
    const Outline& included = sources_.outline(header.path);
    const auto isUsedMacro = [&](const Declaration& other) {
      return words.contains(other.name) &&
             included.textOf(other).find("#define " + other.name) != std::string_view::npos;
    };
    if (std::ranges::any_of(included.declarations, isUsedMacro)) piece.headers.push_back(header);
  }
  return piece;
}

}  // namespace saber::reuse
