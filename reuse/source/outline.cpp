#include "reuse/source/outline.h"

#include <algorithm>
#include <optional>
#include <utility>

#include "core/error.h"
#include "core/lines.h"
#include "host/files.h"
#include "reuse/source/signature.h"

namespace saber::reuse {
namespace {

constexpr unsigned kDeepestScope = 64;

Tokens withoutTemplateHead(Tokens head) {
  if (head.empty() || head[0] != "template") return head;
  int depth = 0;
  for (std::size_t at = 1; at < head.size(); ++at) {
    depth += (head[at] == "<") - (head[at] == ">");
    if (depth == 0) return head.subspan(at + 1);
  }
  return {};
}

// The name in `class EXPORT Name final : Base`. Empty for an unnamed class, and nothing if `head` is not a
// class.
std::optional<std::string> classNameIn(Tokens head) {
  const auto isKeyword = [](const Token& token) { return isOneOf(token, {"class", "struct", "union"}); };
  head = head.first(std::ranges::find(head, ":", &Token::text) - head.begin());
  if (!head.empty() && head.back() == "final") head = head.first(head.size() - 1);
  if (std::ranges::none_of(head, isKeyword) || std::ranges::count(head, "enum", &Token::text) > 0)
    return std::nullopt;
  if (isKeyword(head.back())) return "";
  if (!head.back().isWord() || isOneOf(head.back(), {"const", "noexcept", "override"})) return std::nullopt;
  return qualifiedNameEndingAt(head, head.size() - 1);
}

// The last word before any initialiser or array bounds. For a function pointer, the name in `(*name)`.
std::string variableNameIn(Tokens head) {
  std::string name;
  for (std::size_t at = 0; at < head.size() && !isOneOf(head[at], {"=", "[", ":", "{"}); ++at) {
    if (head[at].isWord() && !isOneOf(head[at], {"typedef", "enum"})) name = head[at].text;
    if (head[at] == "(" && at + 2 < head.size() && head[at + 1] == "*") return std::string(head[at + 2].text);
    if (head[at] == "(") at = closerOf(head, at);
  }
  return name;
}

class Outliner {
public:
  explicit Outliner(Outline& outline) : outline_(outline), source_(outline.source) {
    for (const Token& token : tokenise(source_))
      (token.kind == TokenKind::Directive ? directives_ : tokens_).push_back(token);
  }

  void run() {
    for (const Token& directive : directives_) readDirective(directive);
    // Continues after an unmatched `}`, which can occur when both branches of an `#if` close the same block.
    for (; at_ < tokens_.size(); ++at_) readScope({}, 0);
    std::ranges::sort(outline_.declarations, {}, &Declaration::end);
  }

private:
  struct Scope {
    std::string prefix;
    std::vector<std::string> namespaces;
    bool isClass = false;
  };

  void readDirective(const Token& directive) {
    const std::vector<Token> words = tokenise(directive.text.substr(1));
    if (words.size() > 1 && words[0] == "define")
      add({.name = std::string(words[1].text)}, {}, directive, directive);
    if (auto inclusion = inclusionIn(directive)) outline_.includes.push_back(std::move(*inclusion));
  }

  // Reads declarations up to the scope's closing brace.
  void readScope(const Scope& scope, unsigned depth) {
    while (at_ < tokens_.size() && tokens_[at_] != "}") {
      const std::size_t first = at_;
      while (at_ < tokens_.size() && !isOneOf(tokens_[at_], {";", "{", "}"}) && !isAccessLabel()) {
        at_ = (tokens_[at_].opens() ? closerOf(tokens_, at_) : at_) + 1;
      }
      if (at_ == tokens_.size() || tokens_[at_] == "}") return;
      if (isAccessLabel()) {
        at_ += 2;
        continue;
      }
      const Tokens head = withoutTemplateHead(Tokens(tokens_).subspan(first, at_ - first));
      if (tokens_[at_] == "{") {
        readBlock(head, scope, first, depth);
      } else if (!head.empty()) {
        declare(head, scope, first);
      }
      at_ = std::min(at_ + 1, tokens_.size());
    }
  }

  bool isAccessLabel() const {
    return isOneOf(tokens_[at_], {"public", "protected", "private"}) && at_ + 1 < tokens_.size() &&
           tokens_[at_ + 1] == ":";
  }

  void enter(const Scope& inner, unsigned depth) {
    if (depth == kDeepestScope) return void(at_ = closerOf(tokens_, at_));
    ++at_;
    readScope(inner, depth + 1);
    at_ = std::min(at_, tokens_.size() - 1);
  }

  void readBlock(Tokens head, const Scope& scope, std::size_t first, unsigned depth) {
    if (const auto keyword = std::ranges::find(head, "namespace", &Token::text); keyword != head.end()) {
      const std::string name(textOf({keyword + 1, head.end()}));
      Scope inner = scope;
      inner.namespaces.push_back(name);
      if (!name.empty()) inner.prefix += name + "::";
      return enter(inner, depth);
    }
    if (!head.empty() && head.back().kind == TokenKind::String) return enter(scope, depth);  // extern "C"

    const std::optional<std::string> className = classNameIn(head);
    if (!className) {
      at_ = closerOf(tokens_, at_);
      // Those braces may have belonged to a constructor's member initialiser. Skip to the end of the body.
      while (at_ + 1 < tokens_.size() && isOneOf(tokens_[at_ + 1], {",", "{"})) {
        while (at_ + 1 < tokens_.size() && !isOneOf(tokens_[++at_], {"{", ";"})) continue;
        at_ = closerOf(tokens_, at_);
      }
      if (isOneOf(head.empty() ? Token{} : head[0], {"typedef", "enum"})) addTrailingName(scope, first);
      if (at_ + 1 < tokens_.size() && tokens_[at_ + 1] == ";") ++at_;
      if (!head.empty()) declare(head, scope, first);
      return;
    }
    enter({scope.prefix + (className->empty() ? "" : *className + "::"), scope.namespaces, true}, depth);
    addTrailingName(scope, first);
    if (at_ + 1 < tokens_.size() && tokens_[at_ + 1] == ";") ++at_;
    if (!className->empty())
      add({.kind = DeclarationKind::Class, .name = *className}, scope, tokens_[first], tokens_[at_]);
  }

  // Adds the name that follows a closing brace, as in `typedef struct { ... } Name;`.
  void addTrailingName(const Scope& scope, std::size_t first) {
    if (at_ + 2 >= tokens_.size() || !tokens_[at_ + 1].isWord() || !isOneOf(tokens_[at_ + 2], {";", ","}))
      return;
    const std::string name(tokens_[at_ + 1].text);
    while (at_ + 1 < tokens_.size() && tokens_[at_] != ";") ++at_;
    add({.name = name}, scope, tokens_[first], tokens_[at_]);
  }

  void declare(Tokens head, const Scope& scope, std::size_t first) {
    Declaration declaration;
    if (head[0] == "friend") return;
    if (head[0] == "using" && std::ranges::count(head, "=", &Token::text) == 0) {
      declaration.kind = DeclarationKind::Using;
    } else if (const auto test = testIn(head)) {
      declaration = *test;
    } else if (const auto open = parameterListIn(head); open && head[0] != "typedef") {
      declaration = {.kind = DeclarationKind::Function,
                     .name = functionNameBefore(head, *open),
                     .head = std::string(textOf(head))};
    } else {
      declaration.name = variableNameIn(head);
      if (declaration.name.empty()) return;
    }
    add(std::move(declaration), scope, tokens_[first], tokens_[at_]);
  }

  static std::optional<Declaration> testIn(Tokens head) {
    if (head.size() < 4 || head[1] != "(") return std::nullopt;
    Declaration test{.kind = DeclarationKind::Test, .head = std::string(head[0].text)};
    if (isOneOf(head[0], {"TEST", "TEST_F", "TEST_P", "TYPED_TEST", "GTEST_TEST"}) && head.size() == 6) {
      test.name = std::string(head[2].text) + "." + std::string(head[4].text);
      return test;
    }
    const auto title = std::ranges::find(head, TokenKind::String, &Token::kind);
    if (!isOneOf(head[0], {"TEST_CASE", "TEST_CASE_METHOD", "TEST_CASE_FIXTURE", "SCENARIO"}) ||
        title == head.end())
      return std::nullopt;
    test.name = title->text.substr(1, title->text.size() - 2);
    return test;
  }

  void add(Declaration declaration, const Scope& scope, const Token& first, const Token& last) {
    if (declaration.kind != DeclarationKind::Test) {
      declaration.key = declaration.name.substr(0, declaration.name.find("::"));
      declaration.name = scope.prefix + declaration.name;
    }
    declaration.namespaces = scope.namespaces;
    declaration.isMember = scope.isClass;
    declaration.line = lineAt(first.offset);
    declaration.begin = withCommentAbove(first.offset);
    declaration.end = withCommentAfter(last.end());
    outline_.declarations.push_back(std::move(declaration));
  }

  // Counts from the previous offset, so that a long file is not scanned again for each declaration.
  std::uint32_t lineAt(std::size_t offset) {
    for (; counted_ < offset; ++counted_) line_ += source_[counted_] == '\n';
    while (counted_ > offset) line_ -= source_[--counted_] == '\n';
    return line_;
  }

  std::size_t startOfLine(std::size_t offset) const {
    return offset == 0 ? 0 : source_.rfind('\n', offset - 1) + 1;
  }

  std::size_t withCommentAbove(std::size_t offset) const {
    std::size_t begin = startOfLine(offset);
    if (!trimmed(source_.substr(begin, offset - begin)).empty()) return offset;
    while (begin > 0) {
      std::size_t above = startOfLine(begin - 1);
      const std::string_view line = trimmed(source_.substr(above, begin - above));
      if (!line.starts_with("//")) {
        const std::size_t open =
            line.ends_with("*/") ? source_.rfind("/*", begin - 1) : std::string_view::npos;
        if (open == std::string_view::npos) break;
        above = startOfLine(open);
        if (!trimmed(source_.substr(above, open - above)).empty()) break;
      }
      begin = above;
    }
    return begin;
  }

  std::size_t withCommentAfter(std::size_t offset) const {
    const std::string_view rest = lineOf(source_.substr(offset), 1);
    return trimmed(rest).starts_with("//") ? offset + rest.size() : offset;
  }

  Outline& outline_;
  std::string_view source_;
  std::vector<Token> tokens_;
  std::vector<Token> directives_;
  std::size_t at_ = 0;
  std::size_t counted_ = 0;
  std::uint32_t line_ = 1;
};

}  // namespace

const Declaration* Outline::test(std::string_view name) const {
  // Searches backwards, because a definition comes after its prototypes.
  const auto found =
      std::find_if(declarations.rbegin(), declarations.rend(), [&](const Declaration& declaration) {
        return declaration.name == name &&
               (declaration.kind == DeclarationKind::Test || declaration.kind == DeclarationKind::Function);
      });
  return found == declarations.rend() ? nullptr : &*found;
}

std::vector<const Declaration*> Outline::contextOf(const Declaration& test) const {
  auto words = wordsUsedIn(textOf(test));
  std::vector<const Declaration*> context;
  for (bool grew = true; std::exchange(grew, false);) {
    for (const Declaration& other : declarations) {
      const auto isSame = [&](const Declaration* known) { return known->begin == other.begin; };
      if (other.key.empty() || other.isMember || other.name == test.name || !words.contains(other.key) ||
          std::ranges::any_of(context, isSame))
        continue;
      context.push_back(&other);
      words.merge(wordsUsedIn(textOf(other)));
      grew = true;
    }
  }
  std::ranges::sort(context);
  return context;
}

Outline outlineOf(std::string source) {
  Outline outline{std::move(source)};
  Outliner(outline).run();
  return outline;
}

std::string sourceOfFile(const std::string& path) {
  try {
    return host::readFile(path);
  } catch (const InputError&) {
    return {};
  }
}

}  // namespace saber::reuse
