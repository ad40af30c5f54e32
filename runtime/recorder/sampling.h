// Which calls are recorded. That depends on how many came before and on what their images cost, and never on
// an address or the clock, so a test that does the same gives the same sample.
#pragma once

#include <cstdint>

#include "runtime/recorder/exchange.h"

namespace saber::recorder {

// For one function in one process.
class Sampler {
public:
  struct Choice {
    std::uint64_t ordinal;
    bool isTaken;
    bool isFirstMissed;
    std::uint32_t countdown;  // calls until the next to ask about; 0 for no more in this test
  };

  void beginTest() {
    next_ = 1;
    missed_ = false;
  }

  // For the call at which the countdown ran out. In a test that is watched closely all are taken.
  Choice choose(bool closely) {
    const std::uint64_t ordinal = next_;
    // The call after the opening ones is asked about only to learn that there is one.
    const bool isTaken = closely ? ordinal <= kCloseCalls : ordinal != kOpeningCalls + 1 && affords(ordinal);
    const bool goesOn = isTaken || (!closely && affords(ordinal + 1));
    // Odd steps that grow by three quarters do not fall in with the period of a loop.
    const std::uint64_t step = closely || ordinal <= kOpeningCalls ? 1 : (ordinal * 3 / 4) | 1U;
    next_ += step;
    taken_ += isTaken ? 1 : 0;
    const bool isFirstMissed = !isTaken && !missed_;
    missed_ = missed_ || !isTaken;
    return {ordinal, isTaken, isFirstMissed,
            goesOn && step <= UINT32_MAX ? static_cast<std::uint32_t>(step) : 0};
  }

  void charge(std::uint64_t cost) { cost_ += cost; }

private:
  // Most unit tests call a function no more often, and so are recorded whole.
  static constexpr std::uint64_t kOpeningCalls = 8;
  // After this much, a function is recorded only for the first calls of each test.
  static constexpr std::uint64_t kAmpleCalls = 48;
  static constexpr std::uint64_t kAmpleCost = 12 << 10;
  static constexpr std::uint64_t kSparingCalls = 2;
  // And after this much, no more.
  static constexpr std::uint64_t kMostCalls = 256;
  static constexpr std::uint64_t kMostCost = 64 << 10;

  bool affords(std::uint64_t ordinal) const {
    if (taken_ < kAmpleCalls && cost_ < kAmpleCost) return true;
    return ordinal <= kSparingCalls && taken_ < kMostCalls && cost_ < kMostCost;
  }

  std::uint64_t next_ = 1;
  bool missed_ = false;
  std::uint64_t taken_ = 0;
  std::uint64_t cost_ = 0;
};

}  // namespace saber::recorder
