#include "profiler/assumed/assumed_memory.h"

#include <algorithm>
#include <cstring>

#include "core/assign.h"
#include "generation/generator.h"
#include "profiler/assumed/default_values.h"
#include "profiler/assumed/graph_hasher.h"
#include "profiler/assumed/split_pointers.h"
#include "runtime/guards/interception.h"

namespace saber::profiler::assumed {
namespace {

using Kind = Block::Kind;

// A call that touches more is walking through memory without end, or is too slow to be worth repeating.
constexpr std::size_t kMostCells = 600;
constexpr std::size_t kMostBytes = 256 * 1024;

// Whether a global holds more than a setting: it is a filled array, or points to something other than itself.
bool isTable(std::span<const std::byte> memory, const TypeNode& type) {
  constexpr std::size_t kBytesExamined = 1024;
  if (type.kind == TypeNode::Kind::Scalar) return false;
  for (std::size_t at = 0; at < std::min(memory.size(), kBytesExamined); at += sizeof(std::uint64_t)) {
    std::uint64_t word = 0;
    std::memcpy(&word, &memory[at], std::min(sizeof word, memory.size() - at));
    const bool pointsElsewhere =
        RealMemory::looksLikePointer(word) && word - guards::addressOf(memory.data()) >= memory.size();
    if (type.kind == TypeNode::Kind::Array ? word != 0 : pointsElsewhere) return true;
  }
  return false;
}

}  // namespace

AssumedMemory::AssumedMemory(TypeNodes& types, CellShapes& shapes, ProgramAddresses& addresses,
                             layout::Memory& arena, ContentsOf contentsOf)
    : types_(types),
      shapes_(shapes),
      addresses_(addresses),
      arena_(arena),
      contentsOf_(std::move(contentsOf)),
      cells_(kMostCells) {
  otherBlocks_.reserve(kMostCells);
}

void AssumedMemory::start(const Value& input, std::span<const TraceNode> subject, RealMemory* real) {
  input_ = &input;
  subject_ = subject;
  real_ = real;
  isInSubject_ = true;
  failure_ = Cause::None;
  building_ = {};
  windows_.closeAll();
  otherBlocks_.clear();
  cellCount_ = 0;
  initialBytes_.clear();
}

Block& AssumedMemory::addBlock(Block block) {
  if (otherBlocks_.size() < kMostCells) return otherBlocks_.emplace_back(block);
  failure_ = Cause::TouchesTooMuchState;
  return otherBlocks_.back();
}

Block* AssumedMemory::blockAround(std::byte* address) {
  if (guards::kAssumed.holds(guards::addressOf(address))) return windows_.around(address);
  for (Block& block : otherBlocks_) {
    if (block.kind < Kind::Copy && address >= block.origin && address < block.origin + block.end)
      return &block;
  }
  if (const guards::BlockedSymbol missing = guards::blockedSymbolAround(address); !missing.memory.empty()) {
    return &addBlock({.kind = Kind::Global,
                      .id = ProgramAddresses::blockNamed(missing.name),
                      .origin = missing.memory.data(),
                      .end = static_cast<std::int32_t>(missing.memory.size()),
                      .source = {.name = missing.name}});
  }
  const jit::LoadedSymbol* symbol = addresses_.symbolAround(address);
  const auto* id = symbol ? std::get_if<GlobalId>(&symbol->id) : nullptr;
  if (!id) return nullptr;
  const Global& global = addresses_.program().global(*id);
  const TypeNode& type = types_.of({&addresses_.program().unit(id->unit), global.type});
  return &addBlock({.kind = global.scope == GlobalScope::Function ? Kind::Static
                            : isTable(symbol->memory, type)       ? Kind::Table
                                                                  : Kind::Global,
                    .id = addresses_.blockOf(*symbol),
                    .origin = symbol->memory.data(),
                    .end = static_cast<std::int32_t>(symbol->memory.size()),
                    .type = &type,
                    .source = {.name = global.name},
                    .real = real_ ? symbol->memory.data() : nullptr});
}

std::byte* AssumedMemory::pointTo(const Value& pointer, const TypeNode* pointee, Source source) {
  if (pointer.kind != ValueKind::Assumed) return nullptr;
  const auto [id, offset] = AssumedAddress::fromBits(pointer.bits);
  if (id >= generation::kFirstSymbolBlock) {
    if (!real_) return addresses_.addressIn(id, offset);
    auto* origin = const_cast<std::byte*>(real_->originOf(id));
    return origin ? origin + offset : nullptr;
  }
  Block* block = windows_.open(id);
  if (!block || offset < block->begin || offset >= block->end) {
    failure_ = Cause::TouchesTooMuchState;
    return nullptr;
  }
  const bool isNew = block->depth == 0;
  if (isNew) {
    block->source = source;
    block->depth = source.holder ? source.holder->depth + 1 : 1;
    block->real = real_ ? real_->originOf(id) : nullptr;
  }
  if (isNew || (!block->type && pointee && pointee->kind != TypeNode::Kind::Untyped)) {
    block->type = pointee && pointee->kind != TypeNode::Kind::Untyped ? pointee : nullptr;
    block->typeOffset = offset;
  }
  return block->origin + offset;
}

bool AssumedMemory::buildCopy(const Value& object, const TypeNode& type, std::byte* at, Source source) {
  // Items of one array differ in their offsets, but a copy starts at 0.
  const AssumedAddress address = AssumedAddress::fromBits(object.bits);
  const auto id = static_cast<std::uint32_t>(mix(1, object.bits) % generation::kFirstSymbolBlock);
  const auto size = static_cast<std::int32_t>(type.size);
  Block& block = addBlock({.kind = Kind::Copy,
                           .id = id,
                           .origin = at,
                           .end = size,
                           .type = &type,
                           .source = source,
                           .depth = source.holder ? source.holder->depth + 2 : 0,
                           .real = real_ ? real_->originOf(address.block) : nullptr});
  const Access access{.end = size, .isDirect = isInSubject_};
  for (std::int32_t offset = 0; offset < size && failure_ == Cause::None;)
    offset = std::max(offset + 1, fillAt(block, offset, access));
  return failure_ == Cause::None;
}

const Block& AssumedMemory::answersOf(Hash outsideFunction, Source source) {
  const auto id = static_cast<std::uint32_t>(outsideFunction % generation::kFirstSymbolBlock);
  for (const Block& block : otherBlocks_) {
    if (block.kind == Kind::Answers && block.id == id) return block;
  }
  return addBlock({.kind = Kind::Answers, .id = id, .source = source, .depth = 1});
}

const Cell* AssumedMemory::answer(const Block& block, std::int32_t number, CellType type,
                                  const Access& access, std::byte* at) {
  const Value* listed = listedAt(AssumedAddress{block.id, number}.bits());
  if (listed && CellType::of(*listed) != type) listed = nullptr;
  return addCell(block, {number, static_cast<std::uint32_t>(access.size()), type}, listed, access, at);
}

void AssumedMemory::answerWord(const Block& block, std::int32_t number, std::byte* at) {
  const std::uint64_t key = AssumedAddress{block.id, number}.bits();
  const Value* listed = listedAt(key);
  const CellType type = listed ? CellType::of(*listed)
                        : defaultsToPointer(input_->bits, key)
                            ? CellType(CellType::Kind::Pointer, 1)
                            : CellType::number(CellType::Kind::Signed, sizeof key);
  answer(block, number, type, {.end = sizeof key, .isDirect = true}, at);
}

const Value* AssumedMemory::listedAt(std::uint64_t key) const {
  const auto found = std::ranges::lower_bound(input_->items, key, {}, &Value::bits);
  return found != input_->items.end() && found->bits == key ? &*found : nullptr;
}

const Value* AssumedMemory::listedOver(const Block& block, std::int32_t offset) const {
  const std::uint64_t key = AssumedAddress{block.id, offset}.bits();
  const auto after = std::ranges::upper_bound(input_->items, key, {}, &Value::bits);
  if (after == input_->items.begin()) return nullptr;
  const Value& cell = *(after - 1);
  const bool covers = AssumedAddress::fromBits(cell.bits).block == block.id &&
                      key - cell.bits < CellType::of(cell).sizeFor(cell.items[0]);
  return covers ? &cell : nullptr;
}

std::uint32_t AssumedMemory::roomAt(const Block& block, std::int32_t offset, std::size_t atMost) const {
  if (offset < block.begin || offset >= block.end) return 0;
  // No cell spans the origin, because keys do not run on from negative offsets to positive ones.
  std::size_t room = std::min<std::size_t>(atMost, (offset < 0 ? 0 : block.end) - offset);
  const std::uint64_t key = AssumedAddress{block.id, offset}.bits();
  const auto next = std::ranges::upper_bound(input_->items, key, {}, &Value::bits);
  if (next != input_->items.end()) room = std::min(room, next->bits - key);
  return block.kind == Kind::Copy ? room : guards::closedBytes(block.origin + offset, room);
}

std::int32_t AssumedMemory::fillAt(Block& block, std::int32_t offset, const Access& access) {
  Place place = placeFor(block, offset, access);
  const Value* listed =
      place.role == Cell::Role::Input ? listedAt(AssumedAddress{block.id, place.offset}.bits()) : nullptr;
  const auto isPointer = [](CellType type) { return type.kind() == CellType::Kind::Pointer; };
  if (listed && CellType::of(*listed) != place.type &&
      !(isPointer(place.type) && isPointer(CellType::of(*listed))))
    listed = nullptr;
  // A cell that another function read as something else is the same bytes for this one.
  Place listedPlace = place;
  if (!listed && (listed = listedOver(block, offset)))
    listedPlace = {.offset = AssumedAddress::fromBits(listed->bits).offset,
                   .type = CellType::of(*listed).plain()};
  if (listed) {
    if (listedPlace.type.kind() != CellType::Kind::Container)
      listedPlace.size = listedPlace.type.sizeFor(listed->items[0]);
    const bool isFree =
        listedPlace.offset >= block.begin &&
        listedPlace.offset + std::int64_t{listedPlace.size} <= block.end &&
        (block.kind == Kind::Copy ||
         guards::closedBytes(block.origin + listedPlace.offset, listedPlace.size) == listedPlace.size);
    isFree ? void(place = listedPlace) : void(listed = nullptr);
  }
  if (!listed) {
    const std::uint32_t room = roomAt(block, place.offset, place.size);
    if (place.type.kind() == CellType::Kind::Text && room > 0) {
      place.size = room;
    } else if (room < place.size) {
      place = untypedPlace(block, offset, access, {});
    }
  }
  const Cell* cell = addCell(block, place, listed, access, block.origin + place.offset);
  return cell ? cell->offset + static_cast<std::int32_t>(cell->size) : block.end;
}

void AssumedMemory::fillRange(Block& block, Access access) {
  for (std::int32_t offset = access.begin; failure_ == Cause::None;) {
    offset += static_cast<std::int32_t>(guards::openBytes(block.origin + offset, access.end - offset));
    if (offset == access.end) return;
    fillAt(block, offset, access);
  }
}

// The library may read all of the object that it is given, and does not say so.
Access AssumedMemory::accessOfLibrary(const Block& block, Access access, guards::Touch touch) {
  const Leaf leaf = leafAt(block, access.begin, access);
  const bool isString = touch == guards::Touch::LibraryString;
  const std::size_t size = isString ? sizeof(std::string) : std::max<std::size_t>(leaf.librarySize, 1);
  access.end = static_cast<std::int32_t>(std::min<std::int64_t>(access.begin + size, block.end));
  const bool hasNoFields = !leaf.node && leaf.librarySize > 0;
  if (block.kind != Kind::Pointee || !(hasNoFields || (isString && !(leaf.node && leaf.node->layout))))
    return access;
  const Place place{access.begin, static_cast<std::uint32_t>(access.size()),
                    CellType(isString ? CellType::Kind::String : CellType::Kind::Bytes), nullptr,
                    isString ? Cell::Role::Input : Cell::Role::Padding};
  const Value* listed = listedAt(AssumedAddress{block.id, place.offset}.bits());
  if (guards::closedBytes(block.origin + place.offset, place.size) == place.size)
    addCell(block, place, listed && CellType::of(*listed) == place.type ? listed : nullptr, access,
            block.origin + place.offset);
  return access;
}

Cause AssumedMemory::fill(std::span<std::byte> bytes, guards::Touch touch, const TraceNode* node) {
  Block* block = blockAround(bytes.data());
  if (!block || block->isFreed) return failure_;
  const std::int64_t begin = bytes.data() - block->origin;
  if (begin < block->begin || begin >= block->end ||
      bytes.size() > static_cast<std::uint64_t>(block->end - begin))
    return failure_;
  if (bytes.size() + initialBytes_.size() > kMostBytes) return Cause::TouchesTooMuchState;
  if (node) isInSubject_ = isOfSubject(node);
  Access access{.begin = static_cast<std::int32_t>(begin),
                .end = static_cast<std::int32_t>(begin + bytes.size()),
                .use = node ? node->use : ValueUse::Unknown,
                .constant = node ? node->constant : 0,
                .isWrite = touch == guards::Touch::Write,
                .isDirect = isInSubject_,
                .isByLibrary = !node};
  if (touch >= guards::Touch::Library) access = accessOfLibrary(*block, access, touch);
  fillRange(*block, access);
  return failure_;
}

Cause AssumedMemory::release(std::byte* address) {
  Block* block = windows_.around(address);
  if (!block || block->isFreed) return Cause::FreesUnallocated;
  block->isFreed = true;

  block->startOffset = static_cast<std::int32_t>(address - block->origin);
  for (const Cell& cell : cells()) {
    if (cell.block == block) guards::closeAssumed({cell.at, cell.size});
  }
  return Cause::None;
}

Cause AssumedMemory::resize(std::byte* address, std::size_t size) {
  Block* block = windows_.around(address);
  if (!block || block->isFreed) return Cause::FreesUnallocated;
  block->newSize = size;

  block->startOffset = static_cast<std::int32_t>(address - block->origin);
  return Cause::None;
}

std::size_t AssumedMemory::sizeOf(std::byte* address) {
  constexpr std::size_t kLeastSize = 32;
  const Block* block = windows_.around(address);
  if (!block) return 0;
  return block->newSize != 0 ? block->newSize : std::max(kLeastSize, block->type ? block->type->size : 0);
}

const Cell* AssumedMemory::cellAround(const void* address) const {
  for (const Cell& cell : cells()) {
    if (cell.block->kind != Kind::Answers &&
        static_cast<std::size_t>(static_cast<const std::byte*>(address) - cell.at) < cell.size &&
        cell.type.kind() != CellType::Kind::Container)
      return &cell;
  }
  return nullptr;
}

bool AssumedMemory::hasOtherBytes(const Cell& cell) const {
  if (!cell.isOutput() || cell.block->isFreed) return false;
  const std::byte* initial = initialBytes(cell).data();
  // Every outside call asks this of every cell. A comparison of a constant size needs no call.
  if (cell.size == sizeof(std::uint64_t)) return std::memcmp(cell.at, initial, sizeof(std::uint64_t)) != 0;
  if (cell.size == sizeof(std::uint32_t)) return std::memcmp(cell.at, initial, sizeof(std::uint32_t)) != 0;
  return cell.size == 1 ? *cell.at != *initial : std::memcmp(cell.at, initial, cell.size) != 0;
}

Hash AssumedMemory::hashOfChanges() const {
  Hash sum = 0;
  for (const Cell& cell : cells()) {
    if (!hasOtherBytes(cell)) continue;
    // Addresses and uninitialised bytes vary between runs, so only a number counts by its value.
    const bool isPlain = cell.type.isNumber() && cell.role == Cell::Role::Input && !pointerAround(cell.at);
    std::uint64_t value = 0;
    for (std::size_t at = 0; isPlain && at < cell.size; ++at)
      value |= std::uint64_t{withoutFill(cell.at[at])} << 8 * at;
    sum += mix(mix(0, cell.key()), RealMemory::looksLikePointer(value) ? 0 : value);
  }
  return sum;
}

void AssumedMemory::collect(std::size_t count, Value& input) {
  // The caller replaces the input that the cells point into.
  for (Cell& cell : std::span(cells_).first(cellCount_)) {
    if (!cell.listed || cell.listed == &cell.made) continue;
    assign(cell.made, *cell.listed);
    cell.listed = &cell.made;
  }
  sorted_.clear();
  for (const Cell& cell : cells().first(count)) {
    if (cell.role == Cell::Role::Input && (!real_ || cell.isReal)) sorted_.emplace_back(cell.key(), &cell);
  }
  std::ranges::sort(sorted_);
  sorted_.erase(std::ranges::unique(sorted_, {}, &std::pair<std::uint64_t, const Cell*>::first).begin(),
                sorted_.end());
  input.setItems(ValueKind::Memory, sorted_.size());
  input.bits = input_->bits;
  for (std::size_t i = 0; i < sorted_.size(); ++i) {
    const auto [key, cell] = sorted_[i];
    Value& item = input.items[i];
    item.setItems(ValueKind::Cell, 1);
    item.bits = key;
    item.tag =
        cell->type.bits() | (cell->access.isDirect && !cell->access.isWrite ? MemoryShape::kReadDirectly : 0);
    assign(item.items[0], cell->value());
    shapes_.of(cell->type);  // so that the mutator finds it
  }
}

}  // namespace saber::profiler::assumed
