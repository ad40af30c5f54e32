// The part of AssumedState that names the places which the last call read and wrote, as source code would.
#include <algorithm>
#include <cstring>

#include "core/demangle.h"
#include "core/print.h"
#include "core/text.h"
#include "layout/type_layout.h"
#include "profiler/assumed/assumed_state.h"
#include "profiler/assumed/streams.h"

namespace saber::profiler::assumed {
namespace {

using layout::loadPointer;

using evidence::PortValue;
using CellKind = CellType::Kind;

// How many pointers to new objects are followed, and how many places are listed in all.
constexpr unsigned kDeepestObject = 3;
constexpr std::size_t kMostPlaces = 200;
constexpr std::size_t kLongestText = 200;

PortValue place(const std::string& name, const Value& value, const Shape& shape = {}) {
  return {{evidence::SlotRole::Memory, name}, withShape(value, shape)};
}

// A place whose value is given in words, or as the name of another place.
PortValue placeHolding(const std::string& name, std::string text, std::size_t offset = 0) {
  PortValue described = place(name, {ValueKind::Place, 0, offset});
  described.pointsInto = std::move(text);
  return described;
}

// Applies a path such as `.next`, `[2].size` or nothing to a pointer.
std::string through(std::string pointer, const std::string& path) {
  if (pointer.starts_with('*') && !path.empty()) pointer = '(' + pointer + ')';
  if (path.empty()) return '*' + pointer;
  return path.starts_with('.') ? pointer + "->" + path.substr(1) : pointer + path;
}

std::string_view textAt(const std::byte* at, std::size_t readable) {
  const auto* text = reinterpret_cast<const char*>(at);
  return {text, strnlen(text, readable)};
}

}  // namespace

// The pointer to the block, or the variable that it is.
std::string AssumedState::nameOf(const Block& block) {
  const Source& source = block.source;
  if (!source.holder)
    return source.name.starts_with("_Z") ? demangled(std::string(source.name)) : std::string(source.name);
  const auto holds = [&](const Cell& cell) {
    return cell.block == source.holder && cell.offset == source.offset;
  };
  const auto cell = std::ranges::find_if(memory_.cells(), holds);
  const std::string name =
      nameOf(*source.holder, source.offset, cell == memory_.cells().end() ? nullptr : &*cell);
  return cell != memory_.cells().end() && memory_.layoutOf(*cell) ? name + "[...]" : name;
}

std::string AssumedState::nameOf(const Block& block, std::int32_t offset, const Cell* cell) {
  const std::string base = nameOf(block);
  if (block.kind == Block::Kind::Answers) {
    if (cell && cell->type.kind() == CellKind::Stream) return base;
    const std::int32_t call = offset / kCellsPerAnswer;
    const std::string name = base + "()" + (call > 0 ? " #" + std::to_string(call + 1) : "");
    return offset % kCellsPerAnswer == 0 ? name
                                         : name + " output " + std::to_string(offset % kCellsPerAnswer);
  }
  std::string path;
  const std::int64_t within = offset - block.typeOffset;
  const bool isText = cell && cell->type.kind() == CellKind::Text;
  const Leaf leaf = block.type
                        ? types_.leafAt(
                              *block.type, within,
                              [&](const Leaf& member) { return cell && member.node == cell->node; }, &path)
                        : Leaf{};
  if (isText && !leaf.array)
    return within == 0 ? base : base + (within < 0 ? " - " : " + ") + std::to_string(std::abs(within));
  if (isText && path.ends_with("[0]")) path.resize(path.size() - 3);
  // A smart pointer is shown as the pointer that it holds.
  for (const std::string_view inner : {"._M_t._M_t._M_head_impl", "._M_ptr"}) {
    if (path.ends_with(inner)) path.resize(path.size() - inner.size());
  }
  const std::int64_t rest = leaf.size > 0 ? within - leaf.offset : within;
  const std::string name = block.kind == Block::Kind::Pointee ? through(base, path) : base + path;
  return rest == 0 ? name : name + " at byte " + std::to_string(rest);
}

PortValue AssumedState::describePointer(const std::string& name, const std::byte* pointer) {
  if (!pointer) return place(name, {});
  if (const Block* block = memory_.windows().around(pointer)) {
    const std::int64_t offset = pointer - block->origin - block->typeOffset;
    const std::string base = nameOf(*block) == name && offset != 0 ? "its old value" : nameOf(*block);
    return offset >= 0 ? placeHolding(name, base, offset)
                       : placeHolding(name, base + " - " + counted(-offset, "byte"));
  }
  if (const jit::LoadedSymbol* symbol = addresses_.symbolAround(pointer)) {
    const Program& program = addresses_.program();
    if (const auto* function = std::get_if<FunctionId>(&symbol->id))
      return placeHolding(name, program.function(*function).name);
    return placeHolding(name, '&' + program.global(std::get<GlobalId>(symbol->id)).name,
                        pointer - symbol->memory.data());
  }
  if (const std::string_view written = writtenToFile(pointer); !written.empty())
    return placeHolding(name, "<a file that holds " + quote(written) + '>');
  const std::string_view text = textAt(pointer, arena_.readableBytes(pointer, kLongestText));
  const auto isPrintable = [](char c) { return c >= ' ' || c == '\n' || c == '\t' || c == '\r'; };
  if (!text.empty() && std::ranges::all_of(text, isPrintable))
    return place(name, Value::text(text), shapes_.text());
  return place(name, {ValueKind::Digest, 0, hasher_.finish(hasher_.ofPointer(pointer, nullptr))});
}

void AssumedState::describeObject(const std::string& name, const std::byte* at, const TypeNode& type,
                                  std::vector<PortValue>& places, unsigned depth) {
  if (places.size() >= kMostPlaces) return;
  const auto isFill = [](std::byte byte) { return withoutFill(byte) == guards::kRareFills[0]; };
  if (type.size > 1 && std::all_of(at, at + type.size, isFill)) return;
  if (type.kind == TypeNode::Kind::Record) {
    for (const TypeNode::Part& part : type.parts) {
      if (part.name.starts_with("_vptr")) continue;
      const std::string member = part.name.empty()       ? name
                                 : name.starts_with('*') ? through(name.substr(1), '.' + part.name)
                                                         : name + '.' + part.name;
      describeObject(member, at + part.offset, types_.of(part), places, depth);
    }
  } else if (type.is(CellKind::Pointer)) {
    const TypeNode& pointee = types_.targetOf(type);
    const std::byte* pointer = loadPointer(at);
    const bool isNewObject = pointee.kind == TypeNode::Kind::Record && arena_.blockAround(pointer).data() &&
                             arena_.readableBytes(pointer, pointee.size) == pointee.size;
    isNewObject&& depth < kDeepestObject ? describeObject('*' + name, pointer, pointee, places, depth + 1)
                                         : places.push_back(describePointer(name, pointer));
  } else if (type.kind == TypeNode::Kind::Scalar && type.cell.isNumber()) {
    Value number;
    readNumber(type.cell, at, number);
    places.push_back(place(name, number, shapes_.of(type.cell)));
  } else if (type.layout) {
    Value items;
    layout::Reading reading{arena_};
    type.layout->read(at, items, reading);
    hasher_.finish(0);
    places.push_back(place(name, items, type.layout->shape));
  } else {
    places.push_back(place(name, {ValueKind::Digest, 0, digestOf(at, type)}));
  }
}

void AssumedState::describeArgument(const std::string& name, const Value& pointer,
                                    std::vector<PortValue>& places) {
  const auto [id, offset] = AssumedAddress::fromBits(pointer.bits);
  for (const Block* block : memory_.windows().used()) {
    if (block->id == id && block->source.name != name)
      places.push_back(describePointer(name, block->origin + offset));
  }
}

std::vector<PortValue> AssumedState::describeInputs() {
  std::vector<PortValue> places;
  for (const Cell& cell : memory_.cells()) {
    if (cell.role != Cell::Role::Input || cell.access.isWrite || places.size() == kMostPlaces) continue;
    const Value& value = cell.value();
    if (cell.type.kind() == CellKind::Mark) {
      places.push_back(placeHolding(nameOf(*cell.block) + "()", "<not run>"));
      continue;
    }
    const std::string name = nameOf(*cell.block, cell.offset, &cell);
    if (value.kind != ValueKind::Assumed) {
      places.push_back(cell.type.kind() == CellKind::Bytes && value.bits != 0
                           ? placeHolding(name, '<' + counted(cell.size, "byte") + " of data>")
                           : place(name, value, shapes_.of(cell.type)));
      continue;
    }
    // A pointer to a block of its own goes without saying, if the cells of that block are listed.
    const auto [id, offset] = AssumedAddress::fromBits(value.bits);
    const auto used = memory_.windows().used();
    const auto target = std::ranges::find(used, id, &Block::id);
    if (target == used.end()) {
      places.push_back(describePointer(name, memory_.pointTo(value, nullptr, {})));
    } else if ((*target)->source.holder != cell.block || (*target)->source.offset != cell.offset) {
      places.push_back(describePointer(name, (*target)->origin + offset));
    } else if (cell.access.use == ValueUse::TestedPointer &&
               std::ranges::count(memory_.cells(), *target, &Cell::block) == 0) {
      places.push_back(placeHolding(name, "<not null>"));
    }
  }
  return places;
}

void AssumedState::describeChange(const Cell& cell, std::vector<PortValue>& places) {
  const std::string name = nameOf(*cell.block, cell.offset, &cell);
  if (cell.type.kind() == CellKind::String) return describeObject(name, cell.at, types_.string(), places);
  if (cell.node && cell.role != Cell::Role::Padding) return describeObject(name, cell.at, *cell.node, places);
  if (cell.size == sizeof(void*) &&
      (cell.type.kind() == CellKind::Pointer ||
       RealMemory::looksLikePointer(guards::addressOf(loadPointer(cell.at)))) &&
      (!loadPointer(cell.at) || RealMemory::looksLikePointer(guards::addressOf(loadPointer(cell.at)))))
    return places.push_back(describePointer(name, loadPointer(cell.at)));
  if (cell.size <= sizeof(void*) && cell.type.kind() != CellKind::Text) {
    Value number;
    readNumber(cell.type.isNumber() ? cell.type : CellType::number(CellKind::Signed, cell.size), cell.at,
               number);
    return places.push_back(place(name, number));
  }
  places.push_back(
      place(name, Value::text({reinterpret_cast<const char*>(cell.at), cell.size}), shapes_.text()));
}

PortValue AssumedState::describeCall(const OutsideCalls::Answered& call) {
  std::vector<std::string> arguments;
  for (std::size_t i = call.site->returnsInMemory ? 1 : 0; i < call.site->argumentCount; ++i) {
    const abi::CallOperand& operand = call.site->arguments()[i];
    const std::uint64_t bits = calls_.arguments()[call.firstArgument + i];
    if (operand.kind != abi::OperandKind::Pointer || (bits != 0 && !RealMemory::looksLikePointer(bits))) {
      Value number;
      const CellKind kind = operand.kind == abi::OperandKind::Real ? CellKind::Real : CellKind::Signed;
      readNumber(
          CellType::number(kind, operand.kind == abi::OperandKind::Pointer ? sizeof bits : operand.size),
          reinterpret_cast<const std::byte*>(&bits), number);
      arguments.push_back(print(number));
    } else if (guards::kStack.holds(bits) || guards::kLocals.holds(bits)) {
      arguments.push_back("<local, hash " + toHex(call.argumentsHash).substr(8) + '>');
    } else {
      const PortValue pointer = describePointer("", guards::pointerTo(bits));
      const std::size_t offset = pointer.value.value.bits;
      arguments.push_back(pointer.pointsInto.empty()
                              ? print(pointer.value)
                              : pointer.pointsInto + (offset == 0 ? "" : " + " + counted(offset, "byte")));
    }
  }
  return placeHolding("call", nameOf(*call.callee) + '(' + join(arguments, ", ") + ')');
}

std::vector<PortValue> AssumedState::describeOutputs() {
  std::vector<const Cell*> cells;
  for (const Cell& cell : memory_.cells()) cells.push_back(&cell);
  std::ranges::sort(cells, {}, &Cell::key);
  std::vector<PortValue> places;
  for (const Cell* cell : cells) {
    if (const std::string_view text = writtenTo(*cell); !text.empty())
      places.push_back(
          place('*' + nameOf(*cell->block, cell->offset, cell), Value::text(text), shapes_.text()));
    if (!cell->isOutput() || cell->block->isFreed || places.size() >= kMostPlaces) continue;
    const bool isChanged = changeOf(*cell) != 0;
    hasher_.finish(0);
    if (isChanged) describeChange(*cell, places);
  }
  for (const Block* block : memory_.windows().used()) {
    if (block->isFreed || block->newSize != 0)
      places.push_back(placeHolding(
          block->startOffset == 0 ? through(nameOf(*block), "")
                                  : "*(" + nameOf(*block) + " + " + std::to_string(block->startOffset) + ")",
          block->isFreed ? "<freed>" : "<resized to " + counted(block->newSize, "byte") + '>'));
  }
  for (const Watched& watched : watched_) {
    if (digestOf(watched) == watched.before) continue;
    const std::string name = '*' + std::string(watched.name);
    arena_.readableBytes(watched.object, watched.type->size) < watched.type->size
        ? places.push_back(placeHolding(name, "<freed>"))
        : describeObject(name, watched.object, *watched.type, places);
  }
  guards::forEachChangedFile([&](std::string_view path, std::optional<std::string_view> contents) {
    const std::string name = "file " + quote(path);
    places.push_back(contents ? place(name, Value::text(*contents), shapes_.text())
                              : placeHolding(name, "<removed>"));
  });
  for (const OutsideCalls::Answered& call : calls_.answered()) places.push_back(describeCall(call));
  return places;
}

}  // namespace saber::profiler::assumed
