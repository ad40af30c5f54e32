// Detection on made-up studies and comparisons, so that no worker is needed.
#include <gtest/gtest.h>

#include <deque>
#include <map>

#include "analysis/baseline/baseline.h"
#include "analysis/detect.h"
#include "analysis/feature/feature.h"
#include "analysis/function_lookup.h"
#include "analysis/ranking.h"
#include "analysis/refactor/refactor.h"
#include "core/error.h"
#include "core/text.h"
#include "report/make_document.h"
#include "similarity/classes.h"
#include "similarity/scores.h"
#include "traces/rank.h"

namespace saber::similarity {
namespace {

using namespace analysis;
using report::Document;
using report::ShownClone;
using Strings = std::vector<std::string>;

// Two fakes agree when they have one behaviour, or when one has kAnyBehaviour.
constexpr int kAnyBehaviour = -1;

struct Fake {
  std::string name;
  int behaviour = 0;
  int width = 32;  // of its domain
  std::uint32_t complexity = 1;
  std::string codeBase = "app";
  std::string owner;
  Strings fieldsUsed;
  std::string forwardsTo;
  std::optional<int> answersLike;  // the behaviour that it shows on the probes
  Strings transformers;            // each gives it a property
  std::vector<traces::Label> trace;
};

Program programOf(const std::vector<Fake>& fakes) {
  std::vector<CodeBase> codeBases;
  std::uint32_t line = 0;
  for (const Fake& fake : fakes) {
    const std::string root = "/src/" + fake.codeBase;
    if (codeBases.empty() || codeBases.back().name != fake.codeBase) {
      codeBases.push_back({fake.codeBase, root, {{.source = root + "/a.cpp", .types = {{}}}}});
    }
    Unit& unit = codeBases.back().units[0];
    line += 10;
    Function function{.symbol = fake.name,
                      .name = fake.name,
                      .file = unit.source,
                      .line = line,
                      .endLine = line + 5,
                      .complexity = fake.complexity,
                      .forwardsTo = fake.forwardsTo,
                      .fieldsUsed = fake.fieldsUsed};
    if (!fake.forwardsTo.empty()) function.references = {fake.forwardsTo};
    if (!fake.owner.empty()) {
      function.kind = FunctionKind::Method;
      function.owner = static_cast<TypeId>(unit.types.size());
      unit.types.push_back({.kind = TypeKind::Record, .name = fake.owner, .fields = {{"x"}, {"y"}}});
    }
    unit.functions.push_back(function);
  }
  return Program(std::move(codeBases));
}

evidence::Study studyOf(const Fake& fake) {
  evidence::Study study;
  const Hash answers = mix(1, fake.answersLike.value_or(fake.behaviour));
  study.fingerprint.whole = mix(answers, fake.width);
  for (int probe = 0; probe < fake.width; ++probe) study.fingerprint.keys.push_back(mix(answers, probe));
  for (const std::string& transformer : fake.transformers)
    study.properties.push_back({{"n"}, transformer, "equal"});
  if (fake.trace.empty()) return study;
  traces::Graph& graph = study.traces.emplace_back();
  for (std::size_t node = 0; node < fake.trace.size(); ++node) {
    graph.nodes.push_back({fake.trace[node], static_cast<std::uint32_t>(node + 1)});
    if (node > 0)
      graph.edges.push_back({static_cast<std::uint16_t>(node - 1), static_cast<std::uint16_t>(node), 1});
  }
  traces::rank(graph);
  return study;
}

ComparedPair comparedPairOf(evidence::FunctionPair pair, const Fake& first, const Fake& second) {
  ComparedPair compared{pair};
  evidence::Comparison& comparison = compared.comparison;
  const bool agree = first.behaviour == second.behaviour || first.behaviour == kAnyBehaviour ||
                     second.behaviour == kAnyBehaviour;
  const bool isNear =
      first.answersLike.value_or(first.behaviour) == second.answersLike.value_or(second.behaviour);
  comparison.agreement = agree ? 1 : isNear ? 0.95 : 0;
  comparison.distinctOutputs = 10;
  comparison.beyondChance = {.kappa = comparison.agreement, .bits = 100 * comparison.agreement};
  const auto portOf = [](const Fake& fake) { return evidence::Port{{.variable = fake.name}}; };
  comparison.inputs = {{portOf(first), portOf(second)}};
  const double similaritySum = 28 + 72 * comparison.agreement;
  comparison.sides = {
      {{.similaritySum = similaritySum, .profiles = 100}, {.similaritySum = similaritySum, .profiles = 100}}};
  if (!agree)
    comparison.witness.emplace(
        evidence::Example{{{.ending = message(first.name)}, {.ending = message(second.name)}}});
  compared.judgement.verdict = agree ? Verdict::Equivalent : Verdict::Differs;
  if (first.width != second.width)
    compared.judgement.domain = second.width > first.width ? Domain::Wider : Domain::Narrower;
  return compared;
}

Document run(const std::vector<Fake>& fakes, const Settings& settings = {}) {
  const Program program = programOf(fakes);
  const std::vector<bool> subjects = selectSubjects(program, settings.subjects);
  std::deque<evidence::Study> studies;
  Population population(fakes.size());
  for (const FunctionId id : program.functions()) {
    population.add(id, traitsOf(studies.emplace_back(studyOf(fakes[indexOf(id)])), 0, subjects[indexOf(id)]));
  }
  const auto compare = [&](std::span<const evidence::FunctionPair> pairs) {
    std::vector<ComparedPair> comparedPairs;
    for (const evidence::FunctionPair pair : pairs) {
      EXPECT_LT(pair[0], pair[1]);
      comparedPairs.push_back(comparedPairOf(pair, fakes[indexOf(pair[0])], fakes[indexOf(pair[1])]));
    }
    return comparedPairs;
  };
  Result result = list(program);
  for (const FunctionId id : program.functions()) result.functions[indexOf(id)].study = population[id].study;
  const Query query{program, population, settings, scoringOf(settings)};
  const MakePolicy makePolicy = settings.useCase == UseCase::Refactor  ? refactor::makePolicy
                                : settings.useCase == UseCase::Feature ? feature::makePolicy
                                                                       : baseline::makePolicy;
  findAndRank(
      query, *makePolicy(query), compare,
      [](std::span<const Retrial>) { return std::vector<ComparedPair>(); }, result);
  return report::makeDocument(program, result);
}

Strings groupNames(const Document& result) {
  Strings groups;
  for (const report::ShownGroup& group : result.groups) {
    Strings names;
    for (const GroupMember& member : group.members) names.push_back(result.function(member.function).name);
    groups.push_back(join(names, " "));
  }
  return groups;
}

std::vector<ShownClone> clonesOf(const Document& result, std::string_view subject) {
  std::vector<ShownClone> clones = result.clones;
  std::erase_if(clones,
                [&](const ShownClone& clone) { return result.function(clone.subject).name != subject; });
  return clones;
}

Strings candidatesOf(const Document& result, std::string_view subject) {
  Strings names;
  for (const ShownClone& clone : clonesOf(result, subject))
    names.push_back(result.function(clone.candidate).name);
  return names;
}

std::vector<traces::Label> labels(traces::Label first, traces::Label count) {
  std::vector<traces::Label> made;
  for (traces::Label label = 0; label < count; ++label) made.push_back(100 + first + label);
  return made;
}

template <class Action>
std::string errorOf(Action action) {
  try {
    action();
  } catch (const InputError& error) {
    return error.what();
  }
  return "no error";
}

TEST(KnownWitnesses, AreTriedOnceOnThePairsThatAgree) {
  const std::vector<Fake> fakes = {{"a", 1}, {"b", 1}, {"c", 2}};
  const FunctionId a{0};
  const FunctionId b{1};
  const FunctionId c{2};
  const evidence::Study study = studyOf(fakes[0]);
  Population population(fakes.size());
  for (const FunctionId id : {a, b, c}) population.add(id, traitsOf(study, 0, true));
  const auto compare = [&](std::span<const evidence::FunctionPair> pairs) {
    std::vector<ComparedPair> compared;
    for (const evidence::FunctionPair pair : pairs)
      compared.push_back(comparedPairOf(pair, fakes[indexOf(pair[0])], fakes[indexOf(pair[1])]));
    return compared;
  };
  EquivalenceGraph graph(fakes.size(), compare);
  graph.run({{a, b}, {b, c}});
  ASSERT_TRUE(graph.knowsToAgree(a, b));

  const auto retry = [&](std::span<const Retrial> retrials) {
    EXPECT_EQ(retrials.size(), 1U);
    EXPECT_EQ(retrials[0].inputs.at(0).side, 1U);
    return std::vector{comparedPairOf(retrials[0].compared->pair, fakes[0], fakes[2])};
  };
  KnownWitnesses witnesses(population, retry);
  EXPECT_TRUE(witnesses.tryOn(graph));
  EXPECT_FALSE(graph.knowsToAgree(a, b));
  EXPECT_FALSE(witnesses.tryOn(graph));
}

TEST(Groups, HoldClonesOfAnyWidthAndFoldAForwarder) {
  const Document result =
      run({{"a", 1}, {"b", 2}, {"c", 1, 64}, {.name = "d", .behaviour = 1, .forwardsTo = "a"}});
  ASSERT_EQ(groupNames(result), Strings{"a c d"});
  EXPECT_EQ(result.groups[0].members[2].merelyCalls, FunctionId{0});
  ASSERT_EQ(result.groups[0].caveats.size(), 1U);
  EXPECT_EQ(result.groups[0].caveats[0].judgement.domain, Domain::Wider);
}

TEST(Groups, OverlapWhereTwoMembersHaveAWitness) {
  const Document result = run({{.name = "narrow", .behaviour = kAnyBehaviour, .width = 8, .answersLike = 1},
                               {"a", 1},
                               {.name = "b", .behaviour = 2, .answersLike = 1}});
  EXPECT_EQ(groupNames(result), (Strings{"narrow a", "narrow b"}));
}

TEST(Groups, NeverHoldAWitnessEvenIfEquivalenceSeemedTransitive) {
  const Document result = run({{"hub", kAnyBehaviour}, {"a", 1}, {"b", 2}}, {.exhaustive = true});
  EXPECT_EQ(groupNames(result), Strings{"hub a"});
}

TEST(SearchMode, GrowsWithTheFunctionsWhenHundredsAreClones) {
  std::vector<Fake> fakes;
  for (int index = 0; index < 400; ++index) {
    fakes.push_back({"f" + std::to_string(index), index < 300 ? 0 : index, index % 2 == 0 ? 32 : 64});
  }
  const Document result = run(fakes);
  ASSERT_EQ(result.groups.size(), 1U);
  EXPECT_EQ(result.groups[0].members.size(), 300U);
  EXPECT_EQ(result.stats.pairs, 299U);
  EXPECT_EQ(result.clones.size(), 300U * 5);
}

TEST(SearchMode, FindsATwinThatTakesFewerProbesAmongNearMisses) {
  std::vector<Fake> fakes;
  for (const int width : {32, 20}) {
    for (int miss = 1; miss <= 7; ++miss) {
      fakes.push_back({.name = "miss" + std::to_string(fakes.size()),
                       .behaviour = width * 100 + miss,
                       .width = width,
                       .answersLike = 0});
    }
    fakes.push_back({.name = "twin" + std::to_string(width), .behaviour = 0, .width = width});
  }
  // Keys that every function has would count for nothing.
  for (int other = 1; other <= 20; ++other)
    fakes.push_back({.name = "other" + std::to_string(other), .behaviour = other});
  EXPECT_EQ(groupNames(run(fakes)), Strings{"twin32 twin20"});
}

TEST(SearchMode, IsBoundedWhenTheProbesTellNothing) {
  std::vector<Fake> fakes;
  for (int index = 0; index < 100; ++index) {
    fakes.push_back({.name = "f" + std::to_string(index), .behaviour = index, .answersLike = 0});
  }
  EXPECT_LT(run(fakes).stats.pairs, 100U * 14);
}

TEST(SearchMode, LetsANamedSubjectMeetEverything) {
  const std::vector<Fake> fakes{
      {"a", 1}, {.name = "hidden", .behaviour = 1, .answersLike = 9}, {"c", 2}, {"d", 2}};
  EXPECT_EQ(groupNames(run(fakes)), Strings{"c d"});
  EXPECT_EQ(groupNames(run(fakes, {.subjects = {"a"}})), Strings{"a hidden"});
  EXPECT_EQ(run(fakes, {.exhaustive = true}).stats.pairs, 6U);
}

TEST(SearchMode, FindsPairsAlikeOnlyInPropertiesOrTrace) {
  const Strings relations{"add", "shuffle", "reverse"};
  const Document result = run({{.name = "a", .behaviour = 1, .transformers = relations},
                               {.name = "b", .behaviour = 2, .transformers = relations},
                               {.name = "c", .behaviour = 3, .trace = labels(0, 20)},
                               {.name = "d", .behaviour = 4, .trace = labels(0, 20)},
                               {.name = "e", .behaviour = 5, .transformers = {"negate"}},
                               {.name = "f", .behaviour = 6, .transformers = {"negate"}}});
  EXPECT_EQ(candidatesOf(result, "a"), Strings{"b"});
  EXPECT_EQ(candidatesOf(result, "c"), Strings{"d"});
  EXPECT_EQ(candidatesOf(result, "e"), Strings{});
}

TEST(SearchMode, ListsAMatchByPropertiesForEachRelative) {
  const Strings relations{"add", "shuffle", "reverse"};
  const Document result = run({{.name = "a", .behaviour = 1, .transformers = relations},
                               {.name = "twin", .behaviour = 1, .transformers = relations},
                               {.name = "b", .behaviour = 2, .transformers = relations}});
  EXPECT_EQ(candidatesOf(result, "twin"), (Strings{"a", "b"}));
}

TEST(SearchMode, FindsAFunctionInsideALargerOne) {
  const Document result = run({{.name = "whole", .behaviour = 1, .trace = labels(0, 60)},
                               {.name = "loop", .behaviour = 2, .trace = labels(20, 15)}});
  const std::vector<ShownClone> clones = clonesOf(result, "loop");
  ASSERT_EQ(clones.size(), 1U);
  ASSERT_TRUE(clones[0].part);
  EXPECT_EQ(clones[0].part->inside, FunctionId{0});
  EXPECT_EQ(clones[0].part->firstLine, 21U);
  EXPECT_EQ(clones[0].part->lastLine, 35U);
}

const std::vector<Fake> kTwinAndNearMiss{
    {.name = "miss", .behaviour = 2, .answersLike = 1, .trace = labels(0, 20)},
    {.name = "subject", .behaviour = 1, .trace = labels(0, 20)},
    {.name = "twin", .behaviour = 1, .trace = labels(50, 20)}};

TEST(Baseline, PutsTheTwinBeforeANearMissWithAHigherScore) {
  const Document result = run(kTwinAndNearMiss);
  ASSERT_EQ(candidatesOf(result, "subject"), (Strings{"twin", "miss"}));
  const std::vector<ShownClone> clones = clonesOf(result, "subject");
  EXPECT_DOUBLE_EQ(clones[0].score, 0.5);
  EXPECT_DOUBLE_EQ(clones[1].score, (0.964 + 1) / 2);
  EXPECT_EQ(clones[1].evidence.witness->outputs, (std::array<std::string, 2>{"subject", "miss"}));
  EXPECT_EQ(clones[1].evidence.inputs[0], (report::ShownLink{"subject", "miss"}));
  EXPECT_EQ(result.nearTwins.size(), 1U);
}

TEST(Baseline, FollowsTheUsersWeightsThresholdAndTop) {
  EXPECT_EQ(candidatesOf(run(kTwinAndNearMiss, {.weights = {{0, 1, 0}}}), "subject"), Strings{"miss"});
  EXPECT_EQ(candidatesOf(run(kTwinAndNearMiss, {.threshold = 0.9}), "subject"), Strings{"miss"});
  EXPECT_EQ(candidatesOf(run(kTwinAndNearMiss, {.top = 1}), "subject"), Strings{"twin"});
}

TEST(Refactor, OffersOnlySafeSimplerClonesSimplestFirst) {
  const std::vector<Fake> fakes{{"middling", 1, 32, 4},
                                {"tangled", 1, 32, 9},
                                {"simple", 1, 64, 2},
                                {"narrow", 1, 16, 1},
                                {.name = "wrong", .behaviour = 2, .answersLike = 1},
                                {.name = "caller", .behaviour = 1, .forwardsTo = "tangled"}};
  const Document result = run(fakes, {UseCase::Refactor});
  ASSERT_EQ(candidatesOf(result, "tangled"), (Strings{"simple", "middling"}));
  EXPECT_EQ(result.function(result.clones[0].subject).name, "tangled");
  EXPECT_EQ(candidatesOf(result, "simple"), Strings{});
  EXPECT_EQ(candidatesOf(run(fakes, {.useCase = UseCase::Refactor, .showAll = true}), "middling"),
            (Strings{"caller", "simple", "tangled"}));
}

TEST(Feature, PutsOtherCodeBasesAndCohesiveClassesFirst) {
  const Document result = run({{"A::f", 1, 32, 1, "app", "A"},
                               {"A::g", 2, 32, 1, "app", "A"},
                               {"copy", 1},
                               {"Loose::f", 1, 32, 1, "lib", "Loose", {"x"}},
                               {"Loose::g", 2, 32, 1, "lib", "Loose", {"y"}},
                               {"Tight::f", 1, 32, 1, "other", "Tight", {"x", "y"}},
                               {"Tight::h", 3, 32, 1, "other", "Tight", {"x", "y"}}},
                              {UseCase::Feature, {"A"}});
  EXPECT_EQ(candidatesOf(result, "A::f"), (Strings{"Loose::f", "Tight::f", "copy"}));
  ASSERT_EQ(result.classes.size(), 2U);
  EXPECT_EQ(std::tuple(result.classes[0].candidate, result.classes[0].similarity, result.classes[0].lcom),
            std::tuple("Tight", 0.25, 0.0));
  EXPECT_EQ(std::tuple(result.classes[1].candidate, result.classes[1].similarity, result.classes[1].lcom),
            std::tuple("Loose", 0.5, 1.0));
  ASSERT_EQ(result.sites.size(), 2U);
  EXPECT_EQ(std::pair(result.sites[0].codeBase, result.sites[0].score), std::pair(std::string("lib"), 1.0));
  EXPECT_EQ(result.sites[1].score, 0.5);
}

TEST(Lcom, GivesValuesWorkedByHand) {
  // a: {0, 1}, b: {1, 2}, c: {3}. The distances are 2/3, 1 and 1.
  const std::vector<Strings> methods{{"a"}, {"a", "b"}, {"b"}, {"c"}};
  EXPECT_DOUBLE_EQ(lcom(Strings{"a", "b", "c"}, methods), 8.0 / 9);
  EXPECT_EQ(lcom(Strings{"a"}, methods), 0);
}

TEST(Scores, WeighTheSubjectsTestsByTheRelevanceRatio) {
  evidence::Comparison comparison;
  comparison.sides = {{{10, 10}, {2, 20}}};
  EXPECT_DOUBLE_EQ(*ioScore(comparison, 0, 0.5), 22.0 / 40);
  EXPECT_DOUBLE_EQ(*ioScore(comparison, 1, 0.5), 14.0 / 50);
  EXPECT_DOUBLE_EQ(*ioScore(comparison, 0, 1), 1);
  comparison.failure = evidence::MappingFailure::NoInputsPaired;
  EXPECT_FALSE(ioScore(comparison, 0, 0.5));
}

TEST(Scores, RescaleAroundAMissingDimension) {
  EXPECT_DOUBLE_EQ(totalScore({.trace = {0.8}, .metamorphic = {0.2}}, {0.6, 0.3, 0.1}), 0.65);
}

TEST(Settings, AreRefusedOutOfRange) {
  for (const Settings& settings : std::vector<Settings>{{.weights = {{0, 0, 0}}},
                                                        {.weights = {{2, -1, 0}}},
                                                        {.threshold = 1.5},
                                                        {.relevanceRatio = -0.1}}) {
    EXPECT_THROW(scoringOf(settings), InputError);
  }
}

const std::vector<Fake> kNamed{{"ns::Stack<int>::push"},
                               {"ns::Stack<int>::pop"},
                               {"parse"},
                               {"ns::parse"},
                               {.name = "parse", .codeBase = "lib"}};

TEST(Names, FindAFunctionInEveryForm) {
  const Program program = programOf(kNamed);
  const std::map<std::string, std::size_t> expected{{"ns::Stack<int>::push", 0},
                                                    {"pop", 1},
                                                    {"Stack::pop", 1},
                                                    {"app:parse", 2},
                                                    {"ns::parse", 3},
                                                    {"a.cpp:22", 1},
                                                    {"lib/a.cpp:50", 4},
                                                    {"lib:parse", 4},
                                                    {toHex(program.key(FunctionId{3})), 3}};
  for (const auto& [name, index] : expected) EXPECT_EQ(indexOf(findFunction(program, name)), index) << name;
}

TEST(Names, GetCandidatesOrTheNearest) {
  const Program program = programOf(kNamed);
  const std::string ambiguous = errorOf([&] { findFunction(program, "parse"); });
  EXPECT_NE(ambiguous.find("app:parse  a.cpp:30"), std::string::npos) << ambiguous;
  EXPECT_NE(ambiguous.find("lib:parse  a.cpp:50"), std::string::npos) << ambiguous;
  const std::string unknown = errorOf([&] { selectSubjects(program, Strings{"pusj"}); });
  EXPECT_NE(unknown.find("nearest names are ns::Stack<int>::push"), std::string::npos) << unknown;
}

TEST(Names, SelectSubjectsByGlobOrClass) {
  const Program program = programOf(kNamed);
  EXPECT_EQ(selectSubjects(program, Strings{"Stack"}), (std::vector{true, true, false, false, false}));
  EXPECT_EQ(selectSubjects(program, Strings{"app:pa*"}), (std::vector{false, false, true, true, false}));
  EXPECT_EQ(selectSubjects(program, Strings{"lib:*", "a.cpp:10"}),
            (std::vector{true, false, false, false, true}));
}

}  // namespace
}  // namespace saber::similarity
