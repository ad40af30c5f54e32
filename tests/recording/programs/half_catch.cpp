#if __has_include(<catch2/catch_test_macros.hpp>)
#include <catch2/catch_test_macros.hpp>
#else
#define CATCH_CONFIG_MAIN
#define CATCH_CONFIG_DISABLE_MATCHERS
#include <catch2/catch.hpp>
#endif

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
