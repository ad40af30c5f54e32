#define CATCH_CONFIG_MAIN
#define CATCH_CONFIG_DISABLE_MATCHERS
#include <catch2/catch.hpp>

static int half(int n) {
  return n > 100 ? n : n / 2;
}

TEST_CASE("small ones") {
  SECTION("ten") {
    REQUIRE(half(10) == 5);
  }
  SECTION("six") {
    REQUIRE(half(6) == 3);
  }
}
TEST_CASE("large, even", "[tag]") {
  REQUIRE(half(300) == 150);
}
