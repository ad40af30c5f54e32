// Fits values to shapes. A Value is data in a form that does not depend on its C++ type, and a Shape
// describes the values that one type can hold. `convert` fits a value without loss, so that functions with
// different parameter types can be given the same input. `repair` fits it by force, after a random mutation.
// The header also has visitors for the parts of a value.
#pragma once

#include "core/function_ref.h"
#include "core/shape.h"
#include "core/value.h"

namespace saber::generation {

// Whether the two shapes have values in common that are worth comparing.
bool convertible(const Shape& left, const Shape& right);

// Returns false if information would be lost: a number out of range, a zero in a C string, or duplicates or
// order in a set.
bool convert(const Value& from, const Shape& shape, Value& to);

// Changes a list so that it obeys the rules of its shape: length, order, uniqueness and no zeros. Its items
// must already obey theirs.
void repairList(Value& list, const SequenceShape& shape);
// Like `repairList`, but for every list in the value, at any depth.
void repair(Value& value, const Shape& shape);

// An object's value is a list of Calls. Returns the constructor or factory (if `isMaker`) or the method that
// `call` refers to, or null.
const Operation* operationOf(const Value& call, const ObjectShape& shape, bool isMaker);

// Visits the items of a list or record, the arguments of an object's calls, and the values in assumed memory,
// one level down.
void forEachChild(Value& value, const Shape& shape, FunctionRef<void(Value&, const Shape&)> visit);
// Visits the value and all its parts, parents first. An optional or a pointer that is not empty is visited
// twice: with its MaybeShape, and with the inner shape.
void forEachPart(Value& value, const Shape& shape, FunctionRef<void(Value&, const Shape&)> visit);

}  // namespace saber::generation
