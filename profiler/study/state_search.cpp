#include "profiler/study/state_search.h"

#include <algorithm>

#include "core/assign.h"
#include "profiler/assumed/assumed_state.h"
#include "profiler/study/decisions.h"

namespace saber::profiler::study {
namespace {

using execution::Input;

// A change is tried on a few inputs only, since it mostly has the same effect on all.
constexpr int kTriesOfAChange = 2;
constexpr std::size_t kCalleeChangesPerInput = 12;
// After this many redraws without getting further in the function itself, the failing callee is skipped.
constexpr int kRedrawsBeforeSkipping = 8;
constexpr int kMostRepairs = 60;
// Once a callee has been skipped this often, it gets fewer chances.
constexpr int kSkipsOfAHopelessCallee = 2;
constexpr std::size_t kCellsRedrawn = 4;

}  // namespace

StateSearch::StateSearch(execution::Harness& harness, Search& search, const SearchTarget& target,
                         const execution::Call& lastCall, Random& random)
    : harness_(harness), search_(search), target_(target), call_(lastCall), random_(random) {}

void StateSearch::add(const Input& input, bool completed) {
  if (!completed && !isRepairing_) failing_.push_back(input);
  unskipped_.push_back(input);
}

std::int64_t StateSearch::flipDecisions(const Input& input, OperandLog& others) {
  Decisions decisions(harness_.context().state().memory(), others);
  execution::Call observed;
  harness_.run(input, observed, {&decisions});
  // The last decisions of a callee are the likeliest to change what it returns.
  std::vector<CellChange>& changes = decisions.ofSubject;
  for (std::size_t i = 0; i < kCalleeChangesPerInput && !decisions.ofCallees.empty(); ++i) {
    const std::size_t count = decisions.ofCallees.size();
    changes.push_back(decisions.ofCallees[std::max(random_.below(count), random_.below(count))]);
  }
  Input changed;
  std::unordered_set<Hash> tried;
  for (const CellChange& change : changes) {
    if (target_.isOver()) break;
    const auto listed = std::ranges::lower_bound(input.items[0].items, change.key, {}, &Value::bits);
    if (listed == input.items[0].items.end() || listed->bits != change.key) continue;
    if (tries_[change.aim] == kTriesOfAChange || !tried.insert(hashValue(change.value, change.key)).second)
      continue;
    ++tries_[change.aim];
    assign(changed, input);
    changed.items[0].items[listed - input.items[0].items.begin()].items[0] = change.value;
    changed.items[0].bits = random_.next();
    search_.offer(changed);
  }
  return observed.work;
}

std::pair<std::size_t, std::size_t> StateSearch::progress() const {
  const std::uint32_t first = harness_.context().program.firstBranch(harness_.id());
  const auto isOwn = [&](execution::BranchHits taken) {
    return taken.branch - first < harness_.function().branches.size();
  };
  return {std::ranges::count_if(call_.branches, isOwn), call_.branches.size()};
}

// Forgets what the call read shortly before it failed, so that other values are drawn for it, and keeps each
// attempt that gets further.
void StateSearch::repair(Input input) {
  assumed::AssumedState& state = harness_.context().state();
  search_.offer(input);
  Input best = input;
  std::vector<std::uint64_t> order;  // the keys of the cells that the best call read, in order
  std::vector<assumed::OutsideCalls::DirectCall> calls;
  std::pair<std::size_t, std::size_t> furthest;
  int redraws = 0;
  for (int attempt = 0; attempt < kMostRepairs && !call_.completed() && !target_.isOver(); ++attempt) {
    if (call_.trouble == execution::Call::Trouble::NotBuilt) return;
    const std::size_t callCount = state.calls().directCalls().size();
    const bool hangs = call_.ending == guards::Ending::OutOfFuel || call_.cause == Cause::TouchesTooMuchState;
    if (attempt == 0 || redraws < 0 || (progress() > furthest && !hangs)) {
      if (progress().first > furthest.first || callCount > calls.size() || redraws < 0) redraws = 0;
      furthest = progress();
      best = input;
      harness_.listTouched(best);
      order.clear();
      for (const assumed::Cell& cell : state.memory().cells()) order.push_back(cell.key());
      calls.assign(state.calls().directCalls().begin(), state.calls().directCalls().end());
    }
    assign(input, best);
    input.items[0].bits = random_.next();
    const bool isHopeless = !calls.empty() && tries_[indexOf(calls.back().callee)] >= kSkipsOfAHopelessCallee;
    if (++redraws > (isHopeless ? 1 : kRedrawsBeforeSkipping)) {
      if (calls.empty()) return;
      ++tries_[indexOf(calls.back().callee)];
      state.calls().skip(calls.back().callee, input.items[0]);
      redraws = -1;
    } else {
      const std::size_t lastFew = order.size() - std::min(order.size(), 1 + random_.below(kCellsRedrawn));
      const std::size_t kept = redraws % 2 == 1 && !hangs ? lastFew
                               : calls.empty()            ? random_.below(lastFew + 1)
                                                          : std::min(lastFew, calls.back().cellsBefore);
      std::vector<std::uint64_t> forgotten(order.begin() + static_cast<std::ptrdiff_t>(kept), order.end());
      std::ranges::sort(forgotten);
      std::erase_if(input.items[0].items,
                    [&](const Value& cell) { return std::ranges::binary_search(forgotten, cell.bits); });
    }
    search_.offer(input);
  }
}

void StateSearch::skipEachCallee(const Input& input) {
  constexpr int kResultsTried = 3;
  assumed::AssumedState& state = harness_.context().state();
  Input changed = input;
  search_.offer(changed);
  std::vector<FunctionId> callees;
  for (const auto& call : state.calls().directCalls()) {
    if (call.givesValues && std::ranges::count(callees, call.callee) == 0) callees.push_back(call.callee);
  }
  for (const FunctionId callee : callees) {
    if (target_.isOver() || ++tries_[mix(1, indexOf(callee))] > kTriesOfAChange) continue;
    for (int i = 0; i < kResultsTried; ++i) {
      assign(changed, input);
      changed.items[0].bits = random_.next();
      state.calls().skip(callee, changed.items[0]);
      search_.offer(changed);
    }
    if (call_.trouble == execution::Call::Trouble::NotBuilt) continue;
    harness_.listTouched(changed);
    OperandLog unused;
    flipDecisions(changed, unused);
  }
}

bool StateSearch::step() {
  std::deque<Input>& waiting = failing_.empty() && skipsAnyCallee_ ? unskipped_ : failing_;
  if (waiting.empty()) return false;
  // The latest input has got furthest.
  Input input = std::move(waiting.back());
  waiting.pop_back();
  isRepairing_ = &waiting == &failing_;
  isRepairing_ ? repair(std::move(input)) : skipEachCallee(input);
  isRepairing_ = false;
  return true;
}

}  // namespace saber::profiler::study
