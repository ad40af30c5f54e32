// The CI gate of `saber detect`: implements --baseline, --fail-on-new and --write-baseline. A baseline is a
// file of accepted clones, and the gate fails the run when it finds a clone that is not in it.
#pragma once

#include <optional>

#include "cli/command.h"
#include "report/baseline.h"
#include "store/workspace.h"

namespace saber::cli {

class Gate {
public:
  // Throws InputError if those options or their files are wrong, so construct it before any long work.
  explicit Gate(const Arguments& arguments);

  // Marks what is new, and writes the baseline if one was asked for. Returns the code that --fail-on-new
  // could not check.
  std::vector<report::Unchecked> review(const report::SearchedCode& code, const store::Workspace& workspace,
                                        report::Document& result) const;

private:
  void writeBaseline(const report::SearchedCode& code, const report::Document& result) const;
  const Arguments& arguments_;
  std::optional<report::Baseline> baseline_;
};

// The exit status for a result that `review` has seen. A failure is explained on stderr, since the report may
// go to a file.
ExitStatus gateStatus(const report::Document& result, std::span<const report::Unchecked> unchecked,
                      const Arguments& arguments);

}  // namespace saber::cli
