// The part of AssumedMemory that gives a new cell its value, and writes that value to memory.
#include <bit>
#include <cstring>
#include <utility>

#include "generation/numbers.h"
#include "profiler/assumed/assumed_memory.h"
#include "profiler/assumed/default_values.h"
#include "profiler/assumed/streams.h"

namespace saber::profiler::assumed {
namespace {

using Kind = CellType::Kind;

void storePointer(std::byte* at, const std::byte* pointer) {
  std::memcpy(at, static_cast<const void*>(&pointer), sizeof pointer);
}

void buildNumber(const Cell& cell) {
  std::uint64_t bits = cell.value().bits;
  if (cell.type.kind() == Kind::Real && cell.size == sizeof(float))
    bits = std::bit_cast<std::uint32_t>(static_cast<float>(cell.value().asReal()));
  std::memcpy(cell.at, &bits, cell.size);
}

// In libstdc++ the header of an empty tree is its own first and last node.
void buildEmptyTree(std::byte* at) {
  storePointer(at + 2 * sizeof(void*), at);
  storePointer(at + 3 * sizeof(void*), at);
}

}  // namespace

void readNumber(CellType type, const std::byte* at, Value& value) {
  std::uint64_t bits = 0;
  std::memcpy(&bits, at, type.numberSize());
  const std::size_t spare = 64 - 8 * type.numberSize();
  if (type.kind() == Kind::Unsigned) return value.setNatural(bits);
  if (type.kind() == Kind::Signed) return value.setInteger(static_cast<std::int64_t>(bits << spare) >> spare);
  value.setReal(spare == 0 ? std::bit_cast<double>(bits)
                           : std::bit_cast<float>(static_cast<std::uint32_t>(bits)));
}

const TypeNode* AssumedMemory::pointeeOf(const Cell& cell) {
  return cell.node && cell.type.kind() == Kind::Pointer ? &types_.targetOf(*cell.node) : nullptr;
}

const layout::Layout* AssumedMemory::layoutOf(const Cell& cell) const {
  return cell.type.kind() == Kind::String ? types_.string().layout : cell.node ? cell.node->layout : nullptr;
}

bool AssumedMemory::copyReal(Cell& cell) {
  const std::byte* real = cell.block->real + cell.offset;
  const std::size_t readable = real_->readableBytes(real, cell.size);
  if (cell.type.kind() == Kind::Text) {
    cell.made = Value::text(
        {reinterpret_cast<const char*>(real), strnlen(reinterpret_cast<const char*>(real), readable)});
    return cell.made.items.size() < readable;
  }
  if (readable < cell.size) return false;
  if (cell.type.isNumber()) return readNumber(cell.type, real, cell.made), true;
  if (cell.type.kind() == Kind::Pointer) {
    const std::byte* pointer = nullptr;
    std::memcpy(static_cast<void*>(&pointer), real, sizeof pointer);
    return real_->translate(pointer, cell.type.detail(), cell.made);
  }
  const layout::Layout* layout = layoutOf(cell);
  if (!layout) return false;
  layout::Reading reading{*real_};
  layout->read(real, cell.made, reading);
  return !reading.cut && !reading.broken;
}

void AssumedMemory::chooseValue(Cell& cell) {
  cell.isReal = cell.block->real && copyReal(cell);
  if (cell.isReal) return;
  // A setting usually has the value that the program gives it.
  if (cell.block->kind == Block::Kind::Global && cell.type.isNumber() &&
      mix(input_->bits, cell.key()) % 4 != 0) {
    readNumber(cell.type, cell.at, cell.made);
    if (cell.made.bits != 0) return;
  }
  makeDefault(input_->bits, cell, shapes_.of(cell.type), pointeeOf(cell));
  if (cell.type.kind() == Kind::Text && cell.made.items.size() >= cell.size)
    cell.made.items.resize(cell.size - 1);
}

void AssumedMemory::build(Cell& cell) {
  const Value& value = cell.value();
  const Source source{cell.block, cell.offset};
  switch (cell.type.kind()) {
    case Kind::Unsigned:
    case Kind::Signed:
    case Kind::Real:
      return buildNumber(cell);
    case Kind::Pointer:
      return storePointer(cell.at, pointTo(value, pointeeOf(cell), source));
    case Kind::Text:
      for (std::size_t i = 0; i + 1 < cell.size; ++i)
        cell.at[i] = static_cast<std::byte>(value.items[i].bits);
      cell.at[cell.size - 1] = {};
      return;
    case Kind::Bytes:
      return fillBytes(value.bits, {cell.at, cell.size});
    case Kind::Stream:
      return storePointer(
          cell.at, value.isNothing() || !cell.node ? nullptr : openStream(cell.node->type.target(), value));
    case Kind::String:
    case Kind::Container: {
      std::memset(cell.at, 0, cell.size);
      const Source outer = std::exchange(building_, source);
      if (!layoutOf(cell)->build(value, cell.at, arena_)) failure_ = Cause::TouchesTooMuchState;
      building_ = outer;
      return;
    }
    case Kind::Mark:
      return;
  }
}

Cell* AssumedMemory::addCell(const Block& block, Place place, const Value* listed, const Access& access,
                             std::byte* at) {
  if (cellCount_ == cells_.size()) failure_ = Cause::TouchesTooMuchState;
  if (failure_ != Cause::None) return nullptr;
  Cell& cell = cells_[cellCount_++];
  cell.block = &block;
  cell.offset = place.offset;
  cell.size = place.size;
  cell.type = place.type;
  cell.node = place.node;
  cell.role = place.role;
  cell.access = access;
  cell.at = at;
  cell.listed = listed ? listed->items.data() : nullptr;
  cell.isReal = false;
  if (cell.role == Cell::Role::Input) {
    if (!listed) chooseValue(cell);
    if (cell.type.kind() == Kind::Text) cell.size = cell.type.sizeFor(cell.value());
    if (at) build(cell);
  } else if (cell.role == Cell::Role::Padding) {
    std::memset(at, 0, cell.size);
    if (cell.node) buildEmptyTree(at);
  }
  if (!cell.isOutput()) return &cell;
  guards::openAssumed({at, cell.size});
  cell.initialBytes = initialBytes_.size();
  initialBytes_.insert(initialBytes_.end(), at, at + cell.size);
  if (layoutOf(cell)) cell.initialContents = contentsOf_(cell);
  return &cell;
}

}  // namespace saber::profiler::assumed
