#include "similarity/source_texts.h"

#include <algorithm>
#include <cctype>
#include <map>
#include <set>

#include "core/lines.h"
#include "core/qualified_names.h"
#include "core/tokens.h"
#include "host/parallel.h"
#include "similarity/equivalence_graph.h"
#include "similarity/key_index.h"

namespace saber::similarity {
namespace {

using evidence::FunctionPair;

constexpr std::size_t kRunLength = 5;
// Token detectors commonly report copies from about 100 tokens on.
constexpr std::size_t kLongTokens = 70;
constexpr std::uint32_t kLongLines = 8;
constexpr std::uint32_t kVeryLongLines = 20;
constexpr double kLeastSimilarity = 0.84;

constexpr std::uint32_t kFewestSameLines = 5;
constexpr std::size_t kNeighbours = 8;

bool isStatementKeyword(const Token& token) {
  return isOneOf(token, {"if",      "else",  "for",      "while",  "do",    "switch",  "case",
                         "default", "break", "continue", "return", "goto",  "try",     "catch",
                         "throw",   "new",   "delete",   "true",   "false", "nullptr", "sizeof"});
}

// The tokens of one file, without comments.
class FileTokens {
public:
  explicit FileTokens(std::string_view text) {
    Lexer lexer(text);
    while (const std::optional<Token> token = lexer.nextRaw()) {
      if (token->kind != TokenKind::Comment) tokens_.push_back(*token);
    }
    for (const std::string_view line : splitLines(text))
      firstOfLine_.push_back(
          std::ranges::lower_bound(tokens_, line.data() - text.data(), {}, &Token::offset) - tokens_.begin());
    firstOfLine_.push_back(tokens_.size());
  }

  // A function's last line of code may come before its closing brace.
  Tokens of(const Function& function) const {
    const std::size_t first = startOf(function.line);
    std::size_t last = startOf(std::max(function.line, function.endLine) + 1);
    const Tokens lines = Tokens(tokens_).subspan(first, last - first);
    auto depth = std::ranges::count(lines, "{", &Token::text) - std::ranges::count(lines, "}", &Token::text);
    for (; depth > 0 && last < tokens_.size() && tokens_[last] == "}"; --depth) ++last;
    return Tokens(tokens_).subspan(first, last - first);
  }

private:
  std::size_t startOf(std::uint32_t line) const {
    return firstOfLine_[std::clamp<std::size_t>(line, 1, firstOfLine_.size()) - 1];
  }

  std::vector<Token> tokens_;
  std::vector<std::size_t> firstOfLine_;
};

// The names of fields and globals, which say what a function works on.
std::set<std::string_view> outerNamesOf(const Program& program, FunctionId id) {
  const Function& function = program.function(id);
  std::set<std::string_view> names(function.fieldsUsed.begin(), function.fieldsUsed.end());
  for (const std::string& symbol : function.references) {
    const Program::Target target = program.resolve(program.home(id).unit, symbol);
    const auto* global = std::get_if<GlobalId>(&target);
    if (global && program.global(*global).scope != GlobalScope::Function)
      names.insert(lastPart(program.global(*global).name));
  }
  return names;
}

std::vector<Hash> runsOf(std::span<const Hash> tokens) {
  std::vector<Hash> runs;
  for (std::size_t start = 0; start + kRunLength <= tokens.size(); ++start) {
    Hash& run = runs.emplace_back();
    for (const Hash token : tokens.subspan(start, kRunLength)) run = mix(run, token);
  }
  std::ranges::sort(runs);
  runs.erase(std::unique(runs.begin(), runs.end()), runs.end());
  return runs;
}

SourceText textOfFunction(Tokens tokens, const Program& program, FunctionId id) {
  const auto body = std::ranges::find(tokens, "{", &Token::text);
  if (body == tokens.end() || std::find(tokens.begin(), body, "(") == body)
    return {.isFromMacro = !tokens.empty()};
  const std::string ownName = withoutTemplateArguments(lastPart(program.function(id).name));
  const std::set<std::string_view> outerNames = outerNamesOf(program, id);
  const auto keepsName = [&](std::size_t at) {
    const Token& token = tokens[at];
    const bool isMember = at > 0 && isOneOf(tokens[at - 1], {".", "->", "::"});
    const bool isCalled = at + 1 < tokens.size() && tokens[at + 1] == "(";
    const bool isMacro = token.text.size() > 1 && std::ranges::none_of(token.text, [](unsigned char c) {
                           return std::islower(c) != 0;
                         });
    return !token.isWord() ||
           (token != ownName && (isMember || isCalled || isMacro || isStatementKeyword(token) ||
                                 outerNames.contains(token.text)));
  };
  SourceText text{.tokens = tokens.size(), .bodyTokens = static_cast<std::size_t>(tokens.end() - body)};
  std::vector<Hash> literal;
  std::vector<Hash> normalised;
  std::map<std::string_view, std::size_t> numbers;
  std::set<std::string_view> names;
  for (std::size_t at = 0; at < tokens.size(); ++at) {
    const bool isKept = keepsName(at);
    literal.push_back(hashText(tokens[at].text));
    normalised.push_back(isKept ? literal.back() : 0);
    if (at + text.bodyTokens < tokens.size()) continue;
    text.statements += tokens[at] == ";" ? 1 : 0;
    const bool isMethod = isOneOf(tokens[at - 1], {".", "->"});
    if ((isKept || isMethod || tokens[at - 1] == "::") && at + 1 < tokens.size() &&
        isOneOf(tokens[at + 1], {"(", "<"}))
      (isMethod ? text.calledMethods : text.calledFunctions).insert(literal.back());
    text.body = mix(text.body, isKept ? literal.back()
                                      : numbers.try_emplace(tokens[at].text, numbers.size()).first->second);
    if (isKept && tokens[at].isWord() && !isStatementKeyword(tokens[at]) &&
        names.insert(tokens[at].text).second)
      text.names += literal.back();
  }
  text.runs = runsOf(literal);
  text.normalisedRuns = runsOf(normalised);
  return text;
}

double sharedCount(const std::vector<Hash>& one, const std::vector<Hash>& other) {
  std::vector<Hash> shared;
  std::ranges::set_intersection(one, other, std::back_inserter(shared));
  return static_cast<double>(shared.size());
}

double jaccard(const std::vector<Hash>& one, const std::vector<Hash>& other) {
  const double shared = sharedCount(one, other);
  return shared == 0 ? 0 : shared / (static_cast<double>(one.size() + other.size()) - shared);
}

}  // namespace

std::uint32_t lineCountOf(const Function& function) {
  return std::max(function.line, function.endLine) - function.line + 1;
}

SourceTexts::SourceTexts(const Program& program, const TextOf& textOf, FunctionRef<bool(FunctionId)> isWanted,
                         unsigned jobs)
    : program_(program), texts_(program.functions().size()) {
  std::vector<std::vector<FunctionId>> files;
  for (const FunctionId id : program.functions()) {
    if (!textOf || !isWanted(id) || program.function(id).kind == FunctionKind::Lambda) continue;
    if (files.empty() || program.function(files.back()[0]).file != program.function(id).file ||
        &program.codeBase(files.back()[0]) != &program.codeBase(id))
      files.emplace_back();
    files.back().push_back(id);
  }
  host::forEach(files.size(), jobs, [&](std::size_t file, unsigned /*lane*/) {
    const std::string text = textOf(program.codeBase(files[file][0]), program.function(files[file][0]).file);
    const FileTokens tokens(text);
    for (const FunctionId id : files[file])
      texts_[indexOf(id)] = textOfFunction(tokens.of(program.function(id)), program, id);
  });
}

double SourceTexts::similarity(FunctionId one, FunctionId other) const {
  const SourceText& first = (*this)[one];
  const SourceText& second = (*this)[other];
  if (first.body != 0 && first.body == second.body) return 1;
  return std::max(literalSimilarity(one, other), jaccard(first.normalisedRuns, second.normalisedRuns));
}

double SourceTexts::literalSimilarity(FunctionId one, FunctionId other) const {
  return jaccard((*this)[one].runs, (*this)[other].runs);
}

double SourceTexts::containment(FunctionId part, FunctionId whole) const {
  const std::vector<Hash>& runs = (*this)[part].normalisedRuns;
  return runs.empty() ? 0
                      : sharedCount(runs, (*this)[whole].normalisedRuns) / static_cast<double>(runs.size());
}

bool SourceTexts::areSame(FunctionId one, FunctionId other) const {
  const Hash code = program_.function(one).codeHash;
  return (code != 0 && code == program_.function(other).codeHash) ||
         ((*this)[one].body != 0 && (*this)[one].body == (*this)[other].body);
}

bool SourceTexts::areLongCopies(FunctionId one, FunctionId other) const {
  const auto isLong = [&](FunctionId id) {
    return (*this)[id].tokens >= kLongTokens && lineCountOf(program_.function(id)) >= kLongLines;
  };
  return isLong(one) && isLong(other) && (areSame(one, other) || similarity(one, other) >= kLeastSimilarity);
}

bool SourceTexts::areEvidentCopies(FunctionId one, FunctionId other) const {
  const std::uint32_t lines =
      std::min(lineCountOf(program_.function(one)), lineCountOf(program_.function(other)));
  // Any two long lists of one macro, such as a comparison for each field, are alike once names are dropped.
  constexpr double kLeastSimilarityIfVeryLong = 0.1;
  return areLongCopies(one, other) &&
         literalSimilarity(one, other) >=
             (lines >= kVeryLongLines ? kLeastSimilarityIfVeryLong : kLeastSimilarity);
}

std::vector<FunctionPair> SourceTexts::pastedPairs(unsigned jobs) const {
  std::vector<FunctionId> indexed;
  std::vector<KeyIndex::Keys> keys;
  std::set<FunctionPair> pairs;
  std::map<Hash, FunctionId> firstWith;
  const Function* previous = nullptr;
  for (const FunctionId id : program_.functions()) {
    const Function& function = program_.function(id);
    const SourceText& text = (*this)[id];
    // The instances of a template have one text.
    const bool isRepeat = previous && previous->line == function.line && previous->file == function.file;
    if (text.bodyTokens < kFewestSameTokens || lineCountOf(function) < kFewestSameLines || isRepeat) continue;
    previous = &function;
    for (const Hash key : {text.body, function.trivial.empty() ? function.codeHash : text.body}) {
      if (const FunctionId first = firstWith.try_emplace(key, id).first->second; first != id)
        pairs.insert({first, id});
    }
    if (text.tokens < kLongTokens) continue;
    indexed.push_back(id);
    // Copies share nearly all their runs, so a sample of them is enough to bring them together.
    std::ranges::copy_if(text.normalisedRuns, std::back_inserter(keys.emplace_back()),
                         [](Hash run) { return run % 3 == 0; });
  }
  const KeyIndex index(std::move(keys));
  std::vector<std::vector<KeyIndex::Neighbour>> near(indexed.size());
  host::forEach(indexed.size(), jobs, [&](std::size_t set, unsigned /*lane*/) {
    near[set] = index.nearest(set, KeyIndex::Measure::Overlap, kNeighbours, [](std::size_t) { return true; });
    std::erase_if(near[set], [&](KeyIndex::Neighbour other) {
      return !areLongCopies(indexed[set], indexed[other.set]);
    });
  });
  for (std::size_t set = 0; set < near.size(); ++set) {
    for (const KeyIndex::Neighbour& other : near[set])
      pairs.insert(ordered(indexed[set], indexed[other.set]));
  }
  std::set<std::pair<double, FunctionPair>> ranked;
  for (const FunctionPair& pair : pairs) ranked.emplace(-similarity(pair[0], pair[1]), pair);
  std::vector<FunctionPair> pasted;
  for (const auto& [rank, pair] : ranked) pasted.push_back(pair);
  return pasted;
}

}  // namespace saber::similarity
