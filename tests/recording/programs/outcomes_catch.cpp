#include <catch2/catch_test_macros.hpp>
#include <cstdlib>

TEST_CASE("is skipped") {
  SKIP("not today");
}
TEST_CASE("fails in one section") {
  SECTION("first") {
    CHECK(false);
  }
  SECTION("second") {
    CHECK(true);
  }
}
TEST_CASE("throws") {
  throw 1;
}
TEST_CASE("may fail", "[!mayfail]") {
  CHECK(false);
}
TEST_CASE("should fail", "[!shouldfail]") {
  CHECK(true);
}
struct Fixture {
  int number = 1;
};
TEST_CASE_METHOD(Fixture, "has a fixture") {
  CHECK(number == 1);
}
TEST_CASE("aborts") {
  std::abort();
}
