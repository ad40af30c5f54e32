#pragma once

#include <optional>

#include "cli/command.h"
#include "report/baseline.h"

namespace saber::cli {

// --baseline, --fail-on-new and --write-baseline.
class Gate {
public:
  // Throws InputError for whatever is wrong with those options or their files, so make it before long work.
  explicit Gate(const Arguments& arguments);

  // Marks what is new, and writes the baseline that was asked for. Gives what --fail-on-new could not check.
  std::vector<report::Unchecked> review(const report::SearchedCode& code, similarity::Result& result) const;

private:
  void writeBaseline(const report::SearchedCode& code, const similarity::Result& result) const;
  const Arguments& arguments_;
  std::optional<report::Baseline> baseline_;
};

// For a result that was reviewed. Says why on stderr if it trips, since the report may go to a file.
ExitStatus gateStatus(const similarity::Result& result, std::span<const report::Unchecked> unchecked,
                      const Arguments& arguments);

}  // namespace saber::cli
