// The base class and the helpers for implementing a Layout (see layout.h), which converts between values and
// the bytes of one C++ type. TypeLayout adds what layouts need to know about each other: their parts, how
// their values are ordered and hashed as container keys, and why one cannot be built.
#pragma once

#include <compare>
#include <cstring>
#include <vector>

#include "core/reason.h"
#include "core/unit.h"
#include "layout/layout.h"

namespace saber::layout {

class Catalog;

// Whether libstdc++ stores a key's hash in each node of a hash table, or computes it again.
enum class Hashing : std::uint8_t { Unknown, Recomputed, Cached };

class TypeLayout : public Layout {
public:
  // For a part of an object that has no type of its own, such as a bit field.
  TypeLayout() = default;
  // Registers the layout in the catalog at once, so that the parts of a recursive type can find it. Another
  // layout may therefore be incomplete, and a constructor may use only its address, size and alignment.
  TypeLayout(Catalog& catalog, TypeRef type);

  // Called once all the layouts that this one reaches are constructed.
  virtual void finish() {}

  // Whether `compare` is what the type's operator< does.
  virtual bool isOrdered() const { return false; }
  virtual std::weak_ordering compare(const Value& left, const Value& right) const {
    return order(left, right);
  }

  virtual Hashing hashing() const { return Hashing::Unknown; }
  virtual std::size_t hash(const std::byte* /*at*/) const { return 0; }

  // If set, `shape` becomes a copy of that layout's as soon as that is complete.
  const TypeLayout* shapedLike = nullptr;

  // The members below describe only this layout. The class Layouts combines them over all that `parts`
  // reaches.
  std::vector<const TypeLayout*> parts;
  Reason refusal;  // set if values of the type cannot be built
  bool hidesState = false;
  bool mayStayZero = false;  // the refusal does not count within a plain struct
  enum class Kind : std::uint8_t { Other, PlainStruct, Class } kind = Kind::Other;
};

constexpr std::size_t kWord = sizeof(void*);

constexpr std::size_t roundUp(std::size_t size, std::size_t alignment) {
  return (size + alignment - 1) / alignment * alignment;
}

// Works for any two addresses. The result is huge if `to` comes first.
inline std::size_t bytesBetween(const std::byte* from, const std::byte* to) {
  return std::bit_cast<std::uintptr_t>(to) - std::bit_cast<std::uintptr_t>(from);
}

// These use memcpy, because packed structs and garbage pointers may be misaligned.
template <class T>
T load(const std::byte* at) {
  T value;
  std::memcpy(&value, at, sizeof value);
  return value;
}
inline std::byte* loadPointer(const void* at) {
  return load<std::byte*>(static_cast<const std::byte*>(at));
}
template <class T>
void store(std::byte* at, const T& value) {
  std::memcpy(at, &value, sizeof value);
}

// Returns the item, or Nothing if the value has too few. Building from Nothing gives a valid, empty object.
const Value& itemOrNothing(const Value& value, std::size_t index);

inline bool isAbsent(const Value& value) {
  return value.kind == ValueKind::Nothing || value.kind == ValueKind::Unknown;
}

// The two ways for a read to fail: memory is invalid, or a limit is reached. Each sets the value to Unknown.
inline void markBroken(Value& value, Reading& reading) {
  reading.broken = true;
  value.set(ValueKind::Unknown);
}
inline void markCut(Value& value, Reading& reading) {
  reading.cut = true;
  value.set(ValueKind::Unknown);
}

inline bool isReadable(const std::byte* at, std::size_t size, Reading& reading) {
  return at != nullptr && reading.memory.readableBytes(at, size) >= size;
}

// A scope for reading one level of nesting, which holds `count` values. If that exceeds a limit of the
// Reading, it converts to false and sets `value` to Unknown.
class NestedRead {
public:
  NestedRead(Value& value, std::size_t count, Reading& reading) : reading_(reading) {
    // Only a cycle goes this deep, and following its other branches would be a waste.
    if (++reading.depth > Reading::kMaxDepth) reading.valuesLeft = 0;
    allowed_ = count <= reading.valuesLeft;
    if (allowed_) {
      reading.valuesLeft -= count;
    } else {
      markCut(value, reading);
    }
  }
  ~NestedRead() { --reading_.depth; }
  NestedRead(const NestedRead&) = delete;

  explicit operator bool() const { return allowed_; }

private:
  Reading& reading_;
  bool allowed_;
};

}  // namespace saber::layout
