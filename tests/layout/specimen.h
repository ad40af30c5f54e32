#pragma once

#include <map>
#include <string_view>

#include "layout/layouts.h"
#include "tests/layout/specimens/specimens.h"

namespace saber::layout::testing {

Layouts& layouts();
// Of a field of specimens::Buildable or specimens::Others.
TypeRef typeOf(std::string_view field);
std::vector<std::string> buildableFields();

// Blocks from the heap, which real library code may free. Only they can be read, unless `trustsAll`.
// They are never freed here, since there is no telling which the library has.
class HeapMemory final : public Memory {
public:
  std::byte* allocate(std::size_t size, std::size_t alignment) override;
  std::size_t readableBytes(const void* address, std::size_t atMost) override;
  std::span<std::byte> blockAround(const void* address) override;

  bool trustsAll = false;
  std::size_t blocksLeft = SIZE_MAX;

private:
  std::map<std::byte*, std::size_t, std::less<>> blocks_;
};

// An object that a layout built.
class Built {
public:
  Built(std::string_view field, const Value& value);

  // Checks every pointer.
  Value read();
  // For after real code has allocated.
  Value readTrusting();

  HeapMemory memory;
  const Layout& layout;
  std::byte* at;
  bool cut = false;
  bool broken = false;
};

template <class T>
class Specimen : public Built {
public:
  using Built::Built;
  T& operator*() { return *reinterpret_cast<T*>(at); }
  T* operator->() { return &**this; }
};

#define SPECIMEN(field, ...) Specimen<decltype(specimens::Buildable::field)>(#field, __VA_ARGS__)

}  // namespace saber::layout::testing
