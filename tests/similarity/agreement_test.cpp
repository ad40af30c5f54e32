#include "evidence/agreement.h"

#include <gtest/gtest.h>

namespace saber::evidence {
namespace {

constexpr Hash kFirstInput = ~Hash{0};

Answer computed(Hash value) {
  return {value, value};
}

// Answers that equal the input count as handed back.
Agreement agreementOf(Hash (*first)(Hash), Hash (*second)(Hash)) {
  AgreementTally tally;
  for (Hash input = 1000; input < 2000; ++input) {
    const auto answer = [&](Hash value) {
      return value == input ? Answer{value, kFirstInput} : computed(value);
    };
    if (first(input) == second(input)) {
      tally.addAgreeing(answer(first(input)), [&] { return input; });
    } else {
      tally.addDiffering(answer(first(input)), answer(second(input)));
    }
  }
  return tally.agreement();
}

TEST(Agreement, IsMeasuredAgainstWhatChanceWouldGive) {
  struct Case {
    const char* what;
    Hash (*first)(Hash);
    Hash (*second)(Hash);
    double kappa;
    bool isBeyondChance;
  };
  // clang-format off
  const Case cases[] = {
      {"varied answers", [](Hash n) { return n % 7; }, [](Hash n) { return n % 7; }, 1, true},
      {"one constant", [](Hash) -> Hash { return 3; }, [](Hash) -> Hash { return 3; }, 0, false},
      {"the input handed back", [](Hash n) { return n; }, [](Hash n) { return n; }, 0, false},
      {"a rare answer that both give", [](Hash n) -> Hash { return n % 500 == 0; }, [](Hash n) -> Hash { return n % 500 == 0; }, 1, true},
      {"two checks that reject nearly all", [](Hash n) -> Hash { return n % 100 == 1; }, [](Hash n) -> Hash { return n % 100 == 2; }, 0, false},
      {"two that nearly always hand back", [](Hash n) { return n % 100 == 1 ? 0 : n; }, [](Hash n) { return n % 100 == 2 ? 0 : n; }, 0, false},
      {"a difference on one input in 100", [](Hash n) { return n % 7; }, [](Hash n) { return n % 100 == 0 ? 9 : n % 7; }, 0.99, true},
  };
  // clang-format on
  for (const Case& each : cases) {
    const Agreement agreement = agreementOf(each.first, each.second);
    EXPECT_NEAR(agreement.kappa, each.kappa, 0.01) << each.what;
    EXPECT_EQ(agreement.isBeyondChance(), each.isBeyondChance) << each.what;
  }
}

TEST(Agreement, CountsARepeatedInputOnce) {
  AgreementTally tally;
  for (int repeat = 0; repeat < 1000; ++repeat) {
    for (const Hash input : {0, 1}) tally.addAgreeing(computed(input), [&] { return input; });
  }
  EXPECT_DOUBLE_EQ(tally.agreement().bits, 2);
}

}  // namespace
}  // namespace saber::evidence
