// Asks the solver about the pairs in which the search found no difference. It may prove them equivalent, show
// that an untaken branch is dead, or suggest inputs. A suggestion counts only once a worker has run it.
#pragma once

#include <span>

#include "driver/driver.h"

namespace saber::analysis {

// `comparisons` are the driver's answers to the requests, with this effort. They get their proofs and lose
// their dead branches. If a suggested input shows something new, the pair is compared again.
void consultSolver(driver::Driver& driver, std::span<const driver::CompareRequest> requests,
                   evidence::Effort effort, std::span<evidence::Comparison> comparisons);

// Whether `later` has a witness, or a kind of caveat that `known` lacks.
bool showsMore(const evidence::Comparison& later, const evidence::Comparison& known);

}  // namespace saber::analysis
