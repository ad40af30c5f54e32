#include "layout/language/buffers.h"

#include <algorithm>
#include <bit>

#include "layout/language/numbers.h"
#include "layout/sequence_layout.h"

namespace saber::layout {
namespace {

// A number of items, held as a count or as a pointer past the last.
class Extent {
public:
  explicit Extent(const FlatField& field) : offset_(field.offset()) {
    if (field.type->kind != TypeKind::Pointer) counter_.emplace(field);
  }

  const std::optional<Counter>& counter() const { return counter_; }
  const std::byte* end(const std::byte* record) const { return loadPointer(record + offset_); }
  std::size_t limit(std::size_t count) const { return counter_ ? std::min(count, counter_->most()) : count; }
  void set(std::byte* record, std::size_t count, std::byte* end) const {
    counter_ ? counter_->set(record, count) : store(record + offset_, end);
  }

private:
  std::size_t offset_;
  std::optional<Counter> counter_;
};

const TypeLayout& byteLayout(Catalog& catalog) {
  return bitFieldLayout(catalog, {.kind = TypeKind::Character, .size = 1}, 0, 8);
}

class BufferLayout final : public SequenceLayout {
public:
  template <class... Entry>
  BufferLayout(Catalog& catalog, const FieldGroup& group, Entry&... entry)
      : SequenceLayout(entry...), offset_(group.field.offset()), length_(*group.length) {
    const TypeRef item = *bufferItemOf(catalog, group.field);
    setElement(item->kind == TypeKind::Void ? byteLayout(catalog) : catalog.of(item));
    if (group.capacity) capacity_.emplace(*group.capacity);
    // A writable text buffer is usually null-terminated as well.
    terminator_ = item->name == "char" && !group.field.type->targetIsConst ? 1 : 0;
  }

  bool build(const Value& value, std::byte* at, Memory& memory) const override {
    if (capacity_ && value.items.empty() && memory.leavesEmptyBuffersNull) return true;
    std::size_t count = length_.limit(value.items.size());
    std::size_t room = count + terminator_;
    if (capacity_) {
      // Round up to a power of two, so that some buffers are full and some are not, and no capacity is zero,
      // which could not grow by doubling.
      room = capacity_->limit(std::bit_ceil(room));
      count = std::min(count, room - terminator_);
    }
    std::byte* block = buildArray({value.items.data(), count}, room, memory);
    if (block == nullptr) return false;
    store(at + offset_, block);
    length_.set(at, count, block + count * element().size);
    if (capacity_) capacity_->set(at, room, block + room * element().size);
    return true;
  }

  void read(const std::byte* at, Value& value, Reading& reading) const override {
    const std::byte* first = loadPointer(at + offset_);
    if (length_.counter()) return readArray(first, length_.counter()->get(at), value, reading);
    readRange(first, length_.end(at), value, reading);
  }

private:
  std::size_t offset_;
  Extent length_;
  std::optional<Extent> capacity_;
  std::size_t terminator_;
};

}  // namespace

TypeLayout& bufferLayout(Catalog& catalog, const FieldGroup& group, std::optional<TypeRef> whole) {
  if (whole) return catalog.make<BufferLayout>(catalog, group, catalog, *whole);
  return catalog.make<BufferLayout>(catalog, group);
}

}  // namespace saber::layout
