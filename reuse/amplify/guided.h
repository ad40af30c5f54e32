// New tests for the branches of functions.
#pragma once

#include <optional>

#include "profiler/driver/profiler.h"
#include "reuse/amplify/branches.h"
#include "reuse/writing/trial.h"

namespace saber::reuse {

struct GuidedRequest {
  std::vector<FunctionId> functions;
  std::optional<BranchChoice> branch;
  std::filesystem::path output;  // if it is empty the branches are only listed
  profiler::Options options;
};

// An input that faults. It is no test: a test must not pin undefined behaviour.
struct Finding {
  std::string function;
  std::string fault;
  std::string source;
};

struct Amplified {
  std::vector<FunctionBranches> functions;
  WrittenFile file;
  std::vector<Finding> findings;
  std::vector<Rejection> rejections;
};

Amplified amplify(const Program& program, store::Workspace& workspace, const GuidedRequest& request);

}  // namespace saber::reuse
