#include "core/shaped_value.h"

#include <algorithm>
#include <map>

#include "core/print.h"

namespace saber {
namespace {

using Form = ShapeEntry::Form;

// Copies the shapes that a value leads to, so that the work follows the value and not the whole graph of
// types.
class TableWriter {
public:
  std::vector<ShapeEntry> take() { return std::move(table_); }

  std::uint32_t add(const Value& value, const Shape& shape) {
    const auto [index, isNew] = entryFor(&shape);
    if (const auto* number = shape.as<NumberShape>(); number && isNew) {
      table_[index] = {.form = Form::Number, .number = *number};
    } else if (const auto* maybe = shape.as<MaybeShape>(); maybe && !value.isNothing()) {
      setOnlyPart(index, Form::Maybe, add(value, *maybe->inner));
    } else if (const auto* sequence = shape.as<SequenceShape>()) {
      // Even an empty sequence needs its element, which tells text from other lists.
      if (isNew) setOnlyPart(index, Form::Sequence, add({}, *sequence->element));
      if (sequence->element->as<NumberShape>()) return index;
      for (const Value& item : value.items) add(item, *sequence->element);
    } else if (const auto* record = shape.as<RecordShape>()) {
      addMembers(index, value, record->members);
      table_[index].name = record->name;
    } else if (const auto* object = shape.as<ObjectShape>()) {
      addCalls(index, value, *object);
    }
    return index;
  }

private:
  std::pair<std::uint32_t, bool> entryFor(const void* original) {
    const auto [entry, isNew] = indexes_.try_emplace(original, table_.size());
    if (isNew) table_.emplace_back();
    return {entry->second, isNew};
  }

  void setOnlyPart(std::uint32_t index, Form form, std::uint32_t part) {
    table_[index] = {.form = form, .parts = {{.shape = part}}};
  }

  void addMembers(std::uint32_t index, const Value& value, const std::vector<Member>& members) {
    if (value.items.size() != members.size()) return;
    std::vector<ShapeEntry::Part> parts;
    for (std::size_t i = 0; i < members.size(); ++i)
      parts.push_back({members[i].name, add(value.items[i], *members[i].shape)});
    table_[index] = {.form = Form::Record, .parts = std::move(parts)};
  }

  void addCalls(std::uint32_t index, const Value& value, const ObjectShape& object) {
    table_[index].form = Form::Object;
    table_[index].name = object.name;
    for (const Value& call : value.items) {
      const std::vector<Operation>& operations = &call == value.items.data() ? object.makers : object.steps;
      const auto called = std::ranges::find(operations, call.bits, &Operation::key);
      if (called == operations.end()) continue;
      const auto [parameters, isNew] = entryFor(&*called);
      addMembers(parameters, call, called->parameters);
      if (isNew) table_[index].parts.push_back({called->name, parameters, called->key});
    }
  }

  std::vector<ShapeEntry> table_;
  std::map<const void*, std::uint32_t> indexes_;  // of the shapes and operations that are in the table
};

Shape shapeOf(const ShapeEntry& entry, const std::vector<ShapeEntry>& table,
              const std::vector<Shape>& shapes) {
  const auto membersOf = [&](const ShapeEntry& record) {
    std::vector<Member> members;
    for (const ShapeEntry::Part& part : record.parts) members.push_back({part.name, &shapes.at(part.shape)});
    return members;
  };
  if (entry.form == Form::Number) return {entry.number};
  if (entry.form == Form::Sequence) return {SequenceShape{&shapes.at(entry.parts.at(0).shape)}};
  if (entry.form == Form::Maybe) return {MaybeShape{&shapes.at(entry.parts.at(0).shape)}};
  if (entry.form == Form::Record) return {RecordShape{entry.name, membersOf(entry)}};
  if (entry.form == Form::Opaque) return {};
  std::vector<Operation> operations;
  for (const ShapeEntry::Part& part : entry.parts)
    operations.push_back({part.operationKey, part.name, membersOf(table.at(part.shape))});
  return {ObjectShape{entry.name, operations, operations}};
}

}  // namespace

ShapedValue withShape(const Value& value, const Shape& shape) {
  TableWriter writer;
  writer.add(value, shape);
  return {value, writer.take()};
}

std::string print(const ShapedValue& shaped) {
  std::vector<Shape> shapes(shaped.shapes.size());
  for (std::size_t i = 0; i < shapes.size(); ++i)
    shapes[i] = shapeOf(shaped.shapes[i], shaped.shapes, shapes);
  return print(shaped.value, shapes.empty() ? nullptr : shapes.data());
}

}  // namespace saber
