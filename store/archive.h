// Serialises objects for long-term storage in the workspace database, as Boost binary archives with a
// checksum. Later versions of saber must still be able to read them: to add a member to a stored type, raise
// its BOOST_CLASS_VERSION and read the member only from that version on.
//
// This header is slow to compile, so include it in few .cpp files.
#pragma once

#include <boost/archive/binary_iarchive.hpp>
#include <boost/archive/binary_oarchive.hpp>
#include <boost/serialization/array.hpp>
#include <boost/serialization/string.hpp>
#include <boost/serialization/utility.hpp>
#include <boost/serialization/vector.hpp>
#include <boost/serialization/version.hpp>
#include <optional>
#include <sstream>
#include <variant>

#include "store/checksum.h"

namespace boost::serialization {

template <class Archive, class T>
void serialize(Archive& archive, std::optional<T>& value, unsigned /*version*/) {
  bool present = value.has_value();
  archive & present;
  if constexpr (Archive::is_loading::value) value = present ? std::optional<T>(T{}) : std::nullopt;
  if (present) archive&* value;
}

template <class Archive, class... Ts>
void serialize(Archive& archive, std::variant<Ts...>& value, unsigned /*version*/) {
  auto index = static_cast<std::uint32_t>(value.index());
  archive & index;
  if constexpr (Archive::is_loading::value) {
    if (index >= sizeof...(Ts)) {
      throw boost::archive::archive_exception(boost::archive::archive_exception::unsupported_class_version);
    }
    std::uint32_t at = 0;
    ((at++ == index ? void(value.template emplace<Ts>()) : void()), ...);
  }
  std::visit(
      [&archive]<class Held>(Held& held) {
        if constexpr (!std::is_empty_v<Held>) archive & held;
      },
      value);
}

}  // namespace boost::serialization

namespace saber::store {

// Boost refuses an archive whose header names a newer Boost, although it writes saber's types in the same
// way. So the header is always written as Boost 1.74 writes it on x86-64, and is skipped when reading.
inline constexpr std::string_view kArchiveHeader{
    "\x16\0\0\0\0\0\0\0serialization::archive"
    "\x12\0"        // the version of Boost's format
    "\4\x08\4\x08"  // the sizes of int, long, float and double
    "\1\0\0\0",     // the byte order
    40};
inline constexpr unsigned kArchiveFlags = boost::archive::no_codecvt | boost::archive::no_header;

template <class T>
std::string pack(const T& value) {
  std::stringbuf buffer(std::string(kArchiveHeader), std::ios::out | std::ios::ate);
  boost::archive::binary_oarchive(buffer, kArchiveFlags) << value;
  return withChecksum(std::move(buffer).str());
}

// Returns nothing if the bytes are damaged, or hold a newer version of a type.
template <class T>
std::optional<T> unpack(std::string_view stored) {
  const auto bytes = verified(stored);
  if (!bytes || bytes->size() < kArchiveHeader.size()) return std::nullopt;
  std::stringbuf buffer(std::string(bytes->substr(kArchiveHeader.size())), std::ios::in);
  try {
    T value{};
    boost::archive::binary_iarchive(buffer, kArchiveFlags) >> value;
    return value;
  } catch (const boost::archive::archive_exception&) {
    return std::nullopt;
  }
}

}  // namespace saber::store
