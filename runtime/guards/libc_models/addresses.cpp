// Models of the functions that parse and print network addresses. None of them uses the network.
#include <arpa/inet.h>

#include <cerrno>

#include "runtime/guards/libc_models/checked_text.h"
#include "runtime/guards/libc_models/models.h"

namespace saber::guards {
namespace {

constexpr std::uint64_t kFuelPerAddress = 64;

std::size_t sizeOfAddress(int family) {
  return family == AF_INET ? sizeof(in_addr) : family == AF_INET6 ? sizeof(in6_addr) : 0;
}

const char* readAddressText(const char* text) {
  return burn(kFuelPerAddress), readText(text).data();
}

int parseAddress(int family, const char* text, void* to) {
  in6_addr address{};
  const int result = inet_pton(family, readAddressText(text), &address);
  if (result == 1) copyChecked(to, &address, sizeOfAddress(family));
  return result;
}

int parseDottedAddress(const char* text, in_addr* to) {
  in_addr address{};
  const int result = inet_aton(readAddressText(text), &address);
  if (result != 0 && to != nullptr) storeChecked(to, address);
  return result;
}

const char* printAddress(int family, const void* address, char* to, socklen_t capacity) {
  requireStackSpace();
  burn(kFuelPerAddress);
  checkRead(address, sizeOfAddress(family));
  char text[INET6_ADDRSTRLEN];
  if (inet_ntop(family, address, text, std::min<socklen_t>(capacity, sizeof text)) == nullptr) return nullptr;
  return writeText(to, std::string_view(text)), to;
}

}  // namespace

void addNetworkAddresses() {
  provide({"inet_pton"}, parseAddress);
  provide({"inet_aton"}, parseDottedAddress);
  provide({"inet_addr"}, +[](const char* text) { return inet_addr(readAddressText(text)); });
  provide({"inet_network"}, +[](const char* text) { return inet_network(readAddressText(text)); });
  provide({"inet_ntop"}, printAddress);
  static char* const kText = libraryBuffer(INET_ADDRSTRLEN);
  provide(
      {"inet_ntoa"},
      +[](in_addr address) { return printAddress(AF_INET, &address, kText, INET_ADDRSTRLEN); });
}

}  // namespace saber::guards
