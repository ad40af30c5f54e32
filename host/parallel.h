#pragma once

#include <cstddef>

#include "core/function_ref.h"

namespace saber::host {

// The cores that this process may use.
unsigned coreCount();

// Calls `work(item, lane)` for each item below `count`, in order of starting, on up to `jobs` threads. `lane`
// is the thread's number. After an exception no more items start, and the first is thrown again here.
void forEach(std::size_t count, unsigned jobs, FunctionRef<void(std::size_t item, unsigned lane)> work);

}  // namespace saber::host
