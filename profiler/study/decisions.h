// Finds the changes to assumed memory that would make one call decide otherwise. It watches the call, and
// relates each test and comparison to the cells that were read just before it.
#pragma once

#include <vector>

#include "profiler/assumed/assumed_memory.h"
#include "profiler/study/operand_log.h"

namespace saber::profiler::study {

struct CellChange {
  std::uint64_t key = 0;
  Value value;
  Hash aim = 0;  // the same for changes that would have the same effect at the same place in the code
};

class Decisions final : public guards::Observer {
public:
  // `others` gets the operands of the comparisons that no cell explains.
  Decisions(const assumed::AssumedMemory& memory, OperandLog& others) : memory_(memory), others_(others) {}

  void block(const TraceNode* first) override;
  void read(const void* address, std::size_t size, const TraceNode* node) override;
  void compared(std::int64_t left, std::int64_t right, unsigned bits) override;
  void comparedReals(double left, double right) override { others_.comparedReals(left, right); }
  void comparedBytes(std::string_view left, std::string_view right) override {
    others_.comparedBytes(left, right);
  }

  std::vector<CellChange> ofSubject;
  std::vector<CellChange> ofCallees;

private:
  // A read of a cell, or of some bytes in it.
  struct Reading {
    const assumed::Cell* cell = nullptr;
    std::size_t offset = 0;
    ValueUse use = ValueUse::Unknown;
    std::int32_t constant = 0;

    // The bits that were read, or nothing if the cell holds no number or text.
    std::optional<std::uint64_t> bits() const;
  };

  void noteAnswers();
  void note(const Reading& reading);
  void propose(const Reading& reading, Value value, Hash aim);
  void proposeBits(const Reading& reading, std::uint64_t bits, Hash aim);
  bool explain(std::uint64_t seen, std::uint64_t wanted, unsigned bits);

  const assumed::AssumedMemory& memory_;
  OperandLog& others_;
  std::size_t cellsSeen_ = 0;
  std::vector<Reading> recent_;
  // What the current block has proposed. Whose decision it was is known when the next block starts.
  std::vector<CellChange> pending_;
  std::vector<std::pair<std::int64_t, std::int64_t>> unexplained_;
};

}  // namespace saber::profiler::study
