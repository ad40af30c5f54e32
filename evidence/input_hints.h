// What holds for the inputs of all jobs in one run: what the user's config file says, and what is compared.
#pragma once

#include <string>
#include <vector>

#include "core/program.h"
#include "core/serialize.h"

namespace saber::evidence {

enum class Comparing : std::uint8_t {
  AnyFunctions,
  Revisions,  // each function with its own earlier version, which is in another code base
};

struct InputHints {
  std::vector<FunctionId> factories;  // functions that make objects, and are preferred to all other ways
  std::vector<std::string> samples;   // the contents of files that the program's entry points accept
  Comparing comparing = Comparing::AnyFunctions;
  SABER_SERIALIZE(factories, samples, comparing)
};

}  // namespace saber::evidence
