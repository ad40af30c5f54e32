#include "analysis/library/matching.h"

#include <algorithm>
#include <chrono>
#include <map>
#include <set>

#include "analysis/judging.h"
#include "analysis/library/signatures.h"
#include "core/qualified_names.h"
#include "similarity/folding.h"
#include "similarity/scores.h"

namespace saber::library {
namespace {

using namespace similarity;
using catalogue::Catalogue;

// How well a library function stands in for the subject, from the best to the worst.
enum class Fit : std::uint8_t { Whole, FewerInputs, Near };

std::uint64_t widestInteger(const Program& program, FunctionId id) {
  std::uint64_t widest = 0;
  for (const Parameter& parameter : program.function(id).parameters) {
    const TypeRef type = program.type(id, parameter.type);
    if (type->kind == TypeKind::Integer) widest = std::max(widest, type->size);
  }
  return widest;
}

// Whether the two agree on all the inputs that most callers pass: ASCII, not negative, not empty and not
// null. A narrower condition, such as "only digits", is also met by functions that do different jobs.
bool agreeOnUsualInputs(const evidence::Comparison& comparison) {
  const auto isUsual = [](const evidence::Clause& clause) {
    using enum evidence::InputTest::Kind;
    const auto [kind, bound] = clause.test;
    const bool isLowerBound = kind == AtLeast || kind == Above || kind == SizeAtLeast || kind == ItemsAtLeast;
    return (isLowerBound && bound <= 1) || kind == IsAscii || kind == IsNotNull || kind == IsFinite;
  };
  return comparison.agreeWhen && comparison.agreeWhen->isPrecondition &&
         std::ranges::all_of(comparison.agreeWhen->clauses, isUsual);
}

// The subject is the first of the pair.
std::optional<Fit> fitOf(const Program& program, const ComparedPair& compared) {
  const evidence::Comparison& comparison = compared.comparison;
  const auto [subject, library] = compared.pair;
  const auto signatureAt = [&](FunctionId id) {
    return signatureOf(program.unit(program.home(id).unit), program.function(id));
  };
  const bool lookAlike = distance(signatureAt(subject), signatureAt(library)) == 0;
  const bool handlesMore = comparison.sides[0].handlesMore;
  // Agreement on 32 bits says nothing about 64, and agreement on C strings nothing about counted bytes.
  const std::uint64_t libraryWidth = widestInteger(program, library);
  const bool takesMore = (libraryWidth > 0 && libraryWidth < widestInteger(program, subject)) ||
                         (signatureAt(subject).hasText && !lookAlike);
  if (handlesMore && takesMore) return std::nullopt;
  if (compared.judgement.agrees()) return handlesMore ? Fit::FewerInputs : Fit::Whole;
  // Among hundreds of library functions one often comes close by chance, so a near twin must look alike too.
  const bool isNear = lookAlike && comparison.witness && !comparison.isWitnessAssumed && comparison.whole() &&
                      nearlyAgrees(comparison) &&
                      (agreeClosely(comparison) || agreeOnUsualInputs(comparison));
  return isNear ? std::optional(Fit::Near) : std::nullopt;
}

// Whether the two would be equivalent but for a branch that no call took, such as one for other locales.
bool agreeWhereTested(const Judgement& judgement) {
  return judgement.missing && judgement.missing->kind == evidence::MissingEvidence::Kind::UntakenBranch;
}

// Whether the function's source calls the library function. Of a composition such as "std::remove with
// erase", only the first function counts.
bool calls(const SourceText& text, const catalogue::Label& label) {
  const std::string name = withoutTemplateArguments(label.name.substr(0, label.name.find_first_of(" (")));
  const bool mayBeMethod = !qualifierOf(qualifierOf(name)).empty();
  const Hash called = hashText(lastPart(name));
  return text.calledFunctions.contains(called) || (mayBeMethod && text.calledMethods.contains(called));
}

Program withCatalogues(const Program& program, std::span<const Catalogue> catalogues) {
  std::vector<CodeBase> codeBases = program.codeBases();
  for (const Catalogue& catalogue : catalogues) {
    CodeBase& added = codeBases.emplace_back(catalogue.codeBase);
    // Program links code bases of a single unit to each other. An empty second unit prevents that, so that
    // the library cannot call the user's code.
    if (added.units.size() == 1) added.units.emplace_back();
  }
  return Program(std::move(codeBases));
}

class Matcher {
public:
  Matcher(const Search& search, const Program& combined)
      : search_(search), program_(combined), driver_(combined, search.workspace, search.driver.options()) {}

  // Each subject is compared with its candidates in turn, until one of them can wholly replace it. Each
  // round takes one more candidate than the last, so that there are few rounds.
  void compare(std::vector<Proposal> open) {
    for (std::size_t count = 1; !open.empty() && !driver_.shortfall().cause; ++count) {
      std::vector<evidence::FunctionPair> pairs;
      for (auto& [subject, candidates, unavailable] : open) {
        driver_.adopt(subject, search_.driver.keyedStudyOf(subject));
        for (std::size_t i = 0; i < count && !candidates.empty(); ++i) {
          pairs.push_back({subject, adopt(candidates.front())});
          candidates.erase(candidates.begin());
        }
      }
      for (ComparedPair& compared : analysis::compareAndJudge(driver_, pairs)) {
        ++pairCount_;
        if (agreeWhereTested(compared.judgement)) likelyEqual_.insert(compared.pair[0]);
        if (const std::optional<Fit> fit = fitOf(program_, compared))
          fitting_[compared.pair[0]].push_back({*fit, adopted_.at(compared.pair[1]), std::move(compared)});
      }
      std::erase_if(open, [&](const Proposal& proposal) {
        const auto found = fitting_.find(proposal.subject);
        return proposal.candidates.empty() ||
               (found != fitting_.end() && std::ranges::count(found->second, Fit::Whole, &Fitting::fit) > 0);
      });
    }
  }

  // Drops a near twin if the subject seems to equal another library function, also one that its file may not
  // use. A rewritten `ends_with` in C++17 is correct, and must not be reported as a faulty `find`.
  void dropNearTwinsOfOtherJobs(std::span<const Proposal> proposals) {
    std::vector<evidence::FunctionPair> pairs;
    for (const Proposal& proposal : proposals) {
      if (!hasOnlyNearTwins(proposal.subject)) continue;
      for (const Candidate candidate : proposal.unavailable)
        pairs.push_back({proposal.subject, adopt(candidate)});
    }
    for (const ComparedPair& compared : analysis::compareAndJudge(driver_, pairs)) {
      ++pairCount_;
      if (compared.judgement.agrees() || agreeWhereTested(compared.judgement))
        likelyEqual_.insert(compared.pair[0]);
    }
    for (const FunctionId subject : likelyEqual_) {
      if (hasOnlyNearTwins(subject)) fitting_.erase(subject);
    }
  }

  std::vector<Match> matches(const Scoring& scoring) const {
    const SourceTexts texts(
        search_.program, search_.textOf, [&](FunctionId id) { return fitting_.contains(id); },
        driver_.jobs());
    std::vector<Match> matches;
    for (const auto& [subject, fitting] : fitting_) {
      const Fitting& best = *std::ranges::min_element(fitting, {}, [](const Fitting& one) {
        return std::pair(one.fit, one.fit == Fit::Near ? -one.compared.comparison.agreement : 0);
      });
      Population pair(program_.functions().size());
      for (const FunctionId id : best.compared.pair)
        pair.add(id, traitsOf(driver_.studyOf(id), program_.function(id).codeHash, id == subject));
      const Function& function = program_.function(subject);
      const FindingSummary summary{FindingKind::Library,
                                   {subject},
                                   function.complexity,
                                   lineCountOf(function),
                                   foldOf(subject, texts[subject])};
      matches.push_back(
          {{summary, {cloneOf(pair, subject, best.compared.partnerOf(subject), scoring)}}, best.library});
    }
    return matches;
  }

  void addCostTo(analysis::Result& result) const {
    result.stats.executions += driver_.executions();
    result.stats.pairs += pairCount_;
    result.stats.hasLostJobs |= driver_.hasLostJobs();
    const driver::Shortfall& shortfall = driver_.shortfall();
    if (shortfall.cause) result.undone = {*shortfall.cause, 0, shortfall.pairs.size()};
  }

private:
  struct Fitting {
    Fit fit{};
    Candidate library;
    ComparedPair compared;
  };

  bool hasOnlyNearTwins(FunctionId subject) const {
    const auto found = fitting_.find(subject);
    return found != fitting_.end() &&
           std::ranges::min_element(found->second, {}, &Fitting::fit)->fit == Fit::Near;
  }

  // Gives the driver the study and the code of a library function, and returns its id.
  FunctionId adopt(Candidate candidate) {
    const auto [catalogue, entry] = candidate;
    std::size_t firstUnit = 0;
    const std::size_t position = search_.program.codeBases().size() + (catalogue - search_.catalogues.data());
    for (const CodeBase& earlier : std::span(program_.codeBases()).first(position))
      firstUnit += earlier.units.size();
    const FunctionId id =
        program_.functionAt({static_cast<UnitId>(firstUnit + entry->unit), entry->function});
    if (!adopted_.try_emplace(id, candidate).second) return id;
    driver_.adopt(id, entry->study.decode());
    // A library of the user's may call from any of its files into any other.
    const bool isSelfContained =
        std::ranges::all_of(
            program_.reach(id).functions,
            [&](FunctionId callee) { return program_.home(callee).unit == program_.home(id).unit; }) &&
        program_.reach(id).globals.empty();
    for (std::uint32_t unit = 0; unit < catalogue->code.size(); ++unit) {
      if ((unit == entry->unit || !isSelfContained) && addedUnits_.insert(firstUnit + unit).second)
        catalogue->addCodeTo(search_.workspace, unit);
    }
    return id;
  }

  std::optional<Fold> foldOf(FunctionId subject, const SourceText& text) const {
    const auto isUsed = [&](const Fitting& own) {
      const catalogue::Label& label = own.library.entry->label;
      const auto isCopyOfIt = [&](FunctionId callee) {
        const auto found = fitting_.find(callee);
        return callee != subject && found != fitting_.end() &&
               std::ranges::any_of(found->second, [&](const Fitting& other) {
                 return other.library.entry->label.name == label.name;
               });
      };
      return calls(text, label) || std::ranges::any_of(program_.callees(subject), isCopyOfIt);
    };
    const Function& function = program_.function(subject);
    const bool leavesAllToOneCall =
        function.complexity == 1 && function.references.size() == 1 && !text.calledFunctions.empty();
    if (leavesAllToOneCall || std::ranges::any_of(fitting_.at(subject), isUsed)) return Fold::Wrapper;
    if (text.statements <= 1 || lineCountOf(function) == 1) return Fold::OneLine;
    return std::nullopt;
  }

  const Search& search_;
  const Program& program_;
  driver::Driver driver_;
  std::map<FunctionId, Candidate> adopted_;
  std::set<std::size_t> addedUnits_;
  std::map<FunctionId, std::vector<Fitting>> fitting_;  // by subject, in the order of its candidates
  std::set<FunctionId> likelyEqual_;  // subjects that seem to equal a library function that cannot be offered
  std::uint64_t pairCount_ = 0;
};

}  // namespace

Matches findMatches(const Search& search, analysis::Result& result) {
  if (search.catalogues.empty() || result.undone) return {};
  const auto started = std::chrono::steady_clock::now();
  const std::vector<Proposal> proposals = proposalsFor(
      search.program, result, search.catalogues, store::unitFlags(search.workspace), search.driver.jobs());
  if (proposals.empty()) return {};
  search.driver.stopWorkers();  // the matcher starts its own, which need as much memory
  Matches found{withCatalogues(search.program, search.catalogues)};
  Matcher matcher(search, found.program);
  matcher.compare(proposals);
  matcher.dropNearTwinsOfOtherJobs(proposals);
  found.matches = matcher.matches(result.scoring);
  matcher.addCostTo(result);
  result.stats.seconds += std::chrono::duration<double>(std::chrono::steady_clock::now() - started).count();
  return found;
}

}  // namespace saber::library
