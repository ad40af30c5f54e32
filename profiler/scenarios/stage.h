// What all the scripts of one job share.
#pragma once

#include "profiler/scenarios/repertoire.h"

namespace saber::profiler {

struct Stage {
  Context& context;
  const Surface& surface;
  Literals literals{context, surface};
  Repertoire repertoire{context, surface, literals};
  std::int64_t work = 0;  // in units of fuel, of which a core does about 80 million a second
};

}  // namespace saber::profiler
