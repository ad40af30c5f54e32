// A parallel for loop on threads, and the number of cores that are available for it.
#pragma once

#include <cstddef>

#include "core/function_ref.h"

namespace saber::host {

// Returns the number of cores that this process may use, given its CPU affinity and its cgroup quota.
unsigned coreCount();

// Calls `work(item, lane)` for each item below `count`, on up to `jobs` threads. Items are started in
// ascending order, and `lane` is the number of the thread. After an exception no more items start, and the
// first exception is rethrown here.
void forEach(std::size_t count, unsigned jobs, FunctionRef<void(std::size_t item, unsigned lane)> work);

}  // namespace saber::host
