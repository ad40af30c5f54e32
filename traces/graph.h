// The dynamic dependency graph of one call.
#pragma once

#include <cstdint>
#include <vector>

namespace saber::traces {

// As in TraceNode.
using Label = std::uint32_t;

// An instruction that ran.
struct Node {
  Label label = 0;
  std::uint32_t line = 0;  // in the traced function: a callee's instructions have the line of the call
  bool inCallee = false;

  template <class Archive>
  void serialize(Archive& archive, unsigned /*version*/) {
    archive & label & line & inCallee;
  }
};

struct Edge {
  std::uint16_t from = 0;
  std::uint16_t to = 0;
  std::uint32_t count = 0;  // how often `to` depended on `from`

  template <class Archive>
  void serialize(Archive& archive, unsigned /*version*/) {
    archive & from & to & count;
  }
};

struct Graph {
  std::vector<Node> nodes;     // in order of first execution
  std::vector<Edge> edges;     // sorted by `from`, then `to`
  std::vector<Label> ranked;   // the nodes' labels by falling PageRank, ties by label
  std::uint16_t centroid = 0;  // the top-ranked node, with library calls preferred to loads and stores
  bool isCut = false;          // the call went on beyond a limit of the recorder

  bool empty() const { return nodes.empty(); }

  template <class Archive>
  void serialize(Archive& archive, unsigned /*version*/) {
    archive & nodes & edges & ranked & centroid & isCut;
  }
};

}  // namespace saber::traces
