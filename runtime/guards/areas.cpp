#include <sys/mman.h>

#include "runtime/guards/globals.h"
#include "runtime/guards/linking.h"
#include "runtime/guards/pages.h"

namespace saber::guards {
namespace {

Range rangeOf(std::span<std::byte> pages) {
  return {addressOf(pages.data()), addressOf(pages.data()) + pages.size()};
}

}  // namespace

std::span<std::byte> memoryOf(Area area) {
  constexpr Range kZones[] = {kCode, kConstants, kData};
  const Range& zone = kZones[static_cast<std::size_t>(area)];
  return {pointerTo(zone.begin), zone.size()};
}

void openPages(FileNumber owner, std::span<std::byte> pages) {
  setOwner(rangeOf(pages), owner);
  protect(rangeOf(pages), PROT_READ | PROT_WRITE);
}

void sealPages(Area area, std::span<std::byte> pages) {
  switch (area) {
    case Area::Code:
      return protect(rangeOf(pages), PROT_READ | PROT_EXEC);
    case Area::Constants:
      return protect(rangeOf(pages), PROT_READ);
    case Area::Data:
      return trackPages(rangeOf(pages));
  }
}

}  // namespace saber::guards
