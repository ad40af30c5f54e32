// The memory checks of the sandbox in which the worker runs the user's functions. Each check decides whether
// user code may read or write an address range, and reports the access to the Observer, if there is one. It
// returns only if the access is allowed; otherwise it ends the run as a bad access.
#pragma once

#include <cstddef>
#include <cstdint>

#include "core/trace_table.h"
#include "runtime/guards/region.h"

namespace saber::guards {

void findLibrarySegments();

// Whether `word` is an address that can differ between workers, because it depends on where the libraries
// were mapped, on what was loaded before, or on whether the code was optimised.
bool differsBetweenWorkers(Address word);

void checkRead(const void* address, std::size_t size, const TraceNode* node = nullptr);
void checkWrite(void* address, std::size_t size, const TraceNode* node = nullptr);

// A checked memmove and memset. They also charge the run's fuel (its work budget). The ranges may overlap.
void copyChecked(void* to, const void* from, std::size_t size, const TraceNode* node = nullptr);
void setChecked(void* to, int byte, std::size_t size, const TraceNode* node = nullptr);

template <class T>
T loadChecked(const T* from) {
  checkRead(from, sizeof(T));
  return *from;
}

template <class T, class Value>
void storeChecked(T* to, const Value& value) {
  checkWrite(to, sizeof(T));
  *to = static_cast<T>(value);
}

// Returns SIZE_MAX on overflow, which no check accepts as a size.
inline std::size_t saturatedProduct(std::size_t count, std::size_t size) {
  std::size_t product = 0;
  return __builtin_mul_overflow(count, size, &product) ? SIZE_MAX : product;
}

}  // namespace saber::guards
