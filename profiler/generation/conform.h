// Bringing values into shapes: exactly, to compare functions of different types, or by force, after a
// mutation.
#pragma once

#include "core/function_ref.h"
#include "core/shape.h"
#include "core/value.h"

namespace saber::generation {

// Whether the two shapes have values in common that are worth comparing.
bool convertible(const Shape& left, const Shape& right);

// False if something would be lost: a number out of range, a zero in a C string, repeats or order in a set.
bool convert(const Value& from, const Shape& shape, Value& to);

// Makes a list keep the rules of its shape: length, order, uniqueness, no zeros. Its items must keep theirs.
void repairList(Value& list, const SequenceShape& shape);
// The same at every depth.
void repair(Value& value, const Shape& shape);

// The operation that makes a Call of an object, or null.
const Operation* operationOf(const Value& call, const ObjectShape& shape, bool isMaker);

// Visits the items of a list or record and the arguments of an object's calls, one level down.
void forEachChild(Value& value, const Shape& shape, FunctionRef<void(Value&, const Shape&)> visit);
// Visits the value and all that it holds, parents first. A Maybe that holds something is also visited as
// that.
void forEachPart(Value& value, const Shape& shape, FunctionRef<void(Value&, const Shape&)> visit);

}  // namespace saber::generation
