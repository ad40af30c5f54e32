// A coverage-guided search whose inputs are the arguments of one call. It knows only the inputs and their
// shape (type). A SearchTarget decides what to run and when to stop.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "generation/mutator.h"
#include "generation/neighbours.h"
#include "profiler/execution/harness.h"
#include "profiler/study/search_loop.h"

namespace saber::profiler::study {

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

class SearchTarget {
public:
  virtual ~SearchTarget() = default;
  // Runs an input. It may first adjust the input to make it valid.
  virtual Novelty attempt(execution::Input& input) = 0;
  virtual void observe(const execution::Input& input, OperandLog& log) = 0;
  virtual bool isOver() const = 0;
};

class Search final : private InputKind<execution::Input> {
public:
  Search(const Shape& shape, generation::Generator& generator, SearchTarget& target);
  Search(const Search&) = delete;

  // Runs the input, and keeps it for mutation if it did something new.
  void offer(execution::Input& input) { loop_.offer(input); }
  // Runs the input, and keeps it in any case.
  void seed(execution::Input input);
  void sweep(const execution::Input& input);

  // Runs a few dozen mutations, or tries the comparison operands of one kept input.
  void step();

private:
  friend class SearchLoop<Value, Search>;

  Merit attempt(Value& input) override { return {target_.attempt(input)}; }
  void observe(const Value& input, OperandLog& log) override { target_.observe(input, log); }
  bool isOver() const override { return target_.isOver(); }
  void generate(Value& input) override { generator_.make(input, shape_, generation::InputStyle::Any); }
  void mutate(Value& child, const Value& parent) override;
  int roundLength(const Value& parent) const override;
  void replaceOperands(const Value& input, const generation::Operands& operands,
                       generation::Attempt attempt) override {
    generation::replaceOperands(input, shape_, operands, attempt);
  }

  const Shape& shape_;
  generation::Generator& generator_;
  generation::Mutator mutator_;
  SearchTarget& target_;
  SearchLoop<Value, Search> loop_;
};

}  // namespace saber::profiler::study
