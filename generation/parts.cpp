#include "generation/parts.h"

#include "core/assign.h"
#include "core/function_ref.h"
#include "generation/conform.h"

namespace saber::generation {
namespace {

// `enter` returns whether to visit the parts inside the part that it is given.
void visit(Value& value, const Shape& shape, FunctionRef<bool(const Part&)> enter) {
  if (value.isNothing()) return;
  if (const auto* maybe = shape.as<MaybeShape>()) return visit(value, *maybe->inner, enter);
  if (!enter({&value, &shape}) || isText(shape)) return;
  forEachChild(value, shape, [&](Value& child, const Shape& childShape) { visit(child, childShape, enter); });
}

}  // namespace

std::vector<Part> partsOf(Value& value, const Shape& shape) {
  std::vector<Part> parts;
  visit(value, shape, [&](const Part& part) {
    parts.push_back(part);
    return true;
  });
  return parts;
}

std::vector<Part> outermostParts(Value& value, const Shape& shape, bool (*wanted)(const Part&)) {
  std::vector<Part> parts;
  visit(value, shape, [&](const Part& part) {
    if (!wanted(part)) return true;
    parts.push_back(part);
    return false;
  });
  return parts;
}

void copyWithPartReplaced(Value& copy, const Value& whole, const Shape& shape, Value& part,
                          Value replacement) {
  std::swap(part, replacement);
  assign(copy, whole);
  std::swap(part, replacement);
  repair(copy, shape);
}

Value joinRows(const Value& rows) {
  Value all = Value::list();
  for (const Value& row : rows.items) all.items.insert(all.items.end(), row.items.begin(), row.items.end());
  return all;
}

}  // namespace saber::generation
