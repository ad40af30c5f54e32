// Markers are calls that make explicit what LLVM's IR leaves undefined, and what saber checks when it runs a
// function. LLVM's passes do not know these functions, so they cannot remove a failure or assume it away.
#pragma once

#include <llvm/IR/InstrTypes.h>

namespace saber::solver {

enum class Marker : std::uint8_t {
  None,
  OverflowIf,     // (i1 condition)
  FaultIf,        // (i1 condition)
  Read,           // (ptr address, i64 size) faults unless that memory can be read
  Write,          // (ptr address, i64 size) faults unless that memory can be written
  Uninitialised,  // (i64 serial) returns what a local holds before it is assigned
  Keep,           // (ptr local) stops the passes from reasoning about the local's contents
  Branch,         // (i32 branch, i1 isTaken)
};

Marker markerOf(const llvm::Value& value);
// Whether it is a marker that can end the call.
inline bool isCheck(Marker marker) {
  return marker >= Marker::OverflowIf && marker <= Marker::Write;
}

void insertMarker(Marker marker, llvm::ArrayRef<llvm::Value*> arguments, llvm::Instruction& before);
llvm::Value* insertUninitialised(llvm::Type* type, llvm::Instruction& before);

// Call this before running passes. They would merge two uninitialised values that have the same serial.
void numberUninitialisedValues(llvm::Function& function);

}  // namespace saber::solver
