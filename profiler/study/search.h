// The coverage-guided loop. It knows inputs and their shape; what to run, and when to stop, is the Trial's.
#pragma once

#include <cstdint>
#include <deque>
#include <span>
#include <unordered_set>
#include <vector>

#include "profiler/execution/subject.h"
#include "profiler/generation/mutator.h"
#include "profiler/generation/neighbours.h"

namespace saber::profiler {

enum class Novelty : std::uint8_t { None, Count, Branch };

// The branches seen so far, and roughly how often each was taken in one call.
class Features {
public:
  explicit Features(const Program& program) : seen_(program.branchCount()) {}

  Novelty add(std::span<const BranchHits> branches);

  bool has(std::uint32_t branch) const { return seen_[branch] != 0; }
  const std::vector<std::uint32_t>& branches() const { return branches_; }

private:
  std::vector<std::uint8_t> seen_;
  std::vector<std::uint32_t> branches_;
};

// Collects what a call compares.
class OperandLog final : public guards::Observer {
public:
  void compared(std::int64_t left, std::int64_t right, unsigned bits) override;
  void comparedReals(double left, double right) override;
  void comparedBytes(std::string_view left, std::string_view right) override;

  generation::Operands operands;

private:
  std::unordered_set<Hash> seen_;
};

class Trial {
public:
  virtual ~Trial() = default;
  // Runs an input, which it may settle first.
  virtual Novelty attempt(Input& input) = 0;
  virtual void observe(const Input& input, OperandLog& log) = 0;
  virtual bool isOver() const = 0;
};

class Search {
public:
  Search(const Shape& shape, generation::Generator& generator, Trial& trial)
      : shape_(shape), generator_(generator), mutator_(generator), trial_(trial) {}

  // Runs it, and keeps it to mutate if it is novel.
  void offer(Input& input);
  // Keeps it whatever it does.
  void seed(Input input);
  void sweep(const Input& input);

  // A few dozen attempts, or the operands of one kept input.
  void step();

private:
  void keep(const Input& input, Novelty novelty);
  void followOperands(const Input& input);

  const Shape& shape_;
  generation::Generator& generator_;
  generation::Mutator mutator_;
  Trial& trial_;
  std::deque<Input> kept_;
  std::deque<std::size_t> unobserved_;
  std::size_t steps_ = 0;
  Input scratch_;
};

}  // namespace saber::profiler
