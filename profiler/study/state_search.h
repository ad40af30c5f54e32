// The directed steps of a search on assumed memory. Random mutation seldom hits the one cell among hundreds
// that a branch depends on, and most assumed states make some callee fail before the interesting code is
// reached.
#pragma once

#include <deque>
#include <unordered_map>

#include "profiler/study/search.h"

namespace saber::profiler::study {

class StateSearch {
public:
  // `search` must run its inputs on `harness`, and leave the outcome in `lastCall`.
  StateSearch(execution::Harness& harness, Search& search, const SearchTarget& target,
              const execution::Call& lastCall, Random& random);

  // Takes note of an input that reached a new branch of the function.
  void add(const execution::Input& input, bool completed);

  // Tries the changes that would make the call on this input decide otherwise, one at a time. `others` gets
  // the operands that it cannot use. Returns the work of watching the call.
  std::int64_t flipDecisions(const execution::Input& input, OperandLog& others);

  // Repairs one input on which the call failed, or tries one without each of its callees. Returns false if
  // there is nothing to do.
  bool step();
  // Lets later steps skip callees that return, so that the branches on their results can be reached.
  void allowSkippingAnyCallee() { skipsAnyCallee_ = true; }

private:
  // How far the last call got: the branches that it took in the function itself, and in all.
  std::pair<std::size_t, std::size_t> progress() const;
  void repair(execution::Input input);
  void skipEachCallee(const execution::Input& input);

  execution::Harness& harness_;
  Search& search_;
  const SearchTarget& target_;
  const execution::Call& call_;
  Random& random_;
  std::deque<execution::Input> failing_;
  std::deque<execution::Input> unskipped_;
  std::unordered_map<Hash, int> tries_;
  bool isRepairing_ = false;
  bool skipsAnyCallee_ = false;
};

}  // namespace saber::profiler::study
