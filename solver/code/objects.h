// Answers questions about the variables that a function's pointers point into.
#pragma once

#include <llvm/IR/DataLayout.h>
#include <llvm/IR/Value.h>

#include <optional>
#include <vector>

namespace saber::solver {

// The size in bytes of a local, a defined global, a struct that is passed by value, or the place for a
// result. Returns nothing for any other pointer.
std::optional<std::uint64_t> sizeOfObject(const llvm::Value& pointer, const llvm::DataLayout& layout);

// The values from which the pointer is computed, on all paths together.
llvm::SmallVector<const llvm::Value*, 2> basesOf(const llvm::Value& pointer);
// The one value from which the pointer is computed on every path, or null.
const llvm::Value* baseOf(const llvm::Value& pointer);

// Whether the address is at a constant offset in an object, with at least `size` bytes after it.
bool isWithinObject(const llvm::Value& address, std::uint64_t size, const llvm::DataLayout& layout);

// If the object's address is only used to access it, returns all pointers into it. Returns nothing if the
// address is stored, passed on, converted, mixed with another, or compared with an unrelated pointer.
std::optional<std::vector<const llvm::Value*>> pointersIntoPrivate(const llvm::Value& object);

// Whether the object's address is only used to load from it, and no such load is volatile.
bool isOnlyRead(const llvm::Value& object);

}  // namespace saber::solver
