// Chooses which calls of a function are recorded while the user's tests run, since recording all would be too
// slow. It takes the first few of each test and then ever fewer. The choice depends on the number of earlier
// calls and on the size of their recordings, never on an address or the clock, so the same test gives the
// same sample.
#pragma once

#include <cstdint>

#include "runtime/recorder/exchange.h"

namespace saber::recorder {

// The sampling state of one function in one process.
class Sampler {
public:
  struct Choice {
    std::uint64_t ordinal;
    bool isTaken;
    bool isFirstMissed;
    std::uint32_t countdown;  // calls until `choose` is needed again; 0 for no more in this test
  };

  void beginTest() {
    next_ = 1;
    missed_ = false;
  }

  // Decides on the call at which the countdown ran out. In a test that is recorded in detail, all calls up to
  // a limit are taken.
  Choice choose(bool isDetailed) {
    const std::uint64_t ordinal = next_;
    // The call after the opening ones is never taken. It is seen only to learn that some calls were missed.
    const bool isTaken =
        isDetailed ? ordinal <= kDetailedCalls : ordinal != kOpeningCalls + 1 && isWithinBudget(ordinal);
    const bool goesOn = isTaken || (!isDetailed && isWithinBudget(ordinal + 1));
    // The steps are odd and grow by three quarters, so that they do not match the period of a loop.
    const std::uint64_t step = isDetailed || ordinal <= kOpeningCalls ? 1 : (ordinal * 3 / 4) | 1U;
    next_ += step;
    taken_ += isTaken ? 1 : 0;
    const bool isFirstMissed = !isTaken && !missed_;
    missed_ = missed_ || !isTaken;
    return {ordinal, isTaken, isFirstMissed,
            goesOn && step <= UINT32_MAX ? static_cast<std::uint32_t>(step) : 0};
  }

  void charge(std::uint64_t cost) { cost_ += cost; }

private:
  // Most unit tests call a function at most this often, and so are recorded completely.
  static constexpr std::uint64_t kOpeningCalls = 8;
  // After this many calls or this cost, a function is recorded only for the first kSparingCalls of each test.
  static constexpr std::uint64_t kAmpleCalls = 48;
  static constexpr std::uint64_t kAmpleCost = 12 << 10;
  static constexpr std::uint64_t kSparingCalls = 2;
  // After this many calls or this cost, it is no longer recorded.
  static constexpr std::uint64_t kMostCalls = 256;
  static constexpr std::uint64_t kMostCost = 64 << 10;

  bool isWithinBudget(std::uint64_t ordinal) const {
    if (taken_ < kAmpleCalls && cost_ < kAmpleCost) return true;
    return ordinal <= kSparingCalls && taken_ < kMostCalls && cost_ < kMostCost;
  }

  std::uint64_t next_ = 1;
  bool missed_ = false;
  std::uint64_t taken_ = 0;
  std::uint64_t cost_ = 0;
};

}  // namespace saber::recorder
