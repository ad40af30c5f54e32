#include "runtime/recorder/stack.h"

#include <pthread.h>
#include <sys/auxv.h>
#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>

namespace saber::recorder::stack {
namespace {

struct Local {
  Region region;
  // These detect a frame that an exception or a longjmp has left without `forgetLocals`: its return address
  // is soon overwritten.
  void** returnSlot;
  void* returnAddress;
  bool isStale;
};

// Locals beyond this many are not noted.
constexpr std::size_t kCapacity = 1 << 14;
// A function may be called often and use little of its buffer. So in each test, locals larger than
// kSmallLocal are zeroed only until the zeroed bytes add up to the allowance.
constexpr std::uint32_t kSmallLocal = 256;
constexpr std::uint32_t kZeroingAllowance = 8 << 20;
// Each local has a counter of its zeroed bytes, which others may share. It is chosen by the offset of the
// local's size entry within its page, which is the same on every run.
constexpr std::size_t kCounters = 4096 / sizeof(std::uint32_t);
// No main thread's stack is deeper.
constexpr Address kDeepestStack = Address{1} << 30U;

constinit thread_local Local* locals = nullptr;
constinit thread_local std::size_t depth = 0;
constinit thread_local Region bounds;

constinit std::atomic<std::uint32_t> bytesZeroed[kCounters];

constinit pthread_once_t keyMade = PTHREAD_ONCE_INIT;
constinit pthread_key_t key = 0;

void release(void* table) {
  locals = nullptr;
  depth = 0;
  munmap(table, kCapacity * sizeof(Local));
}

bool makeTable() {
  void* table =
      mmap(nullptr, kCapacity * sizeof(Local), PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (table == MAP_FAILED) return false;
  locals = static_cast<Local*>(table);
  pthread_once(&keyMade, [] { pthread_key_create(&key, release); });
  pthread_setspecific(key, table);
  return true;
}

bool zero(void* local, const std::uint32_t& size) {
  if (size > kSmallLocal) {
    auto& counter = bytesZeroed[addressOf(&size) / sizeof size % kCounters];
    if (counter.load(std::memory_order_relaxed) >= kZeroingAllowance) return false;
    counter.fetch_add(size, std::memory_order_relaxed);
  }
  // Most locals are one number or pointer, for which calling memset would cost more than all the rest.
  if (size == sizeof(std::uint32_t)) {
    *static_cast<volatile std::uint32_t*>(local) = 0;
  } else if (size == sizeof(std::uint64_t)) {
    *static_cast<volatile std::uint64_t*>(local) = 0;
  } else {
    std::memset(local, 0, size);
  }
  return true;
}

Region findBounds(Address inside) {
  // The program's name is the last thing on the main stack, above its arguments and environment.
  const Address name = getauxval(AT_EXECFN);
  const Region main{name - kDeepestStack, name};
  if (gettid() == getpid() && main.holds(inside)) return main;

  pthread_attr_t attributes;
  if (pthread_getattr_np(pthread_self(), &attributes) != 0) return {};
  void* low = nullptr;
  std::size_t size = 0;
  pthread_attr_getstack(&attributes, &low, &size);
  pthread_attr_destroy(&attributes);
  return {addressOf(low), addressOf(low) + size};
}

}  // namespace

std::uint64_t noteLocals(void** addresses, const std::uint32_t* sizes, std::uint64_t count,
                         void** returnAddress) {
  if (locals == nullptr && !makeTable()) return 1;
  while (depth > 0 && locals[depth - 1].returnSlot < returnAddress) --depth;
  const std::uint64_t mark = depth + 1;
  for (std::uint64_t i = 0; i < count; ++i) {
    const bool isStale = !zero(addresses[i], sizes[i]);
    const Address low = addressOf(addresses[i]);
    if (depth < kCapacity) locals[depth++] = {{low, low + sizes[i]}, returnAddress, *returnAddress, isStale};
  }
  return mark;
}

void forgetLocals(std::uint64_t mark) {
  depth = std::min(depth, mark - 1);
}

void beginTest() {
  for (auto& counter : bytesZeroed) counter.store(0, std::memory_order_relaxed);
}

Region liveFrom(const void* innermost) {
  const Address low = addressOf(innermost);
  if (!bounds) bounds = findBounds(low);
  return bounds.holds(low) ? Region{low, bounds.high} : Region{};
}

FoundLocal localAround(Address address, Region live) {
  for (std::size_t i = depth; i-- > 0;) {
    const Local& local = locals[i];
    if (!local.region.holdsOrEndsAt(address)) continue;
    if (!live.holds(addressOf(local.returnSlot)) || *local.returnSlot != local.returnAddress) continue;
    return {local.region, local.isStale};
  }
  return {};
}

}  // namespace saber::recorder::stack
