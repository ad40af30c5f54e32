// The user's rules for which source files are searched for clones: include and exclude patterns, and whether
// test, generated and vendored code is wanted.
#pragma once

#include <set>
#include <vector>

#include "analysis/scope/glob.h"
#include "analysis/settings.h"

namespace saber::scope {

struct Globs {
  std::vector<Glob> include;  // none means all
  std::vector<Glob> exclude;
};

// The globs from the command line always apply. Those from the config file, and the kinds of code that are
// left out by default, never hide the whole of something that the user named: a code base, a path or an
// `include`.
struct Rules {
  Globs given;
  Globs configured;
  std::set<analysis::Exclusion> with;  // kinds that are left out by default, but that `--with` asks for
};

}  // namespace saber::scope
