// What every format says of the run as a whole.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "similarity/result.h"

namespace saber::report {

// Set when the run could not look for clones, which is not the same as finding none.
std::optional<std::string> whyNothingAnalysed(const similarity::Result& result);

// Whether the user chose subjects, instead of taking every function.
bool hasChosenSubjects(const similarity::Result& result);

std::size_t failedFileCount(const similarity::Result& result);

struct SkipReason {
  std::string reason;
  std::vector<const similarity::FunctionEntry*> functions;
};

// The commonest first.
std::vector<SkipReason> skipReasons(const similarity::Result& result);

// "stopped at the time limit, with 3 functions and 12 pairs undone; …"
std::string describe(const similarity::Undone& undone);

}  // namespace saber::report
