// Builds the dependency graph of one call (graph.h) while its instructions run: it counts how often each
// instruction used the result of another, through an operand, through memory or by following a branch. It
// works in memory of a fixed size. traces::Recorder feeds it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "core/trace_table.h"
#include "traces/graph.h"

namespace saber::traces {

class Dependencies {
public:
  Dependencies();

  // Notes that an instruction ran, and adds edges from its operands and from the last branch. `shown` is the
  // node that represents it in the graph.
  void execute(const TraceNode* instruction, Node shown);
  // These ignore instructions that have not run.
  void link(const TraceNode* from, const TraceNode* to);
  void relabel(const TraceNode* instruction, OpcodeClass opcode);
  void read(std::uintptr_t address, std::size_t size, const TraceNode* reader);
  void write(std::uintptr_t address, std::size_t size, const TraceNode* writer);

  // Counting stops once a size limit is reached or `cut` is called.
  bool isCut() const { return isCut_; }
  void cut() { isCut_ = true; }

  // Returns the graph so far, without `ranked` and `centroid`.
  Graph graph() const;
  void clear();

private:
  using Id = std::uint16_t;
  static constexpr Id kNone = 0xffff;

  // A hash table that never allocates after construction. Clearing it takes time in proportion to the used
  // slots.
  class IdTable {
  public:
    explicit IdTable(unsigned slotBits);
    Id find(std::uintptr_t key) const { return slots_[slotOf(key)].id; }
    // Returns false if the table is full.
    bool set(std::uintptr_t key, Id id);
    void clear();

  private:
    struct Slot {
      std::uintptr_t key = 0;
      Id id = kNone;
    };
    std::size_t slotOf(std::uintptr_t key) const;

    std::vector<Slot> slots_;
    std::vector<std::uint32_t> used_;
  };

  Id idOf(const TraceNode* instruction) const;
  void count(Id from, Id to);
  bool takeStep();

  IdTable ids_;
  IdTable writers_;  // the instruction that last wrote each byte of memory
  std::vector<Node> nodes_;
  std::vector<std::uint32_t> lastRun_;  // for each node, the step at which it last ran
  std::vector<std::uint32_t> counts_;   // a square matrix of edge counts
  std::vector<std::uint32_t> edges_;    // the indexes of the cells of `counts_` that are not zero
  Id lastBranch_ = kNone;
  std::uint32_t steps_ = 0;
  bool isCut_ = false;
};

}  // namespace saber::traces
