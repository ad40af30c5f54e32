// Decides whether user code may touch memory. The checks tell the observer, and return only if it may.
#pragma once

#include <cstddef>
#include <cstdint>

#include "core/trace_table.h"
#include "runtime/guards/region.h"

namespace saber::guards {

void findLibrarySegments();

// Whether it is an address that depends on where the libraries were mapped, what was loaded before, or the
// tier.
bool differsBetweenWorkers(Address word);

void checkRead(const void* address, std::size_t size, const TraceNode* node = nullptr);
void checkWrite(void* address, std::size_t size, const TraceNode* node = nullptr);

// These burn fuel too. The ranges may overlap.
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

// A size that overflows is one that no check lets through.
inline std::size_t saturatedProduct(std::size_t count, std::size_t size) {
  std::size_t product = 0;
  return __builtin_mul_overflow(count, size, &product) ? SIZE_MAX : product;
}

}  // namespace saber::guards
