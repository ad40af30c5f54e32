// Facts about a run as a whole that every report format states: whether anything could be analysed, which
// functions and files were skipped, and whether the run was stopped early.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "report/document.h"

namespace saber::report {

// Set when the run could not look for clones, which is not the same as finding none.
std::optional<std::string> whyNothingAnalysed(const Document& result);

// Whether the user chose subjects, instead of taking every function.
bool hasChosenSubjects(const Document& result);

std::size_t failedFileCount(const Document& result);

// The branches of all the functions that are neither trivial nor left out. Those of skipped functions count.
evidence::Coverage overallCoverage(const Document& result);

struct SkipReason {
  std::string reason;
  std::string cure;  // empty in a result that an earlier version saved
  std::vector<const FunctionEntry*> functions;
};

// The skipped functions grouped by reason, the commonest reason first.
std::vector<SkipReason> skipReasons(const Document& result);

// "stopped at the time limit, with 3 functions and 12 known pairs undone; …"
std::string describe(const Undone& undone);

}  // namespace saber::report
