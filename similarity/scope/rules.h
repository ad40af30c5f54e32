#pragma once

#include <set>
#include <vector>

#include "similarity/scope/glob.h"
#include "similarity/settings.h"

namespace saber::scope {

struct Globs {
  std::vector<Glob> include;  // none means all
  std::vector<Glob> exclude;
};

// The globs of the command line always hold. Those of the config, and the kinds that are left out by default,
// never hide all of something that the user named: a code base, a path or an `include`.
struct Rules {
  Globs given;
  Globs configured;
  std::set<similarity::Exclusion> with;  // kinds that are wanted after all
};

}  // namespace saber::scope
