// Runs pairs of functions against each other, and gives each pair its verdict.
#pragma once

#include <span>
#include <vector>

#include "driver/driver.h"
#include "similarity/equivalence_graph.h"
#include "similarity/known_witnesses.h"

namespace saber::analysis {

// The functions must have been studied as the requests need. All three leave out the pairs that a limit kept
// from running.
std::vector<similarity::ComparedPair> runAndJudge(driver::Driver& driver,
                                                  std::span<const driver::CompareRequest> requests,
                                                  evidence::Effort effort);
std::vector<similarity::ComparedPair> compareAndJudge(driver::Driver& driver,
                                                      std::span<const evidence::FunctionPair> pairs);
// Implements similarity::Retry.
std::vector<similarity::ComparedPair> retry(driver::Driver& driver,
                                            std::span<const similarity::Retrial> retrials);

// Studies both functions on assumed memory. Returns whether they can then be compared.
bool studyAssuming(driver::Driver& driver, evidence::FunctionPair pair);

}  // namespace saber::analysis
