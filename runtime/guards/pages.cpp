#include "runtime/guards/pages.h"

#include <sys/mman.h>

#include <algorithm>

#include "runtime/guards/bounded_list.h"

namespace saber::guards {
namespace {

constexpr Range kTrackable{kData.begin, kLibraryData.end};
constexpr std::size_t kPageCount = kTrackable.size() / kPageSize;
// Comparing this many bytes costs about as much as protecting a page and taking the fault again.
constexpr std::size_t kBytesWorthAFault = 256 * kPageSize;
constexpr std::size_t kBytesWorthACall = 128;  // the overhead of one call of memcmp

struct Page {
  std::uint16_t begin;  // the start of the part to restore, if `end` is not 0
  std::uint16_t end;
  bool isClosed;
};

// The part to restore of a page that has been written.
struct OpenPart {
  Range bytes;
  std::size_t comparedInVain;
};

Page pages[kPageCount];
BoundedList<OpenPart, kPageCount> openParts;
std::byte* savedBytes = nullptr;

Page& pageAt(Address address) {
  return pages[(address - kTrackable.begin) / kPageSize];
}
std::byte* savedCopy(Range bytes) {
  return savedBytes + (bytes.begin - kTrackable.begin);
}
void save(Range bytes) {
  std::memcpy(savedCopy(bytes), pointerTo(bytes.begin), bytes.size());
}

bool setClosed(Address address, bool isClosed) {
  const int protection = isClosed ? PROT_READ : PROT_READ | PROT_WRITE;
  if (mprotect(pointerTo(alignDown(address, kPageSize)), kPageSize, protection) != 0) return false;
  pageAt(address).isClosed = isClosed;
  return true;
}

}  // namespace

void trackPages(Range range) {
  if (savedBytes == nullptr) savedBytes = reserveMemory(kTrackable.size());
  protect(range, PROT_READ);
  for (Address address = range.begin; address < range.end; address += kPageSize)
    pageAt(address).isClosed = true;
}

void restoreOnEveryCall(Range bytes) {
  const Address end = std::min(bytes.end, kTrackable.end);
  for (Address next = std::max(bytes.begin, kTrackable.begin); next < end;) {
    const Address base = alignDown(next, kPageSize);
    Page& page = pageAt(base);
    page.begin = std::min<std::size_t>(page.end != 0 ? page.begin : kPageSize, next - base);
    next = std::min(end, base + kPageSize);
    page.end = std::max<std::size_t>(page.end, next - base);
  }
}

bool openTrackedPage(Address address) {
  if (!kTrackable.holds(address) || !pageAt(address).isClosed || !setClosed(address, false)) return false;
  const Address base = alignDown(address, kPageSize);
  const Page& page = pageAt(base);
  if (page.end != 0) save(openParts.add({{base + page.begin, base + page.end}, 0}).bytes);
  return true;
}

void forEachWrittenPart(FunctionRef<void(Range)> visit) {
  for (const OpenPart& part : openParts) visit(part.bytes);
}

void restorePages() {
  for (std::size_t index = openParts.size(); index-- > 0;) {
    auto& [bytes, comparedInVain] = openParts[index];
    if (std::memcmp(pointerTo(bytes.begin), savedCopy(bytes), bytes.size()) != 0) {
      std::memcpy(pointerTo(bytes.begin), savedCopy(bytes), bytes.size());
      comparedInVain = 0;
      continue;
    }
    comparedInVain += kBytesWorthACall + bytes.size();
    if (comparedInVain >= kBytesWorthAFault && setClosed(bytes.begin, true)) openParts.removeUnordered(index);
  }
}

void keepPages() {
  for (std::size_t index = openParts.size(); index-- > 0;) {
    const Range bytes = openParts[index].bytes;
    if (kLibraryData.holds(bytes.begin)) continue;
    if (setClosed(bytes.begin, true)) {
      openParts.removeUnordered(index);
    } else {
      save(bytes);
    }
  }
}

}  // namespace saber::guards
