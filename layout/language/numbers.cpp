#include "layout/language/numbers.h"

#include <algorithm>
#include <type_traits>

namespace saber::layout {
namespace {

constexpr unsigned kMaxBits = 64;

NumberShape shapeOf(const Type& type, std::uint64_t bits) {
  NumberShape shape{NumberKind::Integer, static_cast<std::uint8_t>(std::min<std::uint64_t>(bits, kMaxBits)),
                    type.isSigned};
  if (type.kind == TypeKind::Boolean) return {NumberKind::Boolean, 1, false};
  if (type.kind == TypeKind::Real) return {NumberKind::Real, shape.bits, true};
  if (type.kind == TypeKind::Character || type.name == "std::byte") {
    // A bit field of a character type is treated as a small integer.
    const bool isByte = type.name == "unsigned char" || type.name == "std::byte";
    if (bits == type.size * 8)
      return {NumberKind::Character, shape.bits, type.isSigned && type.size > 1, {}, isByte};
  } else if (!type.enumerators.empty()) {
    shape.kind = NumberKind::Enum;
    shape.enumerators = type.enumerators;
  }
  return shape;
}

// `Native` is the type in memory, and `Meant` the type of the value. They differ for char, which is ordered
// as signed but whose values run from 0 to 255.
template <class Native, class Meant = Native>
class NumberLayout final : public TypeLayout {
public:
  NumberLayout(Catalog& catalog, TypeRef type) : TypeLayout(catalog, type) {
    shape.form = shapeOf(*type, type->size * 8);
  }

  bool build(const Value& value, std::byte* at, Memory&) const override {
    const Native number = native(value);
    std::memcpy(at, &number, kSignificantBytes);
    return true;
  }

  void read(const std::byte* at, Value& value, Reading& reading) const override {
    if constexpr (std::is_same_v<Native, bool>) {
      const auto byte = load<std::uint8_t>(at);
      byte <= 1 ? value.setInteger(byte) : value.set(ValueKind::Unknown);
    } else if constexpr (std::is_floating_point_v<Native>) {
      value.setReal(static_cast<double>(load<Native>(at)));
    } else if constexpr (sizeof(Native) > sizeof(std::uint64_t)) {
      const auto number = load<Native>(at);
      if (number == static_cast<std::uint64_t>(number)) return value.setNatural(number);
      const auto narrow = static_cast<std::int64_t>(number);
      if (number < 0 && number == static_cast<Native>(narrow)) return value.setInteger(narrow);
      markCut(value, reading);
    } else if constexpr (std::is_signed_v<Meant>) {
      value.setInteger(load<Meant>(at));
    } else {
      value.setNatural(load<Meant>(at));
    }
  }

  bool buildMany(std::span<const Value> values, std::byte* at, Memory& memory) const override {
    for (const Value& value : values) {
      build(value, at, memory);
      at += sizeof(Native);
    }
    return true;
  }

  void readMany(const std::byte* at, std::span<Value> values, Reading& reading) const override {
    for (Value& value : values) {
      read(at, value, reading);
      at += sizeof(Native);
    }
  }

  bool isOrdered() const override { return true; }
  std::weak_ordering compare(const Value& left, const Value& right) const override {
    if constexpr (std::is_floating_point_v<Native>) {
      return order(Value::real(native(left)), Value::real(native(right)));
    } else {
      return native(left) <=> native(right);
    }
  }

  Hashing hashing() const override { return kIsLongDouble ? Hashing::Cached : Hashing::Recomputed; }
  std::size_t hash(const std::byte* at) const override {
    if constexpr (std::is_floating_point_v<Native>) {
      return std::hash<Native>{}(load<Native>(at));
    } else {
      return static_cast<std::size_t>(load<Native>(at));
    }
  }

private:
  static constexpr bool kIsLongDouble = std::is_same_v<Native, long double>;
  // The rest of an x87 number is padding, which must stay zero.
  static constexpr std::size_t kSignificantBytes = kIsLongDouble ? 10 : sizeof(Native);

  static Native native(const Value& value) {
    if constexpr (std::is_floating_point_v<Native>) {
      return static_cast<Native>(value.asReal());
    } else {
      return static_cast<Native>(value.asWide());
    }
  }
};

class BitFieldLayout final : public TypeLayout {
public:
  BitFieldLayout(const Type& type, std::uint64_t bitOffset, unsigned width)
      : offset_(bitOffset / 8),
        shift_(bitOffset % 8),
        bytes_((shift_ + width + 7) / 8),
        spare_(kMaxBits - width) {
    isSigned_ = shape.form.emplace<NumberShape>(shapeOf(type, width)).isSigned;
    size = offset_ + bytes_;
  }

  bool build(const Value& value, std::byte* at, Memory&) const override {
    const Window window = windowAt(at) | Window{value.bits << spare_ >> spare_} << shift_;
    std::memcpy(at + offset_, &window, bytes_);
    return true;
  }

  void read(const std::byte* at, Value& value, Reading&) const override {
    const std::uint64_t top = static_cast<std::uint64_t>(windowAt(at) >> shift_) << spare_;
    isSigned_ ? value.setInteger(static_cast<std::int64_t>(top) >> spare_) : value.setNatural(top >> spare_);
  }

private:
  // In a packed struct 64 bits can span nine bytes.
  using Window = unsigned __int128;

  Window windowAt(const std::byte* at) const {
    Window window = 0;
    std::memcpy(&window, at + offset_, bytes_);
    return window;
  }

  std::size_t offset_;
  unsigned shift_;
  unsigned bytes_;
  unsigned spare_;
  bool isSigned_;
};

template <class Signed, class Unsigned>
const TypeLayout& bySign(Catalog& catalog, TypeRef type) {
  if (type->isSigned) return catalog.make<NumberLayout<Signed>>(catalog, type);
  return catalog.make<NumberLayout<Unsigned>>(catalog, type);
}

const TypeLayout& wholeNumber(Catalog& catalog, TypeRef type) {
  if (type->kind == TypeKind::Boolean) return catalog.make<NumberLayout<bool>>(catalog, type);
  if (type->kind == TypeKind::Character && type->size == 1 && (type->isSigned || type->name == "char")) {
    return catalog.make<NumberLayout<std::int8_t, std::uint8_t>>(catalog, type);
  }
  switch (type->size) {
    case 1:
      return bySign<std::int8_t, std::uint8_t>(catalog, type);
    case 2:
      return bySign<std::int16_t, std::uint16_t>(catalog, type);
    case 4:
      return bySign<std::int32_t, std::uint32_t>(catalog, type);
    case 8:
      return bySign<std::int64_t, std::uint64_t>(catalog, type);
    case 16:
      return bySign<__int128, unsigned __int128>(catalog, type);
    default:
      return catalog.refuse(type);
  }
}

const TypeLayout& real(Catalog& catalog, TypeRef type) {
  if (type->size == sizeof(float)) return catalog.make<NumberLayout<float>>(catalog, type);
  if (type->size == sizeof(double)) return catalog.make<NumberLayout<double>>(catalog, type);
  // __float128 has the same size.
  if (type->name == "long double") return catalog.make<NumberLayout<long double>>(catalog, type);
  return catalog.refuse(type);
}

const Recogniser kWhole{{TypeKind::Boolean, TypeKind::Character, TypeKind::Integer, TypeKind::Enum},
                        wholeNumber};
const Recogniser kReal{{TypeKind::Real}, real};

}  // namespace

TypeLayout& bitFieldLayout(Catalog& catalog, const Type& type, std::uint64_t bitOffset, unsigned width) {
  return catalog.make<BitFieldLayout>(type, bitOffset, std::min(width, kMaxBits));
}

}  // namespace saber::layout
