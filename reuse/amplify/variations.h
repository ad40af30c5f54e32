// Makes variations of an existing unit test: copies of its body in which a literal is changed, or a call is
// added, repeated or removed. `saber amplify` runs them, and keeps those that cover new branches as new
// tests. Only the test is changed, never the code under test.
#pragma once

#include <map>

#include "reuse/amplify/steps.h"

namespace saber::reuse {

struct Variation {
  std::vector<TestStep> steps;
  std::vector<std::string> changes;  // descriptions, such as "3 became -3"
  std::vector<FunctionId> added;     // the methods that it calls and the original does not

  // Returns the body with each assertion replaced by code that prints the actual value.
  std::string bodyToRun() const;
  // Returns the body for the new test. `assertions` maps the index of a step (a statement of the test) to the
  // assertion that replaces it, which expects the value that the run printed. Other steps keep their text.
  std::string bodyToKeep(const std::map<std::size_t, std::string>& assertions) const;
};

// Returns the unchanged test first, then the variations with one change, then some with two. `constants` are
// the literals of the code under test, which are tried as new values.
std::vector<Variation> variationsOf(const Program& program, const UserTestFile& original,
                                    const Declaration& test, const Constants& constants, std::uint64_t seed);

}  // namespace saber::reuse
