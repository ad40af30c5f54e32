// A compact encoding for messages between saber's own processes, which are always of one build. It reads the
// same `serialize` members as Boost.Serialization, which is for what must outlive a build. Only recorded
// calls are stored in it, under a format number of their own.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <variant>
#include <vector>

#include "core/serialize.h"

namespace saber::wire {

class Malformed : public std::runtime_error {
public:
  Malformed() : std::runtime_error("malformed message") {}
};

// Passed to `serialize` as the version: every member is present.
inline constexpr unsigned kNewest = ~0U;

class Writer {
public:
  std::string take() { return std::move(bytes_); }

  template <class T>
  Writer& operator&(const T& value) {
    if constexpr (std::is_enum_v<T> || std::is_integral_v<T>) {
      number(static_cast<std::uint64_t>(value));
    } else if constexpr (std::is_floating_point_v<T>) {
      number(std::bit_cast<std::uint64_t>(static_cast<double>(value)));
    } else if constexpr (!std::is_empty_v<T>) {
      const_cast<T&>(value).serialize(*this, kNewest);
    }
    return *this;
  }
  Writer& operator&(const std::string& text);
  template <class T>
  Writer& operator&(const std::vector<T>& items) {
    number(items.size());
    for (const T& item : items) *this& item;
    return *this;
  }
  template <class T, std::size_t kCount>
  Writer& operator&(const std::array<T, kCount>& items) {
    for (const T& item : items) *this& item;
    return *this;
  }
  template <class First, class Second>
  Writer& operator&(const std::pair<First, Second>& pair) {
    return *this & pair.first & pair.second;
  }
  template <class T>
  Writer& operator&(const std::optional<T>& value) {
    number(value.has_value());
    return value ? *this & *value : *this;
  }
  template <class... Ts>
  Writer& operator&(const std::variant<Ts...>& value) {
    number(value.index());
    std::visit([this](const auto& held) { *this& held; }, value);
    return *this;
  }

private:
  void number(std::uint64_t value);

  std::string bytes_;
};

// Throws Malformed rather than read past the end, nest without bound or allocate for a false length.
class Reader {
public:
  explicit Reader(std::string_view bytes) : bytes_(bytes) {}
  bool atEnd() const { return bytes_.empty(); }

  template <class T>
  Reader& operator&(T& value) {
    if constexpr (std::is_enum_v<T> || std::is_integral_v<T>) {
      value = static_cast<T>(number());
    } else if constexpr (std::is_floating_point_v<T>) {
      value = static_cast<T>(std::bit_cast<double>(number()));
    } else if constexpr (!std::is_empty_v<T>) {
      if (++depth_ > kMaxDepth) throw Malformed();
      value.serialize(*this, kNewest);
      --depth_;
    }
    return *this;
  }
  Reader& operator&(std::string& text);
  template <class T>
  Reader& operator&(std::vector<T>& items) {
    items.clear();
    std::size_t left = length();
    items.reserve(std::min(left, kMostReserved));
    for (; left > 0; --left) {
      T item{};
      *this& item;
      items.push_back(std::move(item));
    }
    return *this;
  }
  template <class T, std::size_t kCount>
  Reader& operator&(std::array<T, kCount>& items) {
    for (T& item : items) *this& item;
    return *this;
  }
  template <class First, class Second>
  Reader& operator&(std::pair<First, Second>& pair) {
    return *this & pair.first & pair.second;
  }
  template <class T>
  Reader& operator&(std::optional<T>& value) {
    value.reset();
    if (number() == 0) return *this;
    value = T{};
    return *this & *value;
  }
  template <class... Ts>
  Reader& operator&(std::variant<Ts...>& value) {
    const std::uint64_t index = number();
    if (index >= sizeof...(Ts)) throw Malformed();
    std::uint64_t at = 0;
    ((at++ == index ? void(*this & value.template emplace<Ts>()) : void()), ...);
    return *this;
  }

private:
  static constexpr int kMaxDepth = 2000;
  static constexpr std::size_t kMostReserved = 4096;

  std::uint64_t number();
  std::size_t length();

  std::string_view bytes_;
  int depth_ = 0;
};

template <class T>
std::string encode(const T& value) {
  Writer writer;
  writer & value;
  return writer.take();
}

template <class T>
T decode(std::string_view bytes) {
  Reader reader(bytes);
  T value{};
  reader & value;
  if (!reader.atEnd()) throw Malformed();
  return value;
}

// A value that is kept in its encoded form until it is needed. An empty one stands for the default value.
template <class T>
struct Encoded {
  Encoded() = default;
  explicit Encoded(const T& value) : bytes(encode(value)) {}
  T decode() const { return bytes.empty() ? T{} : wire::decode<T>(bytes); }

  std::string bytes;
  SABER_SERIALIZE(bytes)
};

}  // namespace saber::wire
