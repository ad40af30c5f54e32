#include "analysis/diff/pairing.h"

#include <algorithm>
#include <map>

#include "core/lines.h"
#include "core/qualified_names.h"
#include "core/tokens.h"

namespace saber::diff {
namespace {

using evidence::kSides;
using evidence::SideIndex;

// The share of token pairs that a function keeps when it is renamed and edited at once. Among namesakes, such
// as overloads, the most alike are paired however little they share.
constexpr double kLeastLikeness = 0.7;
// Shorter functions are alike by chance.
constexpr std::size_t kFewestTokens = 20;

// The hashes of all pairs of neighbouring tokens, sorted.
std::vector<Hash> tokenPairsOf(const Function& function, std::span<const std::string_view> lines) {
  std::string text;
  for (std::uint32_t line = std::max(function.line, 1U); line <= function.endLine && line <= lines.size();
       ++line)
    text.append(lines[line - 1]).push_back('\n');
  std::vector<Hash> pairs;
  Hash previous = 0;
  for (const Token& token : tokenise(text)) {
    const Hash own = token.text == lastPart(function.name) ? 0 : hashText(token.text);
    pairs.push_back(mix(std::exchange(previous, own), own));
  }
  std::ranges::sort(pairs);
  return pairs;
}

double likenessOf(const std::vector<Hash>& one, const std::vector<Hash>& other) {
  std::vector<Hash> shared;
  std::ranges::set_intersection(one, other, std::back_inserter(shared));
  return shared.empty()
             ? 0
             : 2.0 * static_cast<double>(shared.size()) / static_cast<double>(one.size() + other.size());
}

}  // namespace

SideIndex sideOf(const Program& program, FunctionId id) {
  return &program.codeBase(id) - program.codeBases().data();
}

bool isLocal(const Function& function) {
  return function.kind == FunctionKind::Lambda || function.symbol.starts_with("_ZZ");
}

Pairing::Pairing(const Program& program, const TextOfRevision& textOf)
    : program_(program), partners_(program.functions().size()) {
  const auto place = [&](FunctionId id) {
    return program.function(id).file + '\n' + program.function(id).symbol;
  };
  // A header's function may be compiled in several ways, by the macros of the files that include it.
  pairByKey([&](FunctionId id) { return place(id) + toHex(program.function(id).codeHash); }, Ties::InOrder);
  pairByKey([&](FunctionId id) { return place(id) + program.unit(program.home(id).unit).source; },
            Ties::InOrder);
  pairByKey(place, Ties::InOrder);
  pairByKey([&](FunctionId id) { return program.function(id).symbol; }, Ties::LeftUnpaired);
  pairByText(textOf);
  // Renamed functions that are too short to be recognised by their text are paired by their code.
  pairByKey(
      [&](FunctionId id) {
        const Function& function = program.function(id);
        std::string key = function.file + toHex(function.codeHash);
        for (const Parameter& parameter : function.parameters) key += program.type(id, parameter.type)->name;
        return key;
      },
      Ties::LeftUnpaired);
}

std::vector<evidence::FunctionPair> Pairing::pairs() const {
  std::vector<evidence::FunctionPair> pairs;
  for (const FunctionId id : program_.functions()) {
    if (sideOf(program_, id) == kNew && partnerOf(id)) pairs.push_back({*partnerOf(id), id});
  }
  return pairs;
}

std::array<std::vector<FunctionId>, 2> Pairing::unpaired() const {
  std::array<std::vector<FunctionId>, 2> left;
  for (const FunctionId id : program_.functions()) {
    if (!partnerOf(id) && !isLocal(program_.function(id))) left[sideOf(program_, id)].push_back(id);
  }
  return left;
}

void Pairing::join(FunctionId older, FunctionId newer) {
  partners_[indexOf(older)] = newer;
  partners_[indexOf(newer)] = older;
}

void Pairing::pairByKey(const std::function<std::string(FunctionId)>& keyOf, Ties ties) {
  std::map<std::string, std::array<std::vector<FunctionId>, 2>> byKey;
  const auto left = unpaired();
  for (const SideIndex side : kSides) {
    for (const FunctionId id : left[side]) byKey[keyOf(id)][side].push_back(id);
  }
  for (const auto& [key, sides] : byKey) {
    if (ties == Ties::LeftUnpaired && (sides[kOld].size() > 1 || sides[kNew].size() > 1)) continue;
    for (std::size_t i = 0; i < std::min(sides[kOld].size(), sides[kNew].size()); ++i)
      join(sides[kOld][i], sides[kNew][i]);
  }
}

void Pairing::pairByText(const TextOfRevision& textOf) {
  const auto left = unpaired();
  std::map<FunctionId, std::vector<Hash>> tokens;
  for (const SideIndex side : kSides) {
    std::string file;
    std::string text;
    std::vector<std::string_view> lines;
    for (const FunctionId id : left[side]) {
      const Function& function = program_.function(id);
      if (function.file != file) lines = splitLines(text = textOf(side, file = function.file));
      tokens[id] = tokenPairsOf(function, lines);
    }
  }
  std::vector<std::tuple<double, FunctionId, FunctionId>> candidates;
  for (const FunctionId older : left[kOld]) {
    for (const FunctionId newer : left[kNew]) {
      const Function& before = program_.function(older);
      const Function& after = program_.function(newer);
      const double likeness = likenessOf(tokens[older], tokens[newer]);
      const bool areNamesakes = before.name == after.name;
      // Two instances of a template have one text.
      const bool areInstances = withoutTemplateArguments(before.name) == withoutTemplateArguments(after.name);
      const bool isRenamed =
          !areInstances && likeness >= kLeastLikeness && tokens[older].size() >= kFewestTokens;
      if (areNamesakes || isRenamed)
        candidates.emplace_back(-likeness - (areNamesakes ? 1 : 0), older, newer);
    }
  }
  std::ranges::sort(candidates);
  for (const auto& [rank, older, newer] : candidates) {
    if (!partnerOf(older) && !partnerOf(newer)) join(older, newer);
  }
}

}  // namespace saber::diff
