// What the tests of the guards and of the loader share.
#pragma once

#include <gtest/gtest.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cstring>

#include "report/wording/reasons.h"
#include "runtime/guards/guards.h"
#include "runtime/guards/linking.h"

namespace saber::testing {

class Guarded : public ::testing::Test {
protected:
  void SetUp() override {
    guards::install();
    guards::begin({});
  }
};

inline std::string outcomeOf(FunctionRef<void()> code) {
  const guards::Outcome outcome = guards::run(code);
  return outcome.ending == guards::Ending::Returned ? "returns" : report::describe(outcome.reason());
}

// A block of exactly these bytes.
inline char* bytesInArena(std::string_view bytes) {
  auto* block = reinterpret_cast<char*>(guards::allocate(bytes.size()));
  bytes.copy(block, bytes.size());
  return block;
}

inline char* textInArena(const char* text) {
  return bytesInArena({text, std::strlen(text) + 1});
}

// What a symbol resolves to in user code.
template <class T>
T* model(const char* symbol) {
  void* reserved = guards::reservedSymbol(symbol);
  return reinterpret_cast<T*>(reserved != nullptr ? reserved : guards::librarySymbol(symbol));
}

template <class Result = long, class... Arguments>
Result call(const char* symbol, Arguments... arguments) {
  auto* function = model<Result(...)>(symbol);
  Result result{};
  EXPECT_EQ(outcomeOf([&] { result = function(arguments...); }), "returns") << symbol;
  return result;
}

template <class... Arguments>
std::string outcomeOfCall(const char* symbol, Arguments... arguments) {
  auto* function = model<void(...)>(symbol);
  return outcomeOf([&] { function(arguments...); });
}

template <class T>
T* inArena(const T& value = {}) {
  return new (guards::allocate(sizeof value)) T(value);
}

// Runs part of a test in a child process that can only report on stdout.
inline void confined(FunctionRef<void()> part) {
  std::fflush(stdout);
  const pid_t child = fork();
  ASSERT_GE(child, 0);
  if (child == 0) {
    guards::confine(STDOUT_FILENO);
    try {
      part();
    } catch (const std::exception& error) {
      ADD_FAILURE() << error.what();
    }
    std::fflush(stdout);
    _exit(::testing::Test::HasFailure() ? 1 : 0);
  }
  int status = -1;
  ASSERT_EQ(waitpid(child, &status, 0), child);
  EXPECT_EQ(status, 0);
}

}  // namespace saber::testing
