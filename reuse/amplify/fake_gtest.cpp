#include "reuse/amplify/fake_gtest.h"

#include <fmt/core.h>

namespace saber::reuse {

std::string fakeGtestHeader() {
  std::string header = R"header(#pragma once
#include <cstdio>
#include <cstring>
#include <limits>
#include <memory>
#include <stdexcept>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

namespace testing {

class Test {
public:
  virtual ~Test() {}
  void saberRun() { SetUp(); TestBody(); TearDown(); }

protected:
  virtual void SetUp() {}
  virtual void TearDown() {}
  virtual void TestBody() = 0;
};

struct Sink {
  template <class... T> Sink(const T&...) {}
  template <class T> Sink& operator<<(const T&) { return *this; }
};

template <class T> const char* nameOf = nullptr;
template <> inline const char* nameOf<int> = "int";
template <> inline const char* nameOf<unsigned> = "unsigned";
template <> inline const char* nameOf<long> = "long";
template <> inline const char* nameOf<long long> = "long long";
template <> inline const char* nameOf<unsigned long> = "unsigned long";
template <> inline const char* nameOf<double> = "double";
template <> inline const char* nameOf<std::string> = "std::string";

inline bool show(std::string_view text) {
  if (text.size() > 200 || text.find('\0') != text.npos) return false;
  std::printf("\"");
  for (const char c : text) {
    const char* named = std::strchr("\n\t\r\"\\?", c);
    if (named) std::printf("\\%c", c == '\n' ? 'n' : c == '\t' ? 't' : c == '\r' ? 'r' : c);
    else std::printf(c >= ' ' && c <= '~' ? "%c" : "\\%03o", static_cast<unsigned char>(c));
  }
  return std::printf("\"");
}

template <class T> std::enable_if_t<std::is_arithmetic_v<T>, bool> show(T value) {
  if constexpr (std::is_floating_point_v<T>) {
    if (value - value != 0) return false;
    std::printf("%.*g", sizeof value == 4 ? 9 : 17, static_cast<double>(value));
  } else if constexpr (std::is_signed_v<T>) {
    std::printf("%lld", static_cast<long long>(value));
  } else {
    std::printf("%lluu", static_cast<unsigned long long>(value));
  }
  return true;
}

template <class T> bool showAssertion(const std::vector<T>& values) {
  if (values.empty()) return std::printf("EXPECT_TRUE(\1.empty())");
  if (!nameOf<T> || values.size() > 40) return std::printf("EXPECT_EQ(\1.size(), %zuu)", values.size());
  if constexpr (std::is_arithmetic_v<T> || std::is_same_v<T, std::string>) {
    std::printf("EXPECT_EQ(\1, (std::vector<%s>{", nameOf<T>);
    for (std::size_t i = 0; i < values.size(); ++i) {
      std::printf(i == 0 ? "" : ", ");
      if (!show(values[i])) return false;
    }
  }
  return std::printf("}))");
}

template <class T> bool showAssertion(const T& value) {
  if constexpr (std::is_same_v<T, bool>) {
    return std::printf(value ? "EXPECT_TRUE(\1)" : "EXPECT_FALSE(\1)");
  } else if constexpr (std::is_arithmetic_v<T>) {
    std::printf("EXPECT_%sEQ(\1, ", std::is_integral_v<T> ? "" : sizeof value == 4 ? "FLOAT_" : "DOUBLE_");
    return show(value) && std::printf(")");
  } else if constexpr (std::is_same_v<T, std::string> || std::is_same_v<T, std::string_view>) {
    return std::printf("EXPECT_EQ(\1, ") && show(value) && std::printf(")");
  } else if constexpr (std::is_pointer_v<T>) {
    if constexpr (std::is_convertible_v<T, const char*>) {
      if (value) return std::printf("EXPECT_STREQ(\1, ") && show(value) && std::printf(")");
    }
    return std::printf(value ? "ASSERT_NE(\1, nullptr)" : "EXPECT_EQ(\1, nullptr)");
  } else {
    return false;
  }
}

// A line that does not end in a semicolon says nothing.
template <class Code> void see(int number, Code code) {
  const auto start = [&] { std::printf("\n\1%d ", number); };
  const auto threw = [&](const char* assertion) { start(); std::printf("%s;\n", assertion); };
#if __cpp_exceptions
  try {
#endif
    if constexpr (std::is_void_v<decltype(code())>) {
      code();
      threw("EXPECT_NO_THROW(\1)");
    } else {
      const auto& value = code();
      start();
      std::printf(showAssertion(value) ? ";\n" : "\n");
    }
#if __cpp_exceptions
  } catch (const std::invalid_argument&) { threw("EXPECT_THROW(\1, std::invalid_argument)");
  } catch (const std::out_of_range&) { threw("EXPECT_THROW(\1, std::out_of_range)");
  } catch (const std::runtime_error&) { threw("EXPECT_THROW(\1, std::runtime_error)");
  } catch (...) { threw("EXPECT_ANY_THROW(\1)"); }
#endif
}

}  // namespace testing

#define SABER_SEE(number, ...) ::testing::see(number, [&]() -> decltype(auto) { return __VA_ARGS__; })
#define SABER_TEST(S, N, Base) \
  struct S##_##N##_Test : Base { void TestBody() override; }; \
  extern "C" __attribute__((used)) void saber_run_##S##_##N() { S##_##N##_Test().saberRun(); } \
  void S##_##N##_Test::TestBody()
#define TEST(S, N) SABER_TEST(S, N, ::testing::Test)
#define TEST_F(S, N) SABER_TEST(S, N, S)

#define SABER_ALL(...) ::testing::Sink{__VA_ARGS__}
#define SABER_FIRST(value, ...) ::testing::Sink{value}
#define SABER_TRY(statement, ...) try { statement; } catch (...) {} ::testing::Sink{}
#define SCOPED_TRACE(...)
#define SUCCEED() ::testing::Sink{}
#define FAIL() ::testing::Sink{}
#define ADD_FAILURE() ::testing::Sink{}
#define EXPECT_THAT SABER_FIRST
#define ASSERT_THAT SABER_FIRST
)header";
  for (const char* severity : {"EXPECT", "ASSERT"}) {
    for (const char* check : {"TRUE", "FALSE", "EQ", "NE", "LT", "LE", "GT", "GE", "STREQ", "STRNE",
                              "STRCASEEQ", "FLOAT_EQ", "DOUBLE_EQ", "NEAR"})
      header += fmt::format("#define {}_{} SABER_ALL\n", severity, check);
    for (const char* check : {"THROW", "ANY_THROW", "NO_THROW"})
      header += fmt::format("#define {}_{} SABER_TRY\n", severity, check);
  }
  return header;
}

}  // namespace saber::reuse
