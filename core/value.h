// The inputs and outputs of functions, in a form that is independent of memory layout. A C string, a
// std::string and a linked list with the same characters are the same Value. This is what allows functions
// with different types to be compared.
#pragma once

#include <bit>
#include <compare>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "core/hash.h"
#include "core/serialize.h"

namespace saber {

// Workspaces store these numbers, so add new ones only at the end.
enum class ValueKind : std::uint8_t {
  Nothing,  // a null pointer, an empty optional, no result, memory that was not written
  Integer,  // also bool, enums and characters; `char` and `unsigned char` count from 0 to 255
  Large,    // an unsigned integer above INT64_MAX
  Real,     // a floating-point number
  List,    // sets and maps, unordered ones too, are sorted by `order`; a map's items are {key, value} records
  Record,  // one item per member of the shape
  Place,   // a pointer into an input: `bits` bytes into the buffer of slot `tag`
  Calls,   // an object, as the Call items that build it: a constructor or factory, then methods
  Call,    // `bits` is the key of a function, and the items are its arguments
  Snapshot,  // an object recorded from a test: `bits` and `tag` identify it among the recorded calls
  Unknown,   // memory that cannot be read as a value; it equals any other Unknown
  // The kinds below describe assumed memory, which gets its contents as a function reads it.
  Assumed,  // an address in assumed memory; `bits` holds an AssumedAddress
  Memory,   // the items are Cells, sorted by `bits`; `bits` is the seed for all cells that are not listed
  Cell,     // one place and, as its only item, its value; `bits` identifies the place and `tag` its type
  Digest,   // `bits` is a hash of data that is too large or too linked to be read as a value
};

// A position in assumed memory: a block, named by a number, and an offset in bytes from its origin.
struct AssumedAddress {
  std::uint32_t block = 0;
  std::int32_t offset = 0;

  static AssumedAddress fromBits(std::uint64_t bits) {
    return {static_cast<std::uint32_t>(bits >> 32U), static_cast<std::int32_t>(bits)};
  }
  std::uint64_t bits() const { return std::uint64_t{block} << 32U | static_cast<std::uint32_t>(offset); }
};

// Assigning to a Value reuses its storage, so a loop that keeps its Values does not allocate.
struct Value {
  ValueKind kind = ValueKind::Nothing;
  std::uint32_t tag = 0;
  std::uint64_t bits = 0;
  std::vector<Value> items;

  static Value integer(std::int64_t number) {
    return {ValueKind::Integer, 0, static_cast<std::uint64_t>(number), {}};
  }
  static Value natural(std::uint64_t number) { return {kindOfNatural(number), 0, number, {}}; }
  static Value real(double number) { return {ValueKind::Real, 0, std::bit_cast<std::uint64_t>(number), {}}; }
  static Value list(std::vector<Value> items = {}) { return {ValueKind::List, 0, 0, std::move(items)}; }
  static Value record(std::vector<Value> items = {}) { return {ValueKind::Record, 0, 0, std::move(items)}; }
  static Value text(std::string_view bytes);

  // These overwrite in place. After `setItems` the items are stale, and the caller sets each.
  void set(ValueKind newKind, std::uint64_t newBits = 0) {
    kind = newKind;
    tag = 0;
    bits = newBits;
    items.clear();
  }
  void setInteger(std::int64_t number) { set(ValueKind::Integer, static_cast<std::uint64_t>(number)); }
  void setNatural(std::uint64_t number) { set(kindOfNatural(number), number); }
  void setReal(double number) { set(ValueKind::Real, std::bit_cast<std::uint64_t>(number)); }
  void setItems(ValueKind newKind, std::size_t count) {
    kind = newKind;
    tag = 0;
    bits = 0;
    items.resize(count);
  }

  bool isNothing() const { return kind == ValueKind::Nothing; }
  bool isWhole() const { return kind == ValueKind::Integer || kind == ValueKind::Large; }
  bool isNumber() const { return isWhole() || kind == ValueKind::Real; }
  bool isList() const { return kind == ValueKind::List; }

  std::int64_t asInteger() const { return static_cast<std::int64_t>(bits); }
  // The exact value. Requires `isWhole()`.
  __int128 asWide() const { return kind == ValueKind::Large ? static_cast<__int128>(bits) : asInteger(); }
  // Requires `isNumber()`.
  double asReal() const {
    if (kind == ValueKind::Real) return std::bit_cast<double>(bits);
    return kind == ValueKind::Large ? static_cast<double>(bits) : static_cast<double>(asInteger());
  }
  // Requires a list of characters.
  std::string asText() const;

  // Compares the representation, so 2 and 2.0 differ. `order` compares the meaning.
  bool operator==(const Value&) const = default;
  SABER_SERIALIZE(kind, tag, bits, items)

private:
  static ValueKind kindOfNatural(std::uint64_t number) {
    return static_cast<std::int64_t>(number) < 0 ? ValueKind::Large : ValueKind::Integer;
  }
};

// A total order by meaning: 2 and 2.0 are equivalent, NaN is last, and lists compare as std::vector's do.
std::weak_ordering order(const Value& left, const Value& right);
void sortItems(Value& list);

// Values that are equivalent under `order` have the same hash. The slot of a Place is not hashed, because
// each function numbers its slots differently.
Hash hashValue(const Value& value, Hash state = 0);

// Reals agree when they differ by at most `relative` times the larger of them and `scale`.
struct Tolerance {
  double relative = 1e-9;
  double scale = 0;
};
// Like equivalence under `order`, except that reals may differ within the tolerance. NaN agrees only with
// NaN.
bool agree(const Value& left, const Value& right, Tolerance tolerance = {});

// The number of Values in the tree, including the root.
std::size_t weight(const Value& value);

}  // namespace saber
