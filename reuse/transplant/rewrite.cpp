#include "reuse/transplant/rewrite.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/qualified_names.h"
#include "core/reason.h"
#include "core/text.h"
#include "reuse/source/name_words.h"

namespace saber::reuse {
namespace {

// Rewrites one declaration.
class Rewriter {
public:
  Rewriter(const UserTestFile& original, const Translation& translation)
      : original_(original), tokens_(original.tokens), translation_(translation) {}

  std::vector<const CallRewrite*> rewrites;  // the ones that were applied

  void rewriteUses(const Declaration& declaration) {
    // Go from the last use to the first, so that a call's arguments are rewritten before they are moved.
    const std::span<const Use> uses = original_.usesIn(declaration);
    for (auto use = uses.rbegin(); use != uses.rend(); ++use) {
      const std::size_t at = original_.tokenAt(use->offset);
      const auto function = original_.functionOf(*use);
      const auto rewrite = function ? translation_.rewrites.find(*function) : translation_.rewrites.end();
      const bool isOfDonorClass = translation_.isOfClasses && qualifierOf(use->name) == translation_.donor;
      const bool isWrittenHere = tokens_[at] == lastPart(use->name);
      if (use->kind == UseKind::Type && translation_.isOfClasses && use->name == translation_.donor &&
          isWrittenHere) {
        replaceName(at, translation_.target);
      } else if (use->kind == UseKind::Constructor && isOfDonorClass) {
        renames_.push_back({use->offset, use->offset + 1});
        if (rewrite != translation_.rewrites.end())
          moveArguments(endOfName(at), *rewrites.emplace_back(&rewrite->second));
      } else if (rewrite != translation_.rewrites.end() &&
                 (isWrittenHere || use->name.find("operator") != std::string::npos)) {
        rewrites.push_back(&rewrite->second);
        renames_.push_back({use->offset, use->offset + 1});
        if (!isWrittenHere) continue;
        if (const auto& direct = rewrite->second.direct; direct && canCall(at, *direct)) {
          moveArguments(at, {.callee = direct->callee, .arguments = direct->arguments});
          replaceName(at, direct->callee);
          continue;
        }
        moveArguments(at, rewrite->second);
        use->kind == UseKind::Method
            ? void(edits_.push_back({tokens_[at].offset, tokens_[at].end(), rewrite->second.callee}))
            : replaceName(at, rewrite->second.callee);
      } else if (rewrite != translation_.rewrites.end()) {
        throw Unsupported(fmt::format("it calls {} from inside a macro", use->name));
      } else if (isOfDonorClass && use->kind == UseKind::Method && !lastPart(use->name).starts_with('~')) {
        throw Unsupported(fmt::format("{} has nothing to stand for {}", translation_.target, use->name));
      }
    }
  }

  void replaceToken(const Token& token, const std::string& text) {
    edits_.push_back({token.offset, token.end(), text});
  }

  void renameWord(const Declaration& declaration, std::string_view word, const std::string& text) {
    for (std::size_t at = original_.tokenAt(declaration.begin); at < original_.tokenAt(declaration.end);
         ++at) {
      if (tokens_[at] == word) replaceToken(tokens_[at], text);
    }
  }

  Piece finish(const Declaration& declaration) const {
    return original_.pieceOf(declaration, edits_, renames_);
  }

private:
  std::size_t endOfName(std::size_t at) const {
    while (at + 2 < tokens_.size() && tokens_[at + 1] == "::") at += 2;
    return at;
  }

  // Replaces the name that ends at token `last`, including its qualifier.
  void replaceName(std::size_t last, const std::string& name) {
    std::size_t first = last;
    while (first > 0 && tokens_[first - 1] == "::")
      first -=
          first > 1 && tokens_[first - 2].isWord() && tokens_[first - 2].end() == tokens_[first - 1].offset
              ? 2
              : 1;
    edits_.push_back(renames_.emplace_back(Edit{tokens_[first].offset, tokens_[last].end(), name}));
  }

  // The last token of the call whose name ends at `name`.
  std::size_t endOfCall(std::size_t name) const {
    return name + 1 < tokens_.size() && isOneOf(tokens_[name + 1], {"(", "{"}) ? closerOf(tokens_, name + 1)
                                                                               : name;
  }

  std::vector<Tokens> argumentsAfter(std::size_t name) const {
    const std::size_t close = endOfCall(name);
    return close == name ? std::vector<Tokens>() : splitAtCommas(tokens_.subspan(name + 2, close - name - 2));
  }

  bool canCall(std::size_t name, const DirectCall& call) const {
    const std::vector<Tokens> given = argumentsAfter(name);
    return given.size() == call.arguments.size() &&
           std::ranges::all_of(call.literals, [&](std::size_t index) {
             return std::ranges::all_of(given[index],
                                        [](const Token& token) { return token.kind == TokenKind::String; });
           });
  }

  void moveArguments(std::size_t name, const CallRewrite& rewrite) {
    const std::size_t close = endOfCall(name);
    const std::vector<Tokens> given = argumentsAfter(name);
    ArgumentOrder order = rewrite.arguments;
    // Trailing arguments that the old call left to their defaults are left out of the new call too.
    while (!order.empty() && order.back() >= given.size()) order.pop_back();
    bool isSame = order.size() == given.size();
    std::vector<std::string> arguments;
    for (const auto& from : order) {
      isSame &= from == arguments.size();
      const bool isGiven = from && *from < given.size() && !given[*from].empty();
      arguments.push_back(isGiven ? edited(original_.outline.source, given[*from].front().offset,
                                           given[*from].back().end(), edits_)
                                  : "{}");
    }
    if (isSame) return;
    // `Stack stack();` would declare a function.
    const bool needsList = !arguments.empty() || tokens_[name] == lastPart(translation_.donor) ||
                           !rewrite.callee.ends_with(lastPart(translation_.target)) ||
                           !translation_.isOfClasses;
    edits_.push_back(
        {tokens_[name].end(), tokens_[close].end(), needsList ? "(" + join(arguments, ", ") + ")" : "{}"});
  }

  const UserTestFile& original_;
  Tokens tokens_;
  const Translation& translation_;
  std::vector<Edit> edits_;
  std::vector<Edit> renames_;  // the places of the donor's names, whose headers the copy does not need
};

// "QueueTest" becomes "StackTest".
std::string suiteFor(const std::string& old, bool isFixture, const Translation& translation) {
  const std::string donor = camelCase(lastPart(translation.donor));
  std::string target = camelCase(lastPart(translation.target));
  if (target == donor)
    target =
        camelCase(translation.target == translation.donor ? "transplanted " + target : translation.target);
  if (const std::size_t at = old.find(donor); at != std::string::npos)
    return std::string(old).replace(at, donor.size(), target);
  return isFixture ? target + old : target + "Test";
}

}  // namespace

std::string addRewritten(TestFile& file, const UserTestFile& original, const Declaration& test,
                         const Translation& translation, const TestableApi& interface) {
  // A test of Catch2 or doctest has a title in the place of a suite and a name.
  const bool hasTitle = test.head.starts_with("TEST_CASE");
  const bool isFixture = test.head != "TEST" && test.head != "TEST_CASE";
  const std::size_t macro = original.tokenAt(test.begin);
  const std::string oldSuite(hasTitle && !isFixture ? "" : original.tokens[macro + 2].text);
  const std::string suite = suiteFor(oldSuite, isFixture, translation);
  const std::string name =
      file.freshName(suite, hasTitle ? camelCase(test.name) : test.name.substr(oldSuite.size() + 1));

  TestFile extended = file;
  const auto add = [&](Piece piece) {
    const auto isSame = [&](const Piece& other) {
      return other.text == piece.text && other.namespaces == piece.namespaces;
    };
    if (std::ranges::none_of(extended.pieces, isSame)) extended.pieces.push_back(std::move(piece));
  };
  std::vector<const Declaration*> parts = original.supportOf(test);
  parts.push_back(&test);
  bool callsTarget = false;
  for (const Declaration* part : parts) {
    Rewriter rewriter(original, translation);
    rewriter.rewriteUses(*part);
    if (isFixture) rewriter.renameWord(*part, oldSuite, suite);
    if (part == &test && hasTitle) {
      rewriter.replaceToken(original.tokens[macro + (isFixture ? 4 : 2)], '"' + name + '"');
    } else if (part == &test) {
      if (!isFixture) rewriter.replaceToken(original.tokens[macro + 2], suite);
      rewriter.replaceToken(original.tokens[macro + 4], name.substr(suite.size() + 1));
    }
    Piece piece = rewriter.finish(*part);
    if (isFixture && piece.key == oldSuite) piece.key = suite;
    if (part == &test) piece.test = name;
    if (translation.isOfClasses) interface.provide(extended, piece, {}, {&translation.target, 1});
    for (const CallRewrite* rewrite : rewriter.rewrites) {
      callsTarget = true;
      Piece adapter{.text = rewrite->adapter, .key = rewrite->callee, .namespaces = {""}};
      if (adapter.text.find("std::copy") != std::string::npos)
        adapter.systemHeaders.emplace_back("algorithm");
      if (rewrite->adapter.empty() || rewrite->direct)
        interface.provide(extended, piece, rewrite->functions, rewrite->names);
      if (rewrite->adapter.empty()) continue;
      interface.provide(extended, adapter, rewrite->functions, rewrite->names);
      add(std::move(adapter));
    }
    add(std::move(piece));
  }
  if (!callsTarget) throw Unsupported(fmt::format("it calls {} only from another file", translation.donor));
  file = std::move(extended);
  return name;
}

}  // namespace saber::reuse
