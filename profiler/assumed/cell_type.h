// A cell is one place in assumed memory that has been given a value, such as a field or a string. Its type
// says how that value lies in memory, and is stored with the value in the input.
#pragma once

#include <cstdint>
#include <deque>
#include <string>
#include <unordered_map>

#include "core/shape.h"

namespace saber::profiler::assumed {

class CellType {
public:
  enum class Kind : std::uint8_t {
    Unsigned,
    Signed,
    Real,
    Pointer,    // the detail is the size of what it points to
    Text,       // bytes and a terminator; the detail is the size of the array that holds them, or 0
    String,     // a std::string
    Bytes,      // bulk data, whose value is a seed; the detail is its size
    Stream,     // a pointer to a FILE or an iostream; the value is the text that can be read from it
    Container,  // an object of the standard library; the detail is a hash of its type
    Mark,       // it has no memory and no value, and only its presence counts
  };

  constexpr CellType() = default;
  constexpr explicit CellType(Kind kind, std::uint64_t detail = 0)
      : bits_(static_cast<std::uint32_t>(kind) << kDetailBits | (detail & kDetailMask)) {}
  // `variety` tells apart the types of one size that have other values, such as enums.
  static constexpr CellType number(Kind kind, std::size_t size, Hash variety = 0) {
    return CellType(kind, variety << kSizeBits | size);
  }
  static CellType of(const Value& cell) {
    return CellType(static_cast<Kind>((cell.tag & ~MemoryShape::kReadDirectly) >> kDetailBits), cell.tag);
  }

  Kind kind() const { return static_cast<Kind>(bits_ >> kDetailBits); }
  std::uint32_t detail() const { return bits_ & kDetailMask; }
  std::uint32_t bits() const { return bits_; }
  bool isNumber() const { return kind() <= Kind::Real; }
  // The same type, as far as it can be built without debug information.
  CellType plain() const { return isNumber() ? number(kind(), numberSize()) : *this; }
  std::size_t numberSize() const { return detail() & ((1U << kSizeBits) - 1); }

  // How many bytes a cell with this value takes. It is 0 if only debug information can tell.
  std::size_t sizeFor(const Value& value) const;

  bool operator==(const CellType&) const = default;

private:
  static constexpr unsigned kDetailBits = 27;
  static constexpr std::uint32_t kDetailMask = (1U << kDetailBits) - 1;
  static constexpr unsigned kSizeBits = 4;

  std::uint32_t bits_ = 0;
};

// The shape of the values of each type of cell, which is what the mutator needs to change them.
class CellShapes {
public:
  CellShapes();
  CellShapes(const CellShapes&) = delete;

  const Shape& memory() const { return memory_; }
  const Shape& text() const { return text_; }
  const Shape& object(std::uint32_t size);
  const Shape& pointer(std::uint32_t size) { return of(CellType(CellType::Kind::Pointer, size)); }
  // A type that `plain` would change, and a container, must have been added.
  const Shape& of(CellType type);
  void add(CellType type, const Shape& shape) { byType_.try_emplace(type.bits(), &shape); }

private:
  Shape shapeFor(CellType type);

  std::unordered_map<std::uint32_t, const Shape*> byType_;
  std::unordered_map<std::uint32_t, Shape> objects_;
  std::deque<Shape> shapes_;
  Shape byte_{NumberShape{NumberKind::Character, 8, false}};
  Shape text_{SequenceShape{.element = &byte_}};
  Shape memory_;
};

}  // namespace saber::profiler::assumed
