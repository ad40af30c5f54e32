// Makes the fixed inputs (probes) on which functions are fingerprinted. A probe's value depends only on the
// structure of a type (number, list, record), so all functions with convertible inputs get the same values,
// and their results can be compared by hash.
#pragma once

#include <cstddef>

#include "core/shape.h"
#include "core/value.h"

namespace saber::profiler::study {

// A hash that is the same for shapes that convert to each other.
Hash structureOf(const Shape& shape);

// The value of probe number `probe`. Within one probe, the values for different `choice` are related: they
// use one alphabet, and often have the same length.
Value sharedProbe(const Shape& shape, std::size_t probe, std::size_t choice);

}  // namespace saber::profiler::study
