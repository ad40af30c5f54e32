// Lets `detect` reuse the saved result of its last run, if it is asked the same question about the same code.
// Even with every job cached, choosing and ranking the pairs of a large project takes seconds.
#pragma once

#include <optional>

#include "cli/arguments.h"
#include "driver/job_runner.h"
#include "instrument/refresh/refresh.h"
#include "report/document.h"

namespace saber::cli {

class LastResult {
public:
  LastResult(store::Workspace& workspace, const instrument::CurrentProgram& current,
             const analysis::Settings& settings, const driver::Options& options, const Arguments& arguments);

  // Returns the saved result if it answers this run.
  std::optional<report::Document> find() const;
  // Saves the result. A complete one can be found by later runs.
  void save(const report::Document& result) const;

private:
  store::Workspace& workspace_;
  std::optional<Hash> question_;  // none if the result depends on more than the code and the options
};

}  // namespace saber::cli
