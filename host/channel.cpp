#include "host/channel.h"

#include <unistd.h>

#include <cerrno>
#include <cstdint>

namespace saber::host {
namespace {

// A worker whose memory was corrupted may send any length, so longer messages are rejected.
constexpr std::uint64_t kLongestMessage = std::uint64_t{1} << 31U;

template <class Byte, class Transfer>
bool transferAll(Transfer transfer, int descriptor, Byte* bytes, std::size_t size) {
  while (size > 0) {
    const ssize_t done = transfer(descriptor, bytes, size);
    if (done < 0 && errno == EINTR) continue;
    if (done <= 0) return false;
    bytes += done;
    size -= done;
  }
  return true;
}

}  // namespace

bool sendMessage(int descriptor, std::string_view message) {
  const std::uint64_t size = message.size();
  return transferAll(::write, descriptor, reinterpret_cast<const char*>(&size), sizeof size) &&
         transferAll(::write, descriptor, message.data(), size);
}

std::optional<std::string> receiveMessage(int descriptor) {
  std::uint64_t size = 0;
  if (!transferAll(::read, descriptor, reinterpret_cast<char*>(&size), sizeof size) || size > kLongestMessage)
    return std::nullopt;
  std::string message(size, '\0');
  if (!transferAll(::read, descriptor, message.data(), size)) return std::nullopt;
  return message;
}

}  // namespace saber::host
