// The work behind `saber list`, `saber compare` and `saber detect`: study each function, compare the likely
// pairs, and rank what was found. Bad settings and names throw InputError before anything runs.
#pragma once

#include <chrono>
#include <span>

#include "analysis/policy.h"
#include "driver/driver.h"

namespace saber::analysis {

// Lists the functions without running any, so none has a study. `exclusions` is as in Settings.
Result list(const Program& program, std::span<const Exclusion> exclusions = {});

// Runs each function on its own, unless it is trivial or excluded or cannot be called.
Result studyAll(const Program& program, driver::Driver& driver, std::span<const Exclusion> exclusions = {});

// The same for a shard of the study stage, whose answers only go to the cache.
void studyOwnShare(const Program& program, driver::Driver& driver, std::span<const Exclusion> exclusions);

Result detect(const Program& program, driver::Driver& driver, const Settings& settings,
              MakePolicy makePolicy);

// Runs only these two functions, even if they are trivial. The result has one clone, whatever its score, or
// none if one of the two cannot be run.
Result compare(const Program& program, driver::Driver& driver, FunctionId subject, FunctionId candidate,
               const Settings& settings);

// Sets the result's statistics, and what was left undone.
void addCost(Result& result, const driver::Driver& driver, const driver::Shortfall& shortfall,
             std::chrono::steady_clock::time_point started);

}  // namespace saber::analysis
