#include "profiler/assumed/assumed_state.h"

#include <algorithm>
#include <cstring>

#include "core/print.h"
#include "core/type_traits.h"
#include "layout/type_layout.h"
#include "profiler/assumed/default_values.h"
#include "profiler/assumed/split_pointers.h"
#include "profiler/assumed/streams.h"

namespace saber::profiler::assumed {
namespace {

using layout::loadPointer;

constexpr std::size_t kWord = sizeof(void*);
constexpr std::int64_t kWorkPerCell = 14;
constexpr std::int64_t kBytesPerWork = 8;
constexpr std::int64_t kCellsCheckedPerWork = 4;  // each outside call checks the cells for changes

}  // namespace

AssumedState::AssumedState(const Program& program, jit::Loader& loader, layout::Memory& arena,
                           evidence::Comparing comparing)
    : arena_(arena),
      addresses_(program, loader, comparing),
      containers_(program, this),
      types_(program, containers_, shapes_),
      memory_(types_, shapes_, addresses_, arena, [this](const Cell& cell) { return contentsOf(cell); }),
      hasher_(types_, addresses_, memory_.windows(), arena),
      calls_(memory_, hasher_, addresses_) {}

void AssumedState::start(const Value& input, const abi::FunctionEntry& subject, Hash subjectCode,
                         RealMemory* real) {
  input_ = &input;
  real_ = real;
  watched_.clear();
  texts_.clear();

  hasher_.reset();
  guards::useFiles(*this);
  memory_.start(input, {subject.nodes, subject.nodeCount}, real);
  calls_.start(subject.address, subjectCode);
}

void AssumedState::watch(std::byte* object, const TypeNode& type, std::string_view name) {
  watched_.push_back({object, &type, name, 0});
}

Hash AssumedState::watchedBefore() const {
  Hash hash = 0;
  for (const Watched& watched : watched_) hash = mix(hash, watched.before);
  return hash;
}

void AssumedState::activate() {
  for (Watched& watched : watched_) watched.before = digestOf(watched);
  guards::setStandardInput(defaultInputText(input_->bits));
  guards::assumeMemory(memory_);
  guards::intercept(&calls_);
}

Hash AssumedState::digestOf(const std::byte* at, const TypeNode& type) {
  return hasher_.finish(hasher_.ofObject({at, type.size}, &type));
}

Hash AssumedState::digestOf(const Watched& watched) {
  return hasher_.finish(hasher_.ofPointer(watched.object, watched.type));
}

std::optional<std::string_view> AssumedState::contentsOf(std::string_view path) {
  const Block& file = memory_.answersOf(hashText(path), {.name = texts_.emplace_back("file " + quote(path))});
  const Access access{.end = kWord, .use = ValueUse::TestedPointer, .isDirect = true};
  const Cell* cell = memory_.answer(file, 0, CellType(CellType::Kind::Stream), access, nullptr);
  if (!cell || cell->value().isNothing()) return std::nullopt;
  return texts_.emplace_back(cell->value().asText());
}

Hash AssumedState::contentsOf(const Cell& cell) {
  // What has been copied from real memory is not looked at again.
  return real_ ? 0 : hasher_.finish(hasher_.ofContainer(cell.at, *memory_.layoutOf(cell)));
}

std::string_view AssumedState::writtenTo(const Cell& cell) const {
  if (cell.type.kind() != CellType::Kind::Stream || !cell.node || cell.block->kind == Block::Kind::Answers)
    return {};
  return assumed::writtenTo(cell.node->type.target(),
                            loadPointer(cell.isOutput() ? memory_.initialBytes(cell).data() : cell.at));
}

// The hash is a sum over bytes and pointers, so it does not depend on how the memory was divided into cells.
Hash AssumedState::changeOf(const Cell& cell) {
  if (memory_.layoutOf(cell)) {
    const Hash contents = contentsOf(cell);
    return contents == cell.initialContents ? 0 : mix(cell.key(), contents);
  }
  const std::span<const std::byte> initial = memory_.initialBytes(cell);
  Hash sum = 0;
  for (std::size_t at = 0; at < cell.size;) {
    const Hash place = mix(0, cell.key() + at);
    const bool isWord = at + kWord <= cell.size && (cell.offset + at) % kWord == 0;
    if (isWord && loadPointer(cell.at + at) == loadPointer(&initial[at])) {
      at += kWord;
    } else if (isWord && cell.type.isNumber() &&
               RealMemory::looksLikePointer(layout::load<std::uint64_t>(cell.at + at))) {
      sum += mix(place, hasher_.ofNumber(layout::load<std::uint64_t>(cell.at + at)));
      at += kWord;
    } else if (isWord && RealMemory::looksLikePointer(guards::addressOf(loadPointer(cell.at + at)))) {
      const TypeNode* pointee =
          cell.node && cell.node->is(CellType::Kind::Pointer) ? &types_.targetOf(*cell.node) : nullptr;
      sum += mix(place, hasher_.ofPointer(loadPointer(cell.at + at), pointee));
      at += kWord;
    } else if (isWord && RealMemory::looksLikePointer(guards::addressOf(loadPointer(&initial[at])))) {
      sum += mix(place, hasher_.ofPointer(loadPointer(cell.at + at), nullptr));
      at += kWord;
    } else if (const std::byte* word = pointerAround(cell.at + at)) {
      if (word == cell.at + at) sum += mix(place, hasher_.ofPointer(loadPointer(word), nullptr));
      ++at;
    } else {
      const std::uint8_t byte = withoutFill(cell.at[at]);
      const bool isCopiedPadding = cell.role == Cell::Role::Padding && byte == guards::kRareFills[0];
      if (cell.at[at] != initial[at] && !isCopiedPadding) sum += mix(place, byte);
      ++at;
    }
  }
  return sum;
}

Effects AssumedState::effects() {
  Effects effects{.unknown = calls_.sequence()};
  changed_.clear();
  for (const Cell& cell : memory_.cells()) {
    if (const std::string_view text = writtenTo(cell); !text.empty())
      effects.places += hashText(text, cell.key());
    if (!cell.isOutput() || cell.block->isFreed) continue;
    if (memory_.layoutOf(cell)) {
      (cell.block->kind == Block::Kind::Static ? effects.unknown : effects.places) += changeOf(cell);
    } else if (memory_.hasOtherBytes(cell)) {
      changed_.push_back(&cell);
    }
  }
  // New heap blocks are numbered as they are met, so the order must not be that of the accesses.
  std::ranges::sort(changed_, {}, &Cell::key);
  for (const bool isStatic : {false, true}) {
    Hash sum = 0;
    for (const Cell* cell : changed_) {
      if ((cell->block->kind == Block::Kind::Static) == isStatic) sum += changeOf(*cell);
    }
    (isStatic ? effects.unknown : effects.places) += hasher_.finish(sum);
  }
  effects.places += hasher_.sharedBlocks();

  for (const Block* block : memory_.windows().used()) {
    if (block->isFreed || block->newSize != 0)
      effects.places += mix(mix(block->id, block->startOffset), block->isFreed ? 0 : block->newSize);
  }
  guards::forEachChangedFile([&](std::string_view path, std::optional<std::string_view> contents) {
    effects.places += contents ? hashText(*contents, hashText(path)) : hashText(path);
  });
  for (const Watched& watched : watched_) {
    if (const Hash after = digestOf(watched); after != watched.before)
      effects.places += mix(watched.before, after);
  }
  for (const OutsideCalls::Answered& call : calls_.answered())
    effects.places = mix(mix(effects.places, call.callee->id), call.argumentsHash);
  return effects;
}

std::int64_t AssumedState::work() const {
  const std::int64_t cells = std::ssize(memory_.cells());
  return cells * kWorkPerCell + cells * std::ssize(calls_.answered()) / kCellsCheckedPerWork +
         static_cast<std::int64_t>(hasher_.bytesHashed()) / kBytesPerWork;
}

Shape AssumedState::shapeOf(TypeRef type) {
  const auto sizeOf = [&](TypeRef object) {
    return static_cast<std::uint32_t>(
        std::max<std::uint64_t>(addresses_.program().completed(object)->size, 1));
  };
  return type->kind == TypeKind::Pointer ? shapes_.pointer(sizeOf(type.target()))
                                         : shapes_.object(sizeOf(type));
}

bool AssumedState::build(TypeRef type, const Value& value, std::byte* at) {
  const TypeNode& node = types_.of(type);
  if (type->kind != TypeKind::Pointer) return memory_.buildCopy(value, node, at, memory_.building());
  // Code seldom expects null in a container, so an item that has no value points to a block too.
  const Value pointer = value.isNothing() && !real_ ? simplestValue(shapes_.object(1)) : value;
  const std::byte* address = memory_.pointTo(pointer, &types_.targetOf(node), memory_.building());
  std::memcpy(at, static_cast<const void*>(&address), sizeof address);
  return memory_.failure() == Cause::None;
}

void AssumedState::read(TypeRef type, const std::byte* at, Value& value) {
  const TypeNode& node = types_.of(type);
  if (!real_) return value.set(ValueKind::Digest, hasher_.ofObject({at, node.size}, &node));
  if (type->kind != TypeKind::Pointer) return value.set(ValueKind::Assumed, real_->separate(at).bits());
  if (!real_->translate(loadPointer(at), node.cell.detail(), value)) value.set(ValueKind::Nothing);
}

std::weak_ordering AssumedState::comparePointers(const Value& left, const Value& right) {
  const auto position = [](const Value& pointer) {
    const AssumedAddress address = AssumedAddress::fromBits(pointer.bits);
    return std::tuple(Windows::preferredIndex(address.block), address.block, address.offset);
  };
  return position(left) <=> position(right);
}

}  // namespace saber::profiler::assumed
