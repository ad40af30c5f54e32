// Gives functions and classes the tests of others that are like them.
#pragma once

#include <string>
#include <vector>

#include "core/function_ref.h"
#include "profiler/driver/profiler.h"
#include "reuse/writing/trial.h"

namespace saber::reuse {

struct TransplantRequest {
  std::string target;            // a function or a class; empty for all that is untested
  std::filesystem::path output;  // a folder, if there is no target
  profiler::Options options;
};

struct Donation {
  std::string donor;
  std::string target;
  std::string why;
  std::vector<std::string> routes;  // "Queue::pop -> Stack::pop: the same signature"
};

struct Transplanted {
  std::string target;
  std::vector<Donation> donations;
  WrittenFile file;
  // A test that fails is a difference between the two, and perhaps a bug in one.
  std::vector<Rejection> rejections;
  std::vector<std::string> skips;  // why donors and tests were passed over
};

// `checkPath` is shown each file's path before any test is compiled, and may throw.
std::vector<Transplanted> transplant(const Program& program, store::Workspace& workspace,
                                     const TransplantRequest& request,
                                     FunctionRef<void(const std::filesystem::path&)> checkPath);

}  // namespace saber::reuse
