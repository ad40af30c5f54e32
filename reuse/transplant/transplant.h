// Implements `saber transplant`, which gives tests to an untested function or class (the target). It finds a
// similar one that has tests (the donor), rewrites those tests to call the target, and keeps the ones that
// compile and pass.
#pragma once

#include <string>
#include <vector>

#include "core/function_ref.h"
#include "core/reason.h"
#include "driver/driver.h"
#include "reuse/writing/test_validator.h"

namespace saber::reuse {

struct TransplantRequest {
  std::string target;            // a function or a class; empty for everything that is untested
  std::filesystem::path output;  // a file, or a folder if there is no target
  std::optional<Framework> framework;
  driver::Options options;
};

struct UsedDonor {
  std::string donor;
  std::string target;
  std::string why;
  std::vector<std::string> rewrites;  // such as "Queue::pop -> Stack::pop: the same signature"
};

struct Transplanted {
  std::string target;
  std::vector<UsedDonor> donors;
  WrittenFile file;
  // A rewritten test that fails shows a difference between donor and target, and perhaps a bug in one of
  // them.
  std::vector<Rejection> rejections;
  std::vector<Reason> skips;  // why donors and tests were passed over
};

// `checkPath` is called with the path of each output file before any test is compiled, and may throw.
std::vector<Transplanted> transplant(const Program& program, store::Workspace& workspace,
                                     const TransplantRequest& request,
                                     FunctionRef<void(const std::filesystem::path&)> checkPath);

}  // namespace saber::reuse
