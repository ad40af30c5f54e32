// New tests derived from an existing one.
#pragma once

#include "reuse/amplify/guided.h"

namespace saber::reuse {

struct OpenRequest {
  std::string test;  // "Suite.Name", or "CODEBASE:Suite.Name"
  std::filesystem::path output;
  profiler::Options options;
};

struct DerivedTest {
  std::string name;
  std::vector<std::string> changes;
  std::vector<std::string> additions;  // "ns::f, line 12: `n < 0` is true"
};

struct Derived {
  std::string original;
  std::size_t tried = 0;
  std::vector<DerivedTest> tests;
  WrittenFile file;
  std::vector<Finding> findings;
  std::vector<Rejection> rejections;
  std::string whyNone;
};

// Throws InputError if there is not exactly one such test.
Derived amplifyTest(const Program& program, store::Workspace& workspace, const OpenRequest& request);

}  // namespace saber::reuse
