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

template <class T>
std::string pack(const T& value) {
  std::stringbuf buffer(std::ios::out);
  boost::archive::binary_oarchive(buffer, boost::archive::no_codecvt) << value;
  return withChecksum(std::move(buffer).str());
}

// Returns nothing if the bytes are damaged, or hold a newer version of a type.
template <class T>
std::optional<T> unpack(std::string_view stored) {
  const auto bytes = verified(stored);
  if (!bytes) return std::nullopt;
  std::stringbuf buffer(std::string(*bytes), std::ios::in);
  try {
    T value{};
    boost::archive::binary_iarchive(buffer, boost::archive::no_codecvt) >> value;
    return value;
  } catch (const boost::archive::archive_exception&) {
    return std::nullopt;
  }
}

}  // namespace saber::store
