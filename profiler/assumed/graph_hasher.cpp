#include "profiler/assumed/graph_hasher.h"

#include <cstring>

#include "layout/type_layout.h"
#include "profiler/assumed/real_memory.h"
#include "profiler/assumed/streams.h"
#include "runtime/guards/assumed_memory.h"
#include "runtime/guards/interception.h"

namespace saber::profiler::assumed {
namespace {

using layout::loadPointer;

constexpr std::size_t kWord = sizeof(void*);
// Containers that lie deeper within each other are garbage or a cycle.
constexpr unsigned kDeepestContainer = 16;

// What a pointer can point to.
enum class Target : std::uint8_t {
  Assumed = 1,
  Heap,
  Function,
  Global,
  Missing,
  Constant,
  Local,
  Library,
  Nothing
};

Hash tagged(Target target, Hash first = 0, Hash second = 0) {
  return mix(mix(static_cast<Hash>(target), first), second);
}

// Does to each byte of a word what `withoutFill` does.
std::uint64_t wordWithoutFill(std::uint64_t word) {
  constexpr std::uint64_t kLowBits = guards::eightTimes(0x7f);
  const std::uint64_t difference = word ^ guards::eightTimes(guards::kRareFills[1]);
  const std::uint64_t isFill = ~(((difference & kLowBits) + kLowBits) | difference | kLowBits) >> 7U;
  return word ^ isFill * (guards::kRareFills[0] ^ guards::kRareFills[1]);
}

}  // namespace

// A literal counts by its bytes, without the zeros at its end, and a table such as a vtable by its first
// entries.
Hash GraphHasher::ofConstant(const std::byte* pointer) {
  constexpr std::size_t kLongestLiteral = 1024;
  constexpr std::size_t kBytesOfTable = 4 * kWord;
  const std::size_t size = arena_.readableBytes(pointer, kLongestLiteral);
  if (size < kWord || !RealMemory::looksLikePointer(guards::addressOf(loadPointer(pointer)))) {
    const std::string_view text(reinterpret_cast<const char*>(pointer), size);
    bytesHashed_ += size;
    return hashText(text.substr(0, text.find_last_not_of('\0') + 1));
  }
  if (isInTable_) return 0;
  isInTable_ = true;
  const Hash hash = ofBytes({pointer, std::min(size, kBytesOfTable)});
  isInTable_ = false;
  return hash;
}

Hash GraphHasher::ofNumber(std::uint64_t word) {
  const bool isAddress = guards::kRegion.holds(word) || guards::librarySegmentAround(word) != nullptr;
  return isAddress ? ofPointer(guards::pointerTo(word), nullptr) : wordWithoutFill(word);
}

Hash GraphHasher::ofPointer(const std::byte* pointer, const TypeNode* pointee) {
  const guards::Address address = guards::addressOf(pointer);
  if (!RealMemory::looksLikePointer(address)) return wordWithoutFill(address);
  if (!guards::kRegion.holds(address)) {
    // Libraries lie at other addresses in each worker.
    const guards::Range* segment = guards::librarySegmentAround(address);
    return segment ? tagged(Target::Library, segment->end - segment->begin, address - segment->begin)
                   : tagged(Target::Library);
  }
  if (const Block* block = windows_.around(pointer))
    return tagged(Target::Assumed, block->id, pointer - block->origin);
  if (const std::span<const std::byte> block = arena_.blockAround(pointer); block.data()) {
    const auto [entry, isNew] = numbers_.try_emplace(block.data(), numbers_.size());
    if (isNew) {
      pending_.push_back({block, pointer == block.data() ? pointee : nullptr});
      sharedBlocks_ += !blocksOfOutputs_.insert(block.data()).second;
    }
    return tagged(Target::Heap, entry->second, pointer - block.data());
  }
  if (const jit::LoadedSymbol* symbol = addresses_.symbolAround(pointer)) {
    if (const auto* function = std::get_if<FunctionId>(&symbol->id))
      return tagged(Target::Function, addresses_.identityOf(*function));
    return tagged(Target::Global, addresses_.blockOf(*symbol), pointer - symbol->memory.data());
  }
  if (const guards::BlockedSymbol missing = guards::blockedSymbolAround(pointer); !missing.memory.empty())
    return tagged(Target::Missing, hashText(missing.name), pointer - missing.memory.data());
  if (guards::kConstants.holds(address) || guards::kData.holds(address))
    return tagged(Target::Constant, ofConstant(pointer));
  if (guards::kFileHandles.holds(address))
    return tagged(Target::Nothing, address, hashText(writtenToFile(pointer)));
  const bool isLocal = guards::kStack.holds(address) || guards::kLocals.holds(address);
  metLocal_ |= isLocal;
  return tagged(isLocal ? Target::Local : Target::Nothing);
}

// Without a type, each aligned word that looks like a pointer is taken for one.
Hash GraphHasher::ofBytes(std::span<const std::byte> bytes) {
  bytesHashed_ += bytes.size();
  Hash hash = 0;
  std::size_t at = 0;
  for (; at + kWord <= bytes.size(); at += kWord)
    hash = mix(hash, ofPointer(loadPointer(&bytes[at]), nullptr));
  for (; at < bytes.size(); ++at) hash = mix(hash, withoutFill(bytes[at]));
  return hash;
}

Hash GraphHasher::ofContainer(const std::byte* at, const layout::Layout& layout) {
  if (depth_ == kDeepestContainer) return 0;
  ++depth_;
  Value items;
  layout::Reading reading{arena_};
  layout.read(at, items, reading);
  --depth_;
  bytesHashed_ += kWord * (layout::Reading::kMaxValues - reading.valuesLeft);
  return hashValue(items);
}

Hash GraphHasher::ofObject(std::span<const std::byte> bytes, const TypeNode* type) {
  // A base class may lend the padding at its end to the derived class.
  if (!type || (bytes.size() < type->size && type->kind != TypeNode::Kind::Record)) return ofBytes(bytes);
  if (type->layout) return ofContainer(bytes.data(), *type->layout);
  if (type->is(CellType::Kind::Pointer)) return ofPointer(loadPointer(bytes.data()), &types_.targetOf(*type));
  if (type->kind == TypeNode::Kind::Scalar && type->cell.isNumber() && bytes.size() == kWord)
    return mix(0, ofNumber(layout::load<std::uint64_t>(bytes.data())));
  Hash hash = 0;
  if (type->kind == TypeNode::Kind::Record) {
    for (const TypeNode::Part& part : type->parts) {
      if (part.offset + part.size <= bytes.size())
        hash = mix(hash, ofObject(bytes.subspan(part.offset, part.size), &types_.of(part)));
    }
    return hash;
  }
  const TypeNode* item = type->kind == TypeNode::Kind::Array ? &types_.targetOf(*type) : nullptr;
  if (!item || (item->kind == TypeNode::Kind::Scalar && item->cell.isNumber())) return ofBytes(bytes);
  for (std::size_t at = 0; at + item->size <= bytes.size(); at += item->size)
    hash = mix(hash, ofObject(bytes.subspan(at, item->size), item));
  return hash;
}

// A block that is larger than its type is an array, or holds a derived class or a flexible array.
Hash GraphHasher::ofBlock(const Pending& block) {
  const TypeNode* type = block.type;
  const bool isStructured =
      type && (type->kind == TypeNode::Kind::Record || type->layout || type->is(CellType::Kind::Pointer));
  const std::size_t size = isStructured && type->size <= block.bytes.size() ? type->size : 0;
  const std::size_t typed = size == 0 ? 0 : block.bytes.size() % size == 0 ? block.bytes.size() : size;
  Hash hash = block.bytes.size();
  for (std::size_t at = 0; at < typed; at += size)
    hash = mix(hash, ofObject(block.bytes.subspan(at, size), type));
  return mix(hash, ofBytes(block.bytes.subspan(typed)));
}

void GraphHasher::reset() {
  numbers_.clear();
  pending_.clear();
  startOutputs();
  depth_ = 0;
  isInTable_ = metLocal_ = false;
  bytesHashed_ = 0;
}

void GraphHasher::startOutputs() {
  if (!blocksOfOutputs_.empty()) blocksOfOutputs_.clear();
  sharedBlocks_ = 0;
}

Hash GraphHasher::finish(Hash hash) {
  if (pending_.empty()) return hash;
  for (std::size_t next = 0; next < pending_.size(); ++next)
    hash = mix(hash, ofBlock(Pending(pending_[next])));
  pending_.clear();
  numbers_.clear();
  return hash;
}

}  // namespace saber::profiler::assumed
