#include "runtime/guards/pages.h"

#include <sys/mman.h>

#include <algorithm>

#include "runtime/guards/bounded_list.h"

namespace saber::guards {
namespace {

constexpr Range kTrackable{kData.begin, kLibraryData.end};
constexpr std::size_t kPageCount = kTrackable.size() / kPageSize;
// Comparing a page this often costs about as much as protecting it and taking the fault again.
constexpr unsigned kCleanCallsBeforeClosing = 128;

struct OpenPage {
  Address address;
  unsigned cleanCalls;
};

bool isClosed[kPageCount];
BoundedList<OpenPage, kPageCount> openPages;
std::byte* savedPages = nullptr;

std::size_t indexOf(Address address) {
  return (address - kTrackable.begin) / kPageSize;
}
std::byte* savedCopy(Address page) {
  return savedPages + (page - kTrackable.begin);
}

bool close(Address page) {
  if (mprotect(pointerTo(page), kPageSize, PROT_READ) != 0) return false;
  isClosed[indexOf(page)] = true;
  return true;
}

}  // namespace

void trackPages(Range pages) {
  if (savedPages == nullptr) savedPages = reserveMemory(kTrackable.size());
  protect(pages, PROT_READ);
  std::fill(isClosed + indexOf(pages.begin), isClosed + indexOf(pages.end), true);
}

bool openTrackedPage(Address address) {
  if (!kTrackable.holds(address) || !isClosed[indexOf(address)]) return false;
  const Address page = alignDown(address, kPageSize);
  if (mprotect(pointerTo(page), kPageSize, PROT_READ | PROT_WRITE) != 0) return false;
  isClosed[indexOf(page)] = false;
  std::memcpy(savedCopy(page), pointerTo(page), kPageSize);
  openPages.add({page, 0});
  return true;
}

void restorePages() {
  for (std::size_t index = openPages.size(); index-- > 0;) {
    OpenPage& page = openPages[index];
    if (std::memcmp(pointerTo(page.address), savedCopy(page.address), kPageSize) != 0) {
      std::memcpy(pointerTo(page.address), savedCopy(page.address), kPageSize);
      page.cleanCalls = 0;
    } else if (++page.cleanCalls >= kCleanCallsBeforeClosing && close(page.address)) {
      openPages.removeUnordered(index);
    }
  }
}

void keepPages() {
  for (std::size_t index = openPages.size(); index-- > 0;) {
    const Address page = openPages[index].address;
    if (kLibraryData.holds(page)) continue;
    if (close(page)) {
      openPages.removeUnordered(index);
    } else {
      std::memcpy(savedCopy(page), pointerTo(page), kPageSize);
    }
  }
}

}  // namespace saber::guards
