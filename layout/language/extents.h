// Guesses, from names and types, which fields of a struct give the extent of a pointer field: the length and
// capacity of a buffer, or the count and tail of a linked list. When saber builds such a struct as a test
// input, it derives those fields from the contents, so that they are consistent.
#pragma once

#include "layout/language/record_fields.h"

namespace saber::layout {

// A field, together with the fields that are derived from its value.
struct FieldGroup {
  FlatField field;
  std::optional<FlatField> length;    // a count, or for a buffer a pointer to its end
  std::optional<FlatField> capacity;  // a buffer's capacity, as a count or as a pointer
  std::optional<FlatField> tail;      // the pointer to the last node of a linked list

  bool hasDerivedFields() const { return length || tail; }
};

// Returns the groups in the order of the fields. A field that is derived from another has no group of its
// own.
std::vector<FieldGroup> groupFields(Catalog& catalog, const std::vector<FlatField>& fields);

// Returns the item type if the field could be a buffer, or void for raw bytes. Returns nothing if it cannot
// be one.
std::optional<TypeRef> bufferItemOf(Catalog& catalog, const FlatField& field);

// Reads and writes an integer field that holds a count.
class Counter {
public:
  explicit Counter(const FlatField& field);

  std::size_t most() const { return most_; }
  void set(std::byte* record, std::size_t count) const { std::memcpy(record + offset_, &count, size_); }
  // A negative count is returned as SIZE_MAX, which no buffer can have.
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
