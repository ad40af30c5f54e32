// The loop of a coverage-guided fuzzer: it mutates inputs, and keeps those that reach new branches. It knows
// only the inputs and their shape (type). A SearchTarget decides what to run and when to stop.
#pragma once

#include <cstdint>
#include <deque>
#include <span>
#include <unordered_set>
#include <vector>

#include "generation/mutator.h"
#include "generation/neighbours.h"
#include "profiler/execution/harness.h"

namespace saber::profiler::study {

// What a call did for the first time: nothing, take a known branch a new number of times, or take a new
// branch.
enum class Novelty : std::uint8_t { None, Count, Branch };

// The branches seen so far, and roughly how often each was taken in one call.
class Features {
public:
  explicit Features(const Program& program) : seen_(program.branchCount()) {}

  Novelty add(std::span<const execution::BranchHits> branches);

  bool has(std::uint32_t branch) const { return seen_[branch] != 0; }
  const std::vector<std::uint32_t>& branches() const { return branches_; }

private:
  std::vector<std::uint8_t> seen_;
  std::vector<std::uint32_t> branches_;
};

// Collects the operands of the comparisons that a call makes, so that mutations can use them.
class OperandLog final : public guards::Observer {
public:
  void compared(std::int64_t left, std::int64_t right, unsigned bits) override;
  void comparedReals(double left, double right) override;
  void comparedBytes(std::string_view left, std::string_view right) override;

  generation::Operands operands;

private:
  std::unordered_set<Hash> seen_;
};

class SearchTarget {
public:
  virtual ~SearchTarget() = default;
  // Runs an input. It may first adjust the input to make it valid.
  virtual Novelty attempt(execution::Input& input) = 0;
  virtual void observe(const execution::Input& input, OperandLog& log) = 0;
  virtual bool isOver() const = 0;
};

class Search {
public:
  Search(const Shape& shape, generation::Generator& generator, SearchTarget& target)
      : shape_(shape), generator_(generator), mutator_(generator), target_(target) {}

  // Runs the input, and keeps it for mutation if it did something new.
  void offer(execution::Input& input);
  // Runs the input, and keeps it in any case.
  void seed(execution::Input input);
  void sweep(const execution::Input& input);

  // Runs a few dozen mutations, or tries the comparison operands of one kept input.
  void step();

private:
  void keep(const execution::Input& input, Novelty novelty);
  void followOperands(const execution::Input& input);

  const Shape& shape_;
  generation::Generator& generator_;
  generation::Mutator mutator_;
  SearchTarget& target_;
  std::deque<execution::Input> kept_;
  std::deque<std::size_t> unobserved_;
  std::size_t steps_ = 0;
  execution::Input scratch_;
};

}  // namespace saber::profiler::study
