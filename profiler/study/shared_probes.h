// Inputs that depend only on the structure of a shape, so that all functions whose inputs convert get the
// same.
#pragma once

#include <cstddef>

#include "core/shape.h"
#include "core/value.h"

namespace saber::profiler {

// The same for shapes that convert to each other.
Hash structureOf(const Shape& shape);

// Within one probe, values of different `choice` are related: of one alphabet, and often of one length.
Value sharedProbe(const Shape& shape, std::size_t probe, std::size_t choice);

}  // namespace saber::profiler
