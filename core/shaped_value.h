// A value together with the part of its shape (its type, see shape.h) that is needed to print it. Shapes
// refer to each other by pointer, so this is the form in which a value leaves the process that owns its
// shape.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "core/shape.h"

namespace saber {

// One shape in a table, where shapes refer to each other by index.
struct ShapeEntry {
  enum class Form : std::uint8_t { Opaque, Number, Sequence, Record, Maybe, Object };

  // The element of a sequence, a member of a record, or an operation of an object.
  struct Part {
    std::string name;
    std::uint32_t shape = 0;  // for an operation, a record of its parameters
    Hash operationKey = 0;

    SABER_SERIALIZE(name, shape, operationKey)
  };

  Form form = Form::Opaque;
  std::string name;
  NumberShape number;
  std::vector<Part> parts;
  SABER_SERIALIZE(form, name, number.kind, number.bits, number.isSigned, number.enumerators, number.isByte,
                  parts)
};

struct ShapedValue {
  Value value;
  std::vector<ShapeEntry> shapes;  // the first is the value's own
  SABER_SERIALIZE(value, shapes)
};

ShapedValue withShape(const Value& value, const Shape& shape);

// The same text as `print` gives for the value and its original shape.
std::string print(const ShapedValue& shaped);

}  // namespace saber
