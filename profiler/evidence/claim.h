#pragma once

#include <string>

#include "profiler/evidence/comparison.h"

namespace saber::profiler {

// A comparison as a worker gives it, before its witness has been confirmed by another.
struct Compared {
  Comparison comparison;
  std::string
      claim;  // the witness and its mapping, which only a worker can read; empty if there is no witness

  template <class Archive>
  void serialize(Archive& archive, unsigned /*version*/) {
    archive & comparison & claim;
  }
};

}  // namespace saber::profiler
