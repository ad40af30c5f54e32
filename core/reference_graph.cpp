#include "core/reference_graph.h"

#include <algorithm>
#include <limits>

#include "core/function_ref.h"

namespace saber {
namespace {

using Node = ReferenceGraph::Node;

// Tarjan's algorithm. It visits each strongly connected component after all those that it reaches. It keeps
// its own stack, because a chain of calls can be as long as the program.
void forEachComponent(const ReferenceGraph& graph, FunctionRef<void(std::span<const Node>)> visit) {
  constexpr std::size_t kUnseen = 0;
  constexpr std::size_t kVisited = std::numeric_limits<std::size_t>::max();
  struct Frame {
    Node node;
    std::size_t height;  // of `open`, with the node on top
    std::size_t nextEdge = 0;
  };
  std::vector<std::size_t> lowest(graph.edges.size(), kUnseen);  // the least height that a node reaches
  std::vector<Node> open;
  std::vector<Frame> path;
  const auto enter = [&](Node node) {
    open.push_back(node);
    path.push_back({node, lowest[node] = open.size()});
  };
  for (Node root = 0; root < graph.edges.size(); ++root) {
    if (lowest[root] == kUnseen) enter(root);
    while (!path.empty()) {
      auto& [node, height, nextEdge] = path.back();
      if (nextEdge < graph.edges[node].size()) {
        const Node target = graph.edges[node][nextEdge];
        if (lowest[target] == kUnseen) {
          enter(target);
        } else {
          lowest[node] = std::min(lowest[node], lowest[target]);
          ++nextEdge;
        }
        continue;
      }
      if (lowest[node] == height) {
        const std::span<const Node> component = std::span(open).subspan(height - 1);
        visit(component);
        for (const Node member : component) lowest[member] = kVisited;
        open.resize(height - 1);
      }
      path.pop_back();
    }
  }
}

}  // namespace

std::vector<Node> ReferenceGraph::nodesFrom(Node start) const {
  std::vector<Node> nodes{start};
  std::vector<char> isSeen(edges.size());
  isSeen[start] = 1;
  for (std::size_t next = 0; next < nodes.size(); ++next) {
    for (const Node target : edges[nodes[next]]) {
      if (isSeen[target] == 0) nodes.push_back(target);
      isSeen[target] = 1;
    }
  }
  return nodes;
}

std::vector<Hash> ReferenceGraph::transitiveHashes(std::span<const Hash> labels) const {
  // Until its component is visited, a node's hash is its label.
  std::vector<Hash> hashes(labels.begin(), labels.end());
  forEachComponent(*this, [&](std::span<const Node> component) {
    Hash sum = 0;
    for (const Node member : component) {
      Hash own = mix(0, labels[member]);
      for (const Node target : edges[member]) own = mix(own, hashes[target]);
      sum += own;
    }
    for (const Node member : component) hashes[member] = mix(mix(0, sum), labels[member]);
  });
  return hashes;
}

}  // namespace saber
