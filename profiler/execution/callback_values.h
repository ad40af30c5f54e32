// The stand-ins for callbacks compute with numbers. These classes turn an argument of any type into numbers,
// and a number into an object of any type. They may be used while the user's code runs.
#pragma once

#include "core/function_ref.h"
#include "profiler/execution/context.h"

namespace saber::profiler::execution {

class NumberReader {
public:
  NumberReader(Context& context, TypeRef type);

  // Visits the numbers in the object at `at`, or in what it points to. A pointer to characters or to void
  // gives only its first byte, since its length is unknown. Faults if the object cannot be read.
  void read(const std::byte* at, FunctionRef<void(double)> visit) const;

  bool isPointer() const { return isPointer_; }
  // Whether the numbers leave out a part of the object.
  bool hidesState() const { return hidesState_; }

private:
  const layout::Layout* layout_;
  bool isIndirect_;
  bool isPointer_;
  bool hidesState_;
};

class NumberWriter {
public:
  NumberWriter(Context& context, TypeRef type);

  // Builds an object in zeroed memory. Each number in it is `number`, and each sequence has one item. A
  // `void*` gets a block of at least `blockSize` bytes. Returns false if the arena is full.
  bool write(double number, std::size_t blockSize, std::byte* at) const;

  const layout::Layout& layout() const { return layout_; }

private:
  const layout::Layout& layout_;
  bool isUntyped_;
  bool hasInvariants_;  // then only its simplest value is likely to be valid
};

}  // namespace saber::profiler::execution
