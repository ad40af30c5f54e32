#include "store/checksum.h"

#include <cstring>

#include "host/files.h"

namespace saber::store {

std::string withChecksum(std::string bytes) {
  const Hash checksum = host::digest(bytes);
  bytes.append(reinterpret_cast<const char*>(&checksum), sizeof checksum);
  return bytes;
}

std::optional<std::string_view> verified(std::string_view stored) {
  Hash checksum = 0;
  if (stored.size() < sizeof checksum) return std::nullopt;
  const std::string_view bytes = stored.substr(0, stored.size() - sizeof checksum);
  std::memcpy(&checksum, stored.data() + bytes.size(), sizeof checksum);
  if (checksum != host::digest(bytes)) return std::nullopt;
  return bytes;
}

}  // namespace saber::store
