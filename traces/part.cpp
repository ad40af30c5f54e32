#include "traces/part.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <span>

#include "core/function_ref.h"
#include "core/trace_table.h"
#include "traces/rank.h"
#include "traces/similarity.h"

namespace saber::traces {
namespace {

// DyCLINK's cheap filters, which reject most windows before the costly ranking.
constexpr double kMinWindowShare = 0.8;
constexpr double kMaxHistogramDistance = 0.1;
// Graphs closer in size than this are compared as wholes.
constexpr double kMinSizeRatio = 1.3;

Graph subgraph(const Graph& graph, FunctionRef<bool(std::size_t)> keeps) {
  Graph result;
  std::vector<std::optional<std::uint16_t>> renumbered(graph.nodes.size());
  for (std::size_t node = 0; node < graph.nodes.size(); ++node) {
    if (!keeps(node)) continue;
    renumbered[node] = result.nodes.size();
    result.nodes.push_back(graph.nodes[node]);
  }
  for (const Edge& edge : graph.edges) {
    const auto from = renumbered[edge.from];
    const auto to = renumbered[edge.to];
    if (from && to) result.edges.push_back({*from, *to, edge.count});
  }
  rank(result);
  return result;
}

// Keeps the label histogram of a window that only moves forward, and compares it with that of the part.
class Histograms {
public:
  Histograms(std::span<const Node> part, std::span<const Node> whole) : whole_(whole) {
    for (const Node& node : part) bins_[node.label].partShare += 1 / static_cast<double>(part.size());
  }

  double distanceAt(std::size_t begin, std::size_t end) {
    for (; end_ < end; ++end_) ++bins_[whole_[end_].label].inWindow;
    for (; begin_ < begin; ++begin_) --bins_[whole_[begin_].label].inWindow;
    double squares = 0;
    for (const auto& [label, bin] : bins_) {
      const double difference = bin.partShare - bin.inWindow / static_cast<double>(end - begin);
      squares += difference * difference;
    }
    return std::sqrt(squares / 2);
  }

private:
  struct Bin {
    double partShare = 0;
    int inWindow = 0;
  };

  std::span<const Node> whole_;
  std::map<Label, Bin> bins_;
  std::size_t begin_ = 0;
  std::size_t end_ = 0;
};

bool liesInCallees(std::span<const Node> nodes) {
  return 2 * static_cast<std::size_t>(std::ranges::count(nodes, true, &Node::inCallee)) > nodes.size();
}

PartMatch matchAt(std::span<const Node> window, double similarity) {
  PartMatch match{similarity};
  for (const Node& node : window) {
    if (node.line == 0) continue;
    match.firstLine = match.firstLine == 0 ? node.line : std::min(match.firstLine, node.line);
    match.lastLine = std::max(match.lastLine, node.line);
  }
  return match;
}

}  // namespace

Graph bodyOf(const Graph& graph) {
  return subgraph(graph, [&](std::size_t node) {
    const auto opcode = static_cast<OpcodeClass>(graph.nodes[node].label);
    return opcode != OpcodeClass::Argument && opcode != OpcodeClass::Return;
  });
}

std::optional<PartMatch> findPart(const Graph& part, const Graph& whole) {
  const auto size = static_cast<double>(part.nodes.size());
  if (part.nodes.size() < kMinPartNodes || liesInCallees(part.nodes)) return std::nullopt;
  if (static_cast<double>(whole.nodes.size()) < kMinSizeRatio * size) return std::nullopt;

  std::optional<PartMatch> best;
  Histograms histograms(part.nodes, whole.nodes);
  const std::size_t before = part.centroid;
  for (std::size_t centre = 0; centre < whole.nodes.size(); ++centre) {
    if (whole.nodes[centre].label != part.nodes[part.centroid].label) continue;
    const std::size_t begin = centre - std::min(centre, before);
    const std::size_t end = std::min(whole.nodes.size(), centre + part.nodes.size() - before);
    const auto window = std::span(whole.nodes).subspan(begin, end - begin);
    if (static_cast<double>(window.size()) < kMinWindowShare * size || liesInCallees(window)) continue;
    if (histograms.distanceAt(begin, end) >= kMaxHistogramDistance) continue;
    const double score =
        similarity(part, subgraph(whole, [&](std::size_t node) { return node >= begin && node < end; }));
    if (!best || score > best->similarity) best = matchAt(window, score);
  }
  return best;
}

}  // namespace saber::traces
