// Says how naturally a call of a library function could stand in for a function, from their types alone.
// Mappings convert freely, and so can make two functions agree that no reader would call the same.
#pragma once

#include <cstddef>

#include "core/unit.h"

namespace saber::library {

// The outline of a function's parameters and result.
struct Signature {
  std::size_t parameters = 0;
  bool hasObjects = false;     // it has `this`, or a parameter that is a class or a struct
  bool hasOwnObjects = false;  // one of those is not of the standard library
  bool returnsObject = false;
  bool returnsPointer = false;
  bool hasReals = false;
  bool hasText = false;  // a parameter or `this` holds several characters or bytes
};

Signature signatureOf(const Unit& unit, const Function& function);

// Rules out library functions that agree with the subject only because a mapping converts between their
// types. For example, `fmin` agrees with a minimum of integers, and `strcpy` with a copy of a `std::string`.
bool canStandIn(const Signature& library, const Signature& subject);

// In how many respects the two differ.
unsigned distance(const Signature& one, const Signature& other);

}  // namespace saber::library
