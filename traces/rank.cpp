#include "traces/rank.h"

#include <Eigen/SparseCore>
#include <algorithm>
#include <cmath>
#include <tuple>

#include "core/trace_table.h"

namespace saber::traces {
namespace {

// The settings of the DyCLINK clone detector.
constexpr double kDamping = 0.85;
constexpr int kMaxIterations = 50;
constexpr double kTolerance = 1e-5;
// Ranks are rounded to multiples of this before they are compared, so that rounding errors do not break a
// tie.
constexpr double kGrain = 1e-10;

bool isAccess(Label label) {
  return label == static_cast<Label>(OpcodeClass::Load) || label == static_cast<Label>(OpcodeClass::Store);
}

}  // namespace

std::vector<double> pageRank(std::size_t nodeCount, std::span<const Edge> edges) {
  if (nodeCount == 0) return {};
  const auto size = static_cast<Eigen::Index>(nodeCount);
  std::vector<double> outWeight(nodeCount);
  for (const Edge& edge : edges) outWeight[edge.from] += edge.count;

  Eigen::SparseMatrix<double> moves(size, size);
  moves.reserve(static_cast<Eigen::Index>(edges.size()));
  auto edge = edges.begin();
  for (Eigen::Index from = 0; from < size; ++from) {
    moves.startVec(from);
    for (; edge != edges.end() && edge->from == from; ++edge) {
      moves.insertBack(edge->to, from) = edge->count / outWeight[from];
    }
  }
  moves.finalize();

  const double even = 1.0 / static_cast<double>(nodeCount);
  Eigen::VectorXd ranks = Eigen::VectorXd::Constant(size, even);
  Eigen::VectorXd next(size);
  for (int iteration = 0; iteration < kMaxIterations; ++iteration) {
    next.noalias() = moves * ranks;
    next *= kDamping;
    // The rank that did not follow an edge, including that of nodes without outgoing edges, is spread evenly.
    next.array() += (1 - next.sum()) * even;
    const double change = (next - ranks).lpNorm<1>();
    ranks.swap(next);
    if (change < kTolerance) break;
  }
  return {ranks.data(), ranks.data() + size};
}

void rank(Graph& graph) {
  graph.ranked.clear();
  if (graph.empty()) return;
  const std::vector<double> ranks = pageRank(graph.nodes.size(), graph.edges);
  std::vector<std::tuple<long, Label, std::uint16_t>> ranking;
  for (std::size_t node = 0; node < ranks.size(); ++node) {
    ranking.emplace_back(-std::lround(ranks[node] / kGrain), graph.nodes[node].label, node);
  }
  std::ranges::sort(ranking);
  for (const auto& entry : ranking) graph.ranked.push_back(std::get<Label>(entry));

  auto centre = graph.ranked.begin();
  if (isAccess(*centre)) {
    const auto call = std::ranges::find_if(graph.ranked, [](Label label) { return label & kNamedCallLabel; });
    if (call != graph.ranked.end()) centre = call;
  }
  graph.centroid = std::get<std::uint16_t>(ranking[centre - graph.ranked.begin()]);
}

}  // namespace saber::traces
