// What the user's config file says about making inputs.
#pragma once

#include <string>
#include <vector>

#include "core/program.h"
#include "core/serialize.h"

namespace saber::evidence {

struct InputHints {
  std::vector<FunctionId> factories;  // functions that make objects, and are preferred to all other ways
  std::vector<std::string> samples;   // the contents of files that the program's entry points accept
  SABER_SERIALIZE(factories, samples)
};

}  // namespace saber::evidence
