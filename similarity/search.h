// Decides which pairs are run, in rounds that each use what the last found.
#pragma once

#include "similarity/ledger.h"
#include "similarity/population.h"
#include "similarity/settings.h"

namespace saber::similarity {

void search(const Population& population, const Settings& settings, unsigned jobs, Ledger& ledger);

}  // namespace saber::similarity
