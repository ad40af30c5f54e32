// Counts the dependencies between instructions as they run, in memory of a fixed size.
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

  // Adds the edges from its operands and from the last branch. `shown` is what the graph says of it.
  void execute(const TraceNode* instruction, Node shown);
  // These ignore instructions that have not run.
  void link(const TraceNode* from, const TraceNode* to);
  void relabel(const TraceNode* instruction, OpcodeClass opcode);
  void read(std::uintptr_t address, std::size_t size, const TraceNode* reader);
  void write(std::uintptr_t address, std::size_t size, const TraceNode* writer);

  // After a limit is met, or a cut, nothing more is counted.
  bool isCut() const { return isCut_; }
  void cut() { isCut_ = true; }

  // Not ranked.
  Graph graph() const;
  void clear();

private:
  using Id = std::uint16_t;
  static constexpr Id kNone = 0xffff;

  // A hash table that never allocates after it is made, and clears in the time that it took to fill.
  class IdTable {
  public:
    explicit IdTable(unsigned slotBits);
    Id find(std::uintptr_t key) const { return slots_[slotOf(key)].id; }
    // False if it is full.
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
  IdTable writers_;  // by byte
  std::vector<Node> nodes_;
  std::vector<std::uint32_t> lastRun_;  // the step, for each node
  std::vector<std::uint32_t> counts_;   // a square matrix
  std::vector<std::uint32_t> edges_;    // its cells that are not zero
  Id lastBranch_ = kNone;
  std::uint32_t steps_ = 0;
  bool isCut_ = false;
};

}  // namespace saber::traces
