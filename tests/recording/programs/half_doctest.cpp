#define DOCTEST_CONFIG_IMPLEMENT_WITH_MAIN
#include <doctest/doctest.h>

static int half(int n) {
  return n > 100 ? n : n / 2;
}

TEST_CASE("small ones") {
  SUBCASE("ten") {
    REQUIRE(half(10) == 5);
  }
  SUBCASE("six") {
    REQUIRE(half(6) == 3);
  }
}
TEST_CASE("large, even") {
  REQUIRE(half(300) == 150);
}
