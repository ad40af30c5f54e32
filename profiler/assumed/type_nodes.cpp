#include "profiler/assumed/type_nodes.h"

#include <algorithm>
#include <cstdio>

#include "core/type_traits.h"

namespace saber::profiler::assumed {
namespace {

using Kind = TypeNode::Kind;
using CellKind = CellType::Kind;

constexpr std::uint64_t kWord = sizeof(void*);

// These have layouts, but their fields are better assumed one by one.
bool isTransparent(TypeRef type) {
  constexpr std::array kNames = {"std::pair",   "std::tuple",      "std::array",
                                 "std::atomic", "std::unique_ptr", "std::shared_ptr"};
  return std::ranges::count(kNames, type->templateName) > 0;
}

std::int64_t floorDivide(std::int64_t offset, std::uint64_t size) {
  const auto divisor = static_cast<std::int64_t>(size);
  return offset / divisor - (offset % divisor < 0 ? 1 : 0);
}

// An array at the end of a struct may be longer than it is declared.
bool endsInFlexibleArray(const TypeNode& node) {
  return node.kind == Kind::Record && !node.parts.empty() && node.parts.back().type.unit &&
         node.parts.back().type->kind == TypeKind::Array && node.parts.back().type->count <= 1;
}

void addName(std::string* path, const std::string& name) {
  if (path && !name.empty()) *path += '.' + name;
}

}  // namespace

StreamKind streamKindOf(TypeRef type) {
  // The size is checked because the FILE of another C library can have the same name.
  if (type->name == "_IO_FILE")
    return type->declaredOnly || type->size == sizeof(std::FILE) ? StreamKind::File : StreamKind::None;
  if (!type->templateName.starts_with("std::basic_") || type->name.find("<char,") == std::string::npos)
    return StreamKind::None;
  const std::string_view name =
      std::string_view(type->templateName).substr(std::string_view("std::basic_").size());
  if (name == "istream" || name == "istringstream") return StreamKind::In;
  if (name == "ostream" || name == "ostringstream") return StreamKind::Out;
  return name == "iostream" || name == "stringstream" ? StreamKind::InOut : StreamKind::None;
}

TypeNodes::TypeNodes(const Program& program, layout::Layouts& containers, CellShapes& shapes)
    : program_(program), containers_(containers), shapes_(shapes) {
  const auto library = [](const char* name, std::uint64_t size, std::vector<TypeId> arguments = {}) {
    return Type{.kind = TypeKind::Record,
                .name = name,
                .templateName = name,
                .size = size,
                .arguments = std::move(arguments)};
  };
  builtIn_.types = {Type{}, Type{.kind = TypeKind::Character, .name = "char", .size = 1},
                    library("std::char_traits", 1), library("std::allocator", 1),
                    library("std::basic_string", sizeof(std::string), {TypeId{1}, TypeId{2}, TypeId{3}})};
  string_ = &of({&builtIn_, TypeId{4}});
}

const TypeNode& TypeNodes::of(TypeRef type) {
  if (const auto known = nodes_.find(type); known != nodes_.end()) return known->second;
  TypeNode& node = nodes_[type];
  node.type = program_.completed(type);
  node.size = node.type->size;
  describe(node);
  return node;
}

void TypeNodes::describe(TypeNode& node) {
  const TypeRef type = node.type;
  node.isOfLibrary = type->name.starts_with("std::");
  if (isNumber(type) && node.size <= kWord) {
    describeNumber(node);
  } else if (isIndirect(type)) {
    const TypeRef target = program_.completed(type.target());
    node.kind = Kind::Scalar;
    node.cell = streamKindOf(target) != StreamKind::None
                    ? CellType(CellKind::Stream)
                    : CellType(CellKind::Pointer, std::max<std::uint64_t>(target->size, 1));
  } else if (type->kind == TypeKind::Array) {
    node.kind = program_.completed(type.target())->size > 0 ? Kind::Array : Kind::Untyped;
  } else if (type->name == "std::_Rb_tree_header") {
    node.kind = Kind::EmptyTree;
  } else if ((type->kind == TypeKind::Record || type->kind == TypeKind::Union) && !type->declaredOnly &&
             !describeContainer(node)) {
    describeRecord(node);
  }
}

void TypeNodes::describeNumber(TypeNode& node) {
  const TypeRef type = node.type;
  const Shape& shape = containers_.of(type).shape;
  const auto* number = shape.as<NumberShape>();
  if (!number) return;
  Hash variety = number->kind == NumberKind::Integer || number->kind == NumberKind::Real
                     ? 0
                     : static_cast<Hash>(number->kind) + 1;
  // Types with one cell type share the shape that the worker met first, so theirs must not differ.
  if (number->isByte) variety = hashText("byte", variety);
  for (const Enumerator& enumerator : number->enumerators)
    variety = hashText(enumerator.name, mix(variety, enumerator.value));
  node.kind = Kind::Scalar;
  node.cell = CellType::number(number->kind == NumberKind::Real ? CellKind::Real
                               : number->isSigned               ? CellKind::Signed
                                                                : CellKind::Unsigned,
                               node.size, variety);
  node.isCharacter = number->kind == NumberKind::Character && node.size == 1;
  shapes_.add(node.cell, shape);
}

bool TypeNodes::describeContainer(TypeNode& node) {
  const TypeRef type = node.type;
  if (!node.isOfLibrary || isTransparent(type)) return false;
  const layout::Layout& layout = containers_.of(type);
  // An object shape means that the catalog has no layout of its own for the type.
  if (layout.shape.as<ObjectShape>() || containers_.whyNotBuildable(type)) return false;
  const bool isString = type->templateName == "std::basic_string" && isText(layout.shape);
  node.kind = Kind::Scalar;
  node.layout = &layout;
  // Two files may each have a type of their own with one name.
  Hash identity = hashText(type->name, type->size);
  for (const TypeId argument : type->arguments)
    identity = mix(identity, TypeRef { type.unit, argument } -> size);
  node.cell = isString ? CellType(CellKind::String) : CellType(CellKind::Container, identity);
  if (!isString) shapes_.add(node.cell, layout.shape);
  return true;
}

// Bit fields that share bytes are one cell.
void TypeNodes::addBitField(TypeNode& record, const Field& field) {
  const std::uint64_t end = (field.bitOffset + field.bitWidth + 7) / 8;
  const bool continues = record.kind == Kind::Record && !record.parts.empty() && record.parts.back().node &&
                         end - record.parts.back().offset <= kWord;
  if (!continues) {
    if (end - field.offset() > kWord) return;
    record.parts.push_back(
        {.offset = field.offset(), .node = &bitFieldRuns_.emplace_back(TypeNode{.kind = Kind::Scalar})});
  }
  TypeNode::Part& part = record.parts.back();
  TypeNode& run = bitFieldRuns_.back();
  part.name += (part.name.empty() ? "" : "|") + field.name;
  part.size = run.size = end - part.offset;
  run.cell = CellType::number(CellKind::Unsigned, run.size);
  run.bitFields.push_back({static_cast<std::uint8_t>(field.bitOffset - 8 * part.offset),
                           static_cast<std::uint8_t>(field.bitWidth)});
}

void TypeNodes::describeRecord(TypeNode& node) {
  const TypeRef type = node.type;
  node.kind = type->kind == TypeKind::Union ? Kind::Union : Kind::Record;
  node.structure = node.size;
  for (const Field& field : type->fields) {
    const TypeRef held = program_.completed(type.sibling(field.type));
    node.structure = mix(mix(node.structure, field.bitOffset), static_cast<Hash>(held->kind));
    node.linksToItself |= held->kind == TypeKind::Pointer && held.target()->name == type->name;
    const bool isEmptyBase = field.role == FieldRole::Base && held->size == 1 && held->fields.empty();
    if (field.bitWidth > 0) {
      addBitField(node, field);
    } else if (field.role != FieldRole::VirtualBase && !isEmptyBase) {
      node.parts.push_back({field.name, field.offset(), held->size, held});
    }
  }
  if (node.kind == Kind::Union) return;
  // Of parts at one offset, all but the largest are empty.
  std::ranges::sort(node.parts, {},
                    [](const TypeNode::Part& part) { return std::tuple(part.offset, part.size, part.name); });
  for (std::size_t i = 0; i < node.parts.size(); ++i) {
    TypeNode::Part& part = node.parts[i];
    const std::uint64_t room =
        (i + 1 < node.parts.size() ? node.parts[i + 1].offset : node.size) - part.offset;
    part.size = part.size == 0 ? room : std::min(part.size, room);
  }
}

// `leaf` has the offset and size of the object of type `node` that holds the byte at `offset`.
Leaf TypeNodes::descend(const TypeNode& node, Leaf leaf, std::int64_t offset,
                        FunctionRef<bool(const Leaf&)> fits, std::string* path) {
  if (node.isOfLibrary && leaf.offset == offset && leaf.librarySize == 0) leaf.librarySize = leaf.size;
  const auto within = static_cast<std::uint64_t>(offset - leaf.offset);
  const auto enter = [&](const TypeNode::Part& part, std::string* named) {
    Leaf inner = leaf;
    inner.offset += static_cast<std::int64_t>(part.offset);
    inner.size = part.size;
    addName(named, part.name);
    return descend(of(part), inner, offset, fits, named);
  };
  switch (node.kind) {
    case Kind::Untyped:
      return leaf;
    case Kind::Scalar:
    case Kind::EmptyTree:
      leaf.node = &node;
      leaf.size = node.size;
      return leaf;
    case Kind::Array: {
      const TypeNode& item = targetOf(node);
      if (!leaf.array || item.isCharacter) {
        leaf.array = &node;
        leaf.arrayOffset = leaf.offset;
      }
      if (path) *path += '[' + std::to_string(within / item.size) + ']';
      leaf.offset += static_cast<std::int64_t>(within / item.size * item.size);
      leaf.size = item.size;
      return descend(item, leaf, offset, fits, path);
    }
    case Kind::Union:
      for (const TypeNode::Part& part : node.parts) {
        if (within >= part.size && part.size > 0) continue;
        const Leaf member = enter(part, nullptr);
        if (member.node && fits(member)) return path ? enter(part, path) : member;
        leaf.mayBePointer |= member.mayBePointer || (member.node && member.node->is(CellKind::Pointer));
      }
      return leaf;
    case Kind::Record:
      break;
  }
  const auto next = std::ranges::upper_bound(node.parts, within, {}, &TypeNode::Part::offset);
  const std::uint64_t filled = next == node.parts.begin() ? 0 : (next - 1)->offset + (next - 1)->size;
  if (within < filled || (next == node.parts.end() && endsInFlexibleArray(node)))
    return enter(*(next - 1), path);
  leaf.isPadding = true;
  leaf.offset += static_cast<std::int64_t>(filled);
  leaf.size = (next == node.parts.end() ? std::max(leaf.size, within + 1) : next->offset) - filled;
  return leaf;
}

Leaf TypeNodes::leafAt(const TypeNode& type, std::int64_t offset, FunctionRef<bool(const Leaf&)> fits,
                       std::string* path) {
  if (type.size == 0 && (type.kind == Kind::Untyped || offset < 0)) return {};
  const bool isInFirst = type.size == 0 || (offset >= 0 && endsInFlexibleArray(type));
  const std::int64_t index = isInFirst ? 0 : floorDivide(offset, type.size);
  if (path && index != 0) *path += '[' + std::to_string(index) + ']';
  return descend(type, {.offset = index * static_cast<std::int64_t>(type.size), .size = type.size}, offset,
                 fits, path);
}

}  // namespace saber::profiler::assumed
