// Addresses for symbols that user code must not reach. Nothing is mapped there, so one kind serves for both
// functions and variables, and the faulting address tells which symbol it was.
#pragma once

#include <string>

#include "runtime/guards/guards.h"
#include "runtime/guards/region.h"

namespace saber::guards {

void* poisonedAddress(Ending ending, const std::string& symbol);
void endIfPoisoned(Address address);

}  // namespace saber::guards
