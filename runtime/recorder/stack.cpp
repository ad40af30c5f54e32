#include "runtime/recorder/stack.h"

#include <pthread.h>
#include <sys/auxv.h>
#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>

namespace saber::recorder::stack {
namespace {

struct Local {
  Region region;
  // An exception or a longjmp leaves a frame without notice. Its return address is then soon overwritten.
  void** returnSlot;
  void* returnAddress;
};

// Locals deeper than this go unnoted.
constexpr std::size_t kCapacity = 1 << 14;
// Larger buffers are zeroed only in part: a function may be called often and use little of one.
constexpr std::uint32_t kMostZeroed = 1 << 15;
// No main thread's stack is deeper.
constexpr Address kDeepestStack = Address{1} << 30U;

constinit thread_local Local* locals = nullptr;
constinit thread_local std::size_t depth = 0;
constinit thread_local Region bounds;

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
    std::memset(addresses[i], 0, std::min(sizes[i], kMostZeroed));
    const Address low = addressOf(addresses[i]);
    if (depth < kCapacity) locals[depth++] = {{low, low + sizes[i]}, returnAddress, *returnAddress};
  }
  return mark;
}

void forgetLocals(std::uint64_t mark) {
  depth = std::min(depth, mark - 1);
}

Region liveFrom(const void* innermost) {
  const Address low = addressOf(innermost);
  if (!bounds) bounds = findBounds(low);
  return bounds.holds(low) ? Region{low, bounds.high} : Region{};
}

Region localAround(Address address, Region live) {
  for (std::size_t i = depth; i-- > 0;) {
    const Local& local = locals[i];
    if (!local.region.holdsOrEndsAt(address)) continue;
    if (!live.holds(addressOf(local.returnSlot)) || *local.returnSlot != local.returnAddress) continue;
    return local.region;
  }
  return {};
}

}  // namespace saber::recorder::stack
