// The dynamic dependency graph of one function call. Its nodes are the instructions that ran, and an edge
// counts how often one instruction depended on another. saber compares these graphs to measure whether two
// functions compute their results in a similar way.
#pragma once

#include <cstdint>
#include <vector>

#include "core/serialize.h"

namespace saber::traces {

// The kind of an instruction, or the name of a called library function. See TraceNode::label.
using Label = std::uint32_t;

// An instruction that ran.
struct Node {
  Label label = 0;
  // The source line in the traced function. A callee's instructions have the line of the call.
  std::uint32_t line = 0;
  bool inCallee = false;
  SABER_SERIALIZE(label, line, inCallee)
};

struct Edge {
  std::uint16_t from = 0;
  std::uint16_t to = 0;
  std::uint32_t count = 0;  // how often `to` depended on `from`
  SABER_SERIALIZE(from, to, count)
};

struct Graph {
  std::vector<Node> nodes;     // in order of first execution
  std::vector<Edge> edges;     // sorted by `from`, then `to`
  std::vector<Label> ranked;   // the nodes' labels by falling PageRank, ties by label
  std::uint16_t centroid = 0;  // the top-ranked node, with library calls preferred to loads and stores
  bool isCut = false;          // the call ran past a limit of the recorder, so the graph is incomplete

  bool empty() const { return nodes.empty(); }
  SABER_SERIALIZE(nodes, edges, ranked, centroid, isCut)
};

}  // namespace saber::traces
