#define DOCTEST_CONFIG_IMPLEMENT_WITH_MAIN
#include <doctest/doctest.h>

int mean_bad(int, int);

TEST_SUITE("small") {
  TEST_CASE("mean, of two") {
    CHECK(mean_bad(2, 4) == 3);
    CHECK(mean_bad(1, 7) == 4);
    CHECK(mean_bad(10, 20) == 15);
  }
}
TEST_SUITE("nine") {
  TEST_CASE("mean, of two") {
    CHECK(mean_bad(9, 11) == 10);
  }
}
TEST_CASE("is meant to fail" * doctest::should_fail()) {
  CHECK(false);
}
