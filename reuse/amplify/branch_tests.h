// Implements `saber amplify` for functions. It generates tests that take the branches which the
// existing tests miss, and that assert what the code does today. The tests are compiled and run, and those
// that pass are written to a file.
#pragma once

#include <optional>

#include "driver/driver.h"
#include "reuse/amplify/branches.h"
#include "reuse/amplify/mutation_check.h"

namespace saber::reuse {

struct AmplifyRequest {
  std::vector<FunctionId> functions;
  std::optional<BranchChoice> branch;
  std::filesystem::path output;  // if empty, the branches are only listed
  std::optional<Framework> framework;
  driver::Options options;
};

// Code that makes a function fault. It is reported but not kept as a test, because a test must not assert
// undefined behaviour.
struct FaultingInput {
  std::string function;
  Reason fault;
  std::string source;
};

struct Amplified {
  std::vector<FunctionBranches> functions;
  WrittenFile file;
  std::vector<FaultingInput> faults;
  std::vector<Rejection> rejections;
  MutationScore mutants;
};

Amplified amplify(const Program& program, store::Workspace& workspace, const AmplifyRequest& request);

}  // namespace saber::reuse
