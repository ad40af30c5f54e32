// A vector with a fixed capacity that never allocates, so that it can be used inside malloc and signal
// handlers.
#pragma once

#include <cstddef>

namespace saber::guards {

// As a global it needs no constructor, and takes physical memory only for the pages that it has used.
template <class T, std::size_t kCapacity>
class BoundedList {
public:
  bool full() const { return size_ == kCapacity; }
  std::size_t size() const { return size_; }
  T* begin() { return items_; }
  T* end() { return items_ + size_; }
  T& operator[](std::size_t index) { return items_[index]; }

  // The list must not be full.
  T& add(const T& item) { return items_[size_++] = item; }
  void removeUnordered(std::size_t index) { items_[index] = items_[--size_]; }
  void clear() { size_ = 0; }

private:
  std::size_t size_;
  T items_[kCapacity];
};

}  // namespace saber::guards
