// The part of AssumedMemory that decides which cell an untouched byte belongs to. It goes by the block's type
// where that fits the access, and by the access alone where the code has cast the pointer or has no type for
// it.
#include <algorithm>
#include <cstring>

#include "profiler/assumed/assumed_memory.h"
#include "profiler/assumed/default_values.h"

namespace saber::profiler::assumed {
namespace {

using CellKind = CellType::Kind;

constexpr std::int32_t kWord = sizeof(void*);
// An access this near the start of a block or an array of characters is taken to be to a string there.
constexpr std::int32_t kTextReach = 64;
constexpr std::uint32_t kLongestText = 256;
// Larger accesses to arrays and to untyped memory get one cell of bulk data, and not a cell for each item.
constexpr std::size_t kSmallestBulk = 96;
constexpr std::int32_t kKeptChunk = 256;

bool isPointer(const TypeNode& node) {
  return node.is(CellKind::Pointer) || node.is(CellKind::Stream);
}

// Whether the code uses the leaf as what its type says. A copy uses it as nothing in particular.
bool fits(const Leaf& leaf, const Access& access) {
  const TypeNode& node = *leaf.node;
  if (node.layout || node.kind == TypeNode::Kind::EmptyTree) return true;
  const bool isWhole =
      access.begin <= leaf.offset && leaf.offset + static_cast<std::int64_t>(leaf.size) <= access.end;
  if (access.use == ValueUse::Unknown) return isWhole || access.isByLibrary || !node.bitFields.empty();
  if (access.wantsPointer() || isPointer(node)) return access.wantsPointer() && isPointer(node) && isWhole;
  return (access.use == ValueUse::Real) == node.is(CellKind::Real) && (isWhole || !node.bitFields.empty());
}

std::uint64_t wordAt(const std::byte* at) {
  std::uint64_t word = 0;
  std::memcpy(&word, at, sizeof word);
  return word;
}

}  // namespace

Leaf AssumedMemory::leafAt(const Block& block, std::int32_t offset, const Access& access) {
  if (!block.type) return {};
  Access relative = access;
  relative.begin -= block.typeOffset;
  relative.end -= block.typeOffset;
  // A union's member is chosen only by a use that says what it is.
  Leaf leaf = types_.leafAt(*block.type, offset - block.typeOffset, [&](const Leaf& member) {
    return access.use != ValueUse::Unknown && member.size == access.size() && fits(member, relative);
  });
  if (leaf.node && !fits(leaf, relative)) leaf.node = nullptr;
  leaf.offset += block.typeOffset;
  leaf.arrayOffset += block.typeOffset;
  return leaf;
}

std::optional<AssumedMemory::Place> AssumedMemory::textFor(const Block& block, std::int32_t offset,
                                                           const Access& access, const Leaf& leaf) const {
  if (access.wantsPointer()) return std::nullopt;
  std::int32_t start = 0;
  std::uint64_t capacity = 0;
  if (leaf.array && leaf.array->target->isCharacter) {
    start = static_cast<std::int32_t>(leaf.arrayOffset);
    capacity = leaf.array->size > 1 ? leaf.array->size : 0;
  } else if (block.kind != Block::Kind::Pointee || (block.real && block.typeOffset != 0) ||
             (block.type ? !block.type->isCharacter
                         : access.size() > 1 && !(access.isByLibrary && access.size() != kWord))) {
    return std::nullopt;
  }
  const bool isUntouched =
      block.kind == Block::Kind::Copy ? offset == start : guards::closedBytes(block.origin + start, 1) == 1;
  if (offset < start || offset - start >= kTextReach || !isUntouched) return std::nullopt;
  const auto size = static_cast<std::uint32_t>(
      std::min<std::uint64_t>(capacity == 0 ? kLongestText : capacity, kLongestText));
  // Real bytes are a text only if they end like one.
  if (block.real && !std::memchr(block.real + start, 0, real_->readableBytes(block.real + start, size)))
    return std::nullopt;
  return Place{start, size, CellType(CellKind::Text, capacity)};
}

AssumedMemory::Place AssumedMemory::untypedPlace(const Block& block, std::int32_t offset,
                                                 const Access& access, const Leaf& leaf) const {
  std::size_t wanted = std::max(access.end - offset, 1);
  // Within a typed object, the untyped part ends with the union or the padding.
  if (leaf.size > 0 && !leaf.array && access.size() > kWord)
    wanted = std::min<std::size_t>(wanted, leaf.offset + leaf.size - offset);
  std::uint32_t size = std::max<std::uint32_t>(roomAt(block, offset, wanted), 1);
  if (size >= kSmallestBulk && (!block.real || access.isWrite))
    return {offset, size, CellType(CellKind::Bytes, size)};
  size = std::min<std::uint32_t>(size, access.size() <= kWord ? kWord : kWord - (offset & (kWord - 1)));

  bool isPointer = size == kWord && access.wantsPointer();
  if (size == kWord && block.real) {
    isPointer = real_->readableBytes(block.real + offset, kWord) == kWord &&
                RealMemory::looksLikePointer(wordAt(block.real + offset));
  } else if (size == kWord && access.use == ValueUse::Unknown && !access.isWrite &&
             (leaf.mayBePointer || !block.type)) {
    isPointer = defaultsToPointer(input_->bits, AssumedAddress{block.id, offset}.bits());
  }
  if (isPointer) return {offset, size, CellType(CellKind::Pointer, kWord)};
  const bool isReal = access.use == ValueUse::Real && (size == sizeof(float) || size == sizeof(double));
  return {offset, size,
          CellType::number(isReal                ? CellKind::Real
                           : size >= sizeof(int) ? CellKind::Signed
                                                 : CellKind::Unsigned,
                           size)};
}

// What is kept needs cells only so that writes to it are noticed.
AssumedMemory::Place AssumedMemory::keptPlace(const Block& block, std::int32_t offset,
                                              const Leaf& leaf) const {
  if (leaf.node && leaf.node->layout)
    return {static_cast<std::int32_t>(leaf.offset), static_cast<std::uint32_t>(leaf.size), leaf.node->cell,
            leaf.node, Cell::Role::Kept};
  std::int32_t start = offset / kKeptChunk * kKeptChunk;
  if (block.kind == Block::Kind::Global ||
      roomAt(block, start, kKeptChunk) <= static_cast<std::uint32_t>(offset - start))
    start = offset;
  const std::uint32_t size =
      roomAt(block, start, block.kind == Block::Kind::Global ? kWord : kKeptChunk - start % kKeptChunk);
  return {start, size, CellType(CellKind::Bytes, size), nullptr, Cell::Role::Kept};
}

AssumedMemory::Place AssumedMemory::placeFor(const Block& block, std::int32_t offset, const Access& access) {
  const Leaf leaf = leafAt(block, offset, access);
  if (!block.real && (block.kind == Block::Kind::Table || block.kind == Block::Kind::Static))
    return keptPlace(block, offset, leaf);
  if (!block.real && block.kind == Block::Kind::Global) {
    // A global's number may be anything, but what else it holds already is kept.
    const std::byte* first = block.origin + (leaf.node ? leaf.offset : offset);
    const bool isSet = std::any_of(first, first + (leaf.node ? leaf.size : 1),
                                   [](std::byte byte) { return byte != std::byte{}; });
    if (isSet && !(leaf.node && leaf.node->cell.isNumber() && !leaf.array))
      return keptPlace(block, offset, leaf);
  }
  if (const std::optional<Place> text = textFor(block, offset, access, leaf)) return *text;

  const bool isInArray = leaf.array || (block.type && block.type->kind == TypeNode::Kind::Scalar);
  const auto rest = static_cast<std::size_t>(access.end - offset);
  if (isInArray && rest >= kSmallestBulk && leaf.node && leaf.node->cell.isNumber() &&
      (!block.real || access.isWrite)) {
    const std::size_t inArray =
        leaf.array && leaf.array->size > 0 ? leaf.arrayOffset + leaf.array->size - offset : rest;
    const std::uint32_t size = roomAt(block, offset, std::min(rest, inArray));
    if (size >= kSmallestBulk) return {offset, size, CellType(CellKind::Bytes, size)};
  }
  if (leaf.isPadding && access.size() > leaf.size && access.use == ValueUse::Unknown && !block.real) {
    const std::uint32_t size =
        std::max<std::uint32_t>(roomAt(block, offset, leaf.offset + leaf.size - offset), 1);
    return {offset, size, CellType(CellKind::Bytes, size), nullptr, Cell::Role::Padding};
  }
  // A real pointer may lie where the type has a number.
  const bool hidesPointer = block.real && leaf.node && !leaf.node->layout && !isPointer(*leaf.node) &&
                            real_->readableBytes(block.real + offset, kWord) == kWord &&
                            offset % kWord == 0 && access.size() >= kWord &&
                            RealMemory::looksLikePointer(wordAt(block.real + offset));
  if (!leaf.node || hidesPointer)
    return untypedPlace(block, offset, access, leaf.isPadding || hidesPointer ? Leaf{} : leaf);
  const bool isTree = leaf.node->kind == TypeNode::Kind::EmptyTree;
  return {static_cast<std::int32_t>(leaf.offset), static_cast<std::uint32_t>(leaf.size),
          isTree ? CellType(CellKind::Bytes) : leaf.node->cell, leaf.node,
          isTree ? Cell::Role::Padding : Cell::Role::Input};
}

}  // namespace saber::profiler::assumed
