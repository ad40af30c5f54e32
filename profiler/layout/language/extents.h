// Finds the fields that say how much a pointer field points to.
#pragma once

#include "profiler/layout/language/anatomy.h"

namespace saber::layout {

// A field, with those that are filled in from its value.
struct FieldGroup {
  FlatField field;
  std::optional<FlatField> length;    // a count, or for a buffer a pointer to its end
  std::optional<FlatField> capacity;  // likewise; of a buffer
  std::optional<FlatField> tail;      // of a linked list

  bool isGoverned() const { return length || tail; }
};

// In the order of the fields. A field that governs another has no group of its own.
std::vector<FieldGroup> groupFields(Catalog& catalog, const std::vector<FlatField>& fields);

// What a field would be a buffer of: void for bytes. Nothing if it cannot be one.
std::optional<TypeRef> bufferItemOf(Catalog& catalog, const FlatField& field);

// A field that holds a count.
class Counter {
public:
  explicit Counter(const FlatField& field);

  std::size_t most() const { return most_; }
  void set(std::byte* record, std::size_t count) const { std::memcpy(record + offset_, &count, size_); }
  // A negative count comes out as one that nothing can hold.
  std::size_t get(const std::byte* record) const {
    std::size_t count = 0;
    std::memcpy(&count, record + offset_, size_);
    return count <= most_ ? count : SIZE_MAX;
  }

private:
  std::size_t offset_;
  std::size_t size_;
  std::size_t most_;
};

}  // namespace saber::layout
