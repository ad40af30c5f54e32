// Implements `saber amplify` for an existing GoogleTest test. It makes small changes to the test's literals
// and calls, and runs each variation. Those that cover new branches are written to a file as new tests, with
// assertions of what the code does today.
#pragma once

#include "reuse/amplify/branch_tests.h"

namespace saber::reuse {

struct DeriveRequest {
  std::string test;  // "Suite.Name", or "CODEBASE:Suite.Name"
  std::filesystem::path output;
  std::optional<Framework> framework;
  driver::Options options;
};

struct DerivedTest {
  std::string name;
  std::vector<std::string> changes;
  std::vector<std::string> additions;  // the new branches, such as "ns::f, line 12: `n < 0` is true"
};

struct Derived {
  std::string original;
  std::size_t tried = 0;
  std::vector<DerivedTest> tests;
  WrittenFile file;
  std::vector<FaultingInput> faults;
  std::vector<Rejection> rejections;
  Reason whyNone;
};

// Throws InputError unless exactly one test has the requested name.
Derived amplifyTest(const Program& program, store::Workspace& workspace, const DeriveRequest& request);

}  // namespace saber::reuse
