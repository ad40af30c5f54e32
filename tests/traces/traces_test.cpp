#include <gtest/gtest.h>

#include <algorithm>
#include <string_view>

#include "traces/part.h"
#include "traces/rank.h"
#include "traces/recorder.h"
#include "traces/similarity.h"

namespace saber::traces {
namespace {

using enum OpcodeClass;

constexpr Label kStrlen = kNamedCallLabel | 1;
constexpr Label kHelper = kNamedCallLabel | 2;

Label labelOf(OpcodeClass opcode) {
  return static_cast<Label>(opcode);
}

double wordSimilarity(std::string_view first, std::string_view second) {
  return jaroWinkler(std::vector<Label>(first.begin(), first.end()),
                     std::vector<Label>(second.begin(), second.end()));
}

TEST(JaroWinkler, GivesTheTextbookValues) {
  EXPECT_NEAR(wordSimilarity("MARTHA", "MARHTA"), 0.9611, 1e-4);
  EXPECT_NEAR(wordSimilarity("DWAYNE", "DUANE"), 0.84, 1e-4);
  EXPECT_NEAR(wordSimilarity("JELLYFISH", "SMELLYFISH"), 0.8963, 1e-4);
}

TEST(JaroWinkler, GivesNoBonusToAWeakMatch) {
  EXPECT_NEAR(wordSimilarity("DIXON", "DICKSONX"), 0.7667, 1e-4);
}

TEST(JaroWinkler, CountsAPrefixOfAtMostFive) {
  // J = (7/8 + 7/8 + 1) / 3 = 11/12, and half of the rest is added.
  EXPECT_NEAR(wordSimilarity("ABCDEFGX", "ABCDEFGY"), 23.0 / 24, 1e-12);
}

TEST(JaroWinkler, MatchesOnlyWithinRange) {
  EXPECT_EQ(wordSimilarity("AB", "BA"), 0);
  EXPECT_EQ(wordSimilarity("A", "A"), 1);
  EXPECT_EQ(wordSimilarity("", "A"), 0);
}

TEST(BestMatch, AveragesBothDirections) {
  const std::vector<Graph> one{{.ranked = {1, 2}}};
  const std::vector<Graph> two{{.ranked = {1, 2}}, {.ranked = {3, 4}}};
  EXPECT_NEAR(*bestMatchSimilarity(one, two), 2.0 / 3, 1e-12);
  EXPECT_FALSE(bestMatchSimilarity(one, {}));
}

TEST(PageRank, SpreadsTheRankOfANodeWithNoEdge) {
  // a = 0.075 + 0.425 b and a + b = 1.
  const std::vector<double> ranks = pageRank(2, std::vector<Edge>{{0, 1, 1}});
  EXPECT_NEAR(ranks[0], 0.5 / 1.425, 1e-5);
  EXPECT_NEAR(ranks[1], 0.925 / 1.425, 1e-5);
}

TEST(PageRank, WeighsEdgesByTheirCounts) {
  // a = 0.05 + 0.85 (1 - a), b = 0.05 + 0.85 * 3/4 a, c = 0.05 + 0.85 * 1/4 a.
  const std::vector<double> ranks =
      pageRank(3, std::vector<Edge>{{0, 1, 3}, {0, 2, 1}, {1, 0, 7}, {2, 0, 1}});
  EXPECT_NEAR(ranks[0], 0.48649, 1e-4);
  EXPECT_NEAR(ranks[1], 0.36014, 1e-4);
  EXPECT_NEAR(ranks[2], 0.15338, 1e-4);
}

TEST(Rank, BreaksTiesByLabelAndPrefersALibraryCallToALoad) {
  Graph graph{.nodes = {{kStrlen}, {labelOf(Compare)}, {labelOf(Load)}}, .edges = {{0, 2, 1}, {1, 2, 1}}};
  rank(graph);
  EXPECT_EQ(graph.ranked, (std::vector{labelOf(Load), labelOf(Compare), kStrlen}));
  EXPECT_EQ(graph.centroid, 0);
}

TraceNode entry(Label label) {
  return {label, 0, {}, TraceRole::Entry, false};
}

TraceNode node(OpcodeClass opcode, std::uint32_t line, std::array<std::int32_t, 4> operands = {}) {
  return {labelOf(opcode), line, operands, TraceRole::Plain, opcode == Branch || opcode == Return};
}

TraceNode call(Label label, std::uint32_t line, std::array<std::int32_t, 4> operands = {}) {
  return {label, line, operands, TraceRole::Plain, false};
}

std::string edgesOf(const Graph& graph) {
  std::string text;
  for (const Edge& edge : graph.edges) {
    text += std::to_string(edge.from) + '>' + std::to_string(edge.to);
    text += edge.count > 1 ? 'x' + std::to_string(edge.count) + ' ' : " ";
  }
  return text;
}

// do n = n + 1; while (n < limit); return n;
const std::vector<TraceNode> kLoop{
    entry(kHelper),          {labelOf(Argument), 1, {}, TraceRole::Plain, true},
    node(Merge, 2, {-1, 1}), node(Arithmetic, 2, {-1}),
    node(Compare, 3, {-1}),  node(Branch, 3, {-1}),
    node(Return, 4, {-3})};

Graph traceLoop(Recorder& recorder, int rounds) {
  recorder.block(&kLoop[0]);
  for (int round = 0; round < rounds; ++round) recorder.block(&kLoop[2]);
  recorder.block(&kLoop[6]);
  return recorder.finish();
}

TEST(Recorder, CountsDataAndControlDependencies) {
  Recorder recorder;
  EXPECT_EQ(edgesOf(traceLoop(recorder, 3)), "0>1 1>2x3 2>1x2 2>3x3 2>5 3>4x3 4>1x2 4>2x2 4>3x2 4>4x2 4>5 ");
}

TEST(Recorder, CutsALongCallAndStartsAfresh) {
  Recorder recorder;
  const Graph before = traceLoop(recorder, 2);
  EXPECT_TRUE(traceLoop(recorder, kMaxSteps).isCut);
  const Graph after = traceLoop(recorder, 2);
  EXPECT_FALSE(after.isCut);
  EXPECT_EQ(edgesOf(after), edgesOf(before));
}

TEST(Recorder, LinksAReaderToTheLastWriterAndGivesLibraryAccessesToTheCall) {
  const std::vector<TraceNode> code{entry(kHelper),   node(Store, 1), node(Store, 2),
                                    call(kStrlen, 3), node(Load, 4),  node(Return, 5)};
  std::array<char, 8> memory{};
  Recorder recorder;
  recorder.block(&code[0]);
  recorder.write(&memory[0], 4, &code[1]);
  recorder.write(&memory[0], 4, &code[2]);
  recorder.block(nullptr);
  recorder.read(&memory[1], 1, nullptr);
  recorder.write(&memory[4], 4, nullptr);
  recorder.read(&memory[4], 4, nullptr);
  recorder.read(&memory[0], 8, &code[4]);
  EXPECT_EQ(edgesOf(recorder.finish()), "1>2 1>3 2>3 ");
}

TEST(Recorder, MergesACalleeOfAnyFileAtTheLineOfTheCall) {
  const std::vector<TraceNode> callee{entry(kHelper), node(Argument, 50), node(Multiply, 51, {-1}),
                                      node(Return, 51, {-1})};
  for (const Label label : {kHelper, labelOf(Call)}) {
    const std::vector<TraceNode> caller{entry(kNamedCallLabel), node(Argument, 1), call(label, 2, {-1}),
                                        node(Return, 3, {-1})};
    Recorder recorder;
    recorder.block(caller.data());
    recorder.block(callee.data());
    const Graph graph = recorder.finish();
    EXPECT_EQ(edgesOf(graph), "0>1 0>2 1>5 2>3 3>4 4>1 ");
    EXPECT_EQ(graph.nodes[1].label, labelOf(Call));
    EXPECT_EQ(graph.nodes[3].line, 2U);
    EXPECT_TRUE(graph.nodes[3].inCallee);
    EXPECT_FALSE(graph.nodes[5].inCallee);
  }
}

TEST(Recorder, GoesOnInTheCallerAfterAnException) {
  const std::vector<TraceNode> thrower{entry(kHelper), node(Multiply, 9), node(Branch, 9)};
  const std::vector<TraceNode> catcher{
      entry(kNamedCallLabel), {kHelper, 2, {}, TraceRole::Plain, true}, node(Return, 7)};
  Recorder recorder;
  recorder.block(&catcher[0]);
  recorder.block(&thrower[0]);
  recorder.block(&catcher[2]);
  const Graph graph = recorder.finish();
  EXPECT_EQ(graph.nodes.back().line, 7U);
  EXPECT_FALSE(graph.nodes.back().inCallee);
}

// Each instruction uses the one before it, and stands on a line of its own.
Graph chainOf(std::initializer_list<std::vector<OpcodeClass>> pieces) {
  Graph graph;
  for (const auto& piece : pieces) {
    for (const OpcodeClass opcode : piece) {
      const auto id = static_cast<std::uint16_t>(graph.nodes.size());
      if (id > 0) graph.edges.push_back({static_cast<std::uint16_t>(id - 1), id, 1});
      graph.nodes.push_back({labelOf(opcode), id + 1U});
    }
  }
  return bodyOf(graph);
}

const std::vector kPasted{Merge, Compare, Branch, Address, Load,       Address,
                          Load,  Compare, Branch, Store,   Arithmetic, Choose};
const std::vector kPadding(10, Bitwise);

TEST(Part, IsFoundWithItsLines) {
  const auto match =
      findPart(chainOf({{Argument, Argument}, kPasted, {Return}}), chainOf({kPadding, kPasted, kPadding}));
  ASSERT_TRUE(match);
  EXPECT_EQ(match->similarity, 1);
  EXPECT_EQ(match->firstLine, 11U);
  EXPECT_EQ(match->lastLine, 22U);
}

TEST(Part, IsNotFoundInOtherCodeInACalleeOrWhenTiny) {
  EXPECT_FALSE(findPart(chainOf({kPasted}), chainOf({kPadding, kPadding, {Choose}, kPadding})));
  EXPECT_FALSE(findPart(chainOf({{Merge, Compare, Branch}}), chainOf({kPadding, kPasted})));
  Graph caller = chainOf({kPadding, kPasted});
  for (Node& each : caller.nodes) each.inCallee = true;
  EXPECT_FALSE(findPart(chainOf({kPasted}), caller));
}

}  // namespace
}  // namespace saber::traces
