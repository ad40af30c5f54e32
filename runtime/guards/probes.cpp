// The probes for fuel, branches, comparisons and undefined behaviour.
#include "runtime/guards/access.h"
#include "runtime/guards/bounded_list.h"
#include "runtime/guards/call.h"

namespace saber::guards {
namespace {

constexpr std::size_t kMostBranchesHit = std::size_t{1} << 22U;  // more than the largest programs have
BoundedList<abi::BranchCounter*, kMostBranchesHit> hitCounters;

}  // namespace

std::span<abi::BranchCounter* const> branchesHit() {
  return {hitCounters.begin(), hitCounters.size()};
}

void forgetBranches() {
  for (abi::BranchCounter* counter : hitCounters) counter->hits = 0;
  hitCounters.clear();
}

extern "C" {

std::int64_t __saber_fuel = 0;
std::uint64_t __saber_fast_limit = 0;
std::uint64_t __saber_fill = 0;
std::uint8_t __saber_observing = 0;

void __saber_block(const TraceNode* first, std::uint64_t cost) {
  __saber_fuel = 0;
  burn(cost);
  if (first != nullptr) tellObserver(&Observer::block, first);
}

void __saber_first_hit(abi::BranchCounter* counter) {
  if (!hitCounters.full()) hitCounters.add(counter);
}

void __saber_compare(std::int64_t left, std::int64_t right, std::uint32_t bits) {
  // Operands are reused as inputs, which must depend only on the seed, so ignore addresses that can vary.
  if (differsBetweenWorkers(left) || differsBetweenWorkers(right)) return;
  tellObserver(&Observer::compared, left, right, bits);
}

void __saber_compare_real(double left, double right) {
  tellObserver(&Observer::comparedReals, left, right);
}

void __saber_stop(abi::Stop why) {
  switch (why) {
    case abi::Stop::SignedOverflow:
      endRun(Ending::Overflowed, Cause::Overflows);
    case abi::Stop::DivisionByZero:
      endRun(Ending::Trapped, Cause::DividesByZero);
    case abi::Stop::IndexPastMember:
      endRun(Ending::Trapped, Cause::IndexesPastMember);
    case abi::Stop::SystemCall:
      endAsForbidden("the kernel from inline assembly");
    case abi::Stop::ThreadPointer:
      endAsForbidden("for the thread pointer in inline assembly");
    case abi::Stop::Unreachable:
      break;
  }
  endRun(Ending::Trapped, Cause::ReachesUnreachable);
}
}

}  // namespace saber::guards
