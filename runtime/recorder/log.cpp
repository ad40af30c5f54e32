#include "runtime/recorder/log.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <cstdlib>
#include <cstring>

namespace saber::recorder {
namespace {

constexpr std::size_t kFirstCapacity = 64 << 10;

}  // namespace

void Log::open(const std::string& folder) {
  if (mapping_ != nullptr) munmap(mapping_, capacity_);
  *this = {};
  path_ = folder + '/' + kLogPrefix + "XXXXXX";
  const int descriptor = mkostemp(path_.data(), O_CLOEXEC);
  if (descriptor >= 0) close(descriptor);
}

bool Log::grow(std::size_t needed) {
  const int descriptor = ::open(path_.c_str(), O_RDWR | O_CLOEXEC);
  if (descriptor < 0) return false;
  const std::size_t capacity = std::max({kFirstCapacity, needed, 2 * capacity_});
  // Allocate the disk space now. A sparse file would end the program with SIGBUS once the disk is full.
  void* mapping = posix_fallocate(descriptor, 0, static_cast<off_t>(capacity)) != 0
                      ? MAP_FAILED
                      : mmap(nullptr, capacity, PROT_READ | PROT_WRITE, MAP_SHARED, descriptor, 0);
  close(descriptor);
  if (mapping == MAP_FAILED) return false;
  if (mapping_ != nullptr) munmap(mapping_, capacity_);
  mapping_ = static_cast<char*>(mapping);
  capacity_ = capacity;
  return true;
}

void Log::append(EntryHeader header, std::string_view bytes) {
  const std::size_t end = used_ + sizeof header + bytes.size();
  if (end > capacity_ && !grow(end)) return;

  // The event is written last. Until then, a reader sees the end of the log here.
  const Event event = std::exchange(header.event, Event::End);
  header.size = bytes.size();
  std::memcpy(mapping_ + used_, &header, sizeof header);
  std::copy(bytes.begin(), bytes.end(), mapping_ + used_ + sizeof header);
  std::atomic_signal_fence(std::memory_order_release);
  std::memcpy(mapping_ + used_, &event, sizeof event);
  used_ = end;
}

}  // namespace saber::recorder
