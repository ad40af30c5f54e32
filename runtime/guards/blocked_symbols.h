// Gives a fake address to each symbol that sandboxed user code must not use, because it is forbidden (such as
// `unlink`) or undefined. No access is allowed at these addresses, so calling, reading or writing one faults,
// and the faulting address tells which symbol to report.
#pragma once

#include <string>

#include "runtime/guards/guards.h"
#include "runtime/guards/region.h"

namespace saber::guards {

void* blockedSymbolAddress(Ending ending, const std::string& symbol);
void endIfBlockedSymbol(Address address);

}  // namespace saber::guards
