#include "core/wire.h"

namespace saber::wire {

void Writer::number(std::uint64_t value) {
  for (; value >= 0x80; value >>= 7U) bytes_ += static_cast<char>(value | 0x80U);
  bytes_ += static_cast<char>(value);
}

Writer& Writer::operator&(const std::string& text) {
  number(text.size());
  bytes_ += text;
  return *this;
}

std::uint64_t Reader::number() {
  std::uint64_t value = 0;
  for (unsigned shift = 0; shift < 64 && !bytes_.empty(); shift += 7) {
    const auto byte = static_cast<std::uint8_t>(bytes_.front());
    bytes_.remove_prefix(1);
    value |= static_cast<std::uint64_t>(byte & 0x7fU) << shift;
    if (byte < 0x80) return value;
  }
  throw Malformed();
}

std::size_t Reader::length() {
  const std::uint64_t count = number();
  if (count > bytes_.size()) throw Malformed();
  return count;
}

Reader& Reader::operator&(std::string& text) {
  const std::size_t size = length();
  text = bytes_.substr(0, size);
  bytes_.remove_prefix(size);
  return *this;
}

}  // namespace saber::wire
