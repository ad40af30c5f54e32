// Checks the tests that `saber amplify` wrote against mutants of the code that they run. The drafts assert
// all that they can observe. This finds out which of those assertions catch a bug, and removes the surplus.
#pragma once

#include "core/reason.h"
#include "reuse/writing/mutated_program.h"
#include "reuse/writing/test_validator.h"

namespace saber::reuse {

struct SurvivingMutant {
  std::string function;
  std::uint32_t line = 0;
  ir::MutationKind kind = ir::MutationKind::None;
};

struct MutationScore {
  std::size_t tried = 0;  // only mutants that a test reaches are tried
  std::size_t killed = 0;
  std::size_t assertionsRemoved = 0;
  std::vector<SurvivingMutant> survivors;  // those in the target functions
  Reason whyNotChecked;
};

// `validator` must just have validated `file`. If assertions are removed, the file must be validated again.
MutationScore checkAgainstMutants(const Program& program, TestValidator& validator, TestFile& file,
                                  std::span<const FunctionId> targets, unsigned jobs);

}  // namespace saber::reuse
