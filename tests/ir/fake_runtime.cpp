#include "tests/ir/fake_runtime.h"

#include <csetjmp>
#include <cstring>

namespace saber::testing {
namespace {

Events events;
std::jmp_buf escape;
alignas(64) std::array<std::byte, 1 << 16> locals;

void leaveIf(bool isOutside) {
  events.leftItsObject = isOutside;
  if (isOutside) std::longjmp(escape, 1);
}

}  // namespace

Events observe(abi::Thunk thunk, std::span<void*> arguments, void* result) {
  events = {};
  if (setjmp(escape) == 0) thunk(arguments.data(), result);
  return events;
}

extern "C" {

std::int64_t __saber_fuel = 0;
std::uint64_t __saber_fast_limit = 0;
std::uint64_t __saber_fill = 0x5a5a'5a5a'5a5a'5a5a;
std::uint8_t __saber_observing = 1;
std::uint8_t __saber_intercepting = 0;
std::uint64_t __saber_variadic[abi::kVariadicWords] = {};

void* __saber_callee(void* callee, const abi::CallSite* /*site*/, const void* /*caller*/) {
  return callee;
}
void __saber_expose(void* /*address*/, std::uint32_t /*isString*/) {}

void __saber_block(const TraceNode* first, std::uint64_t /*cost*/) {
  events.blocks.push_back(first);
}
void __saber_read(const void* address, std::uint64_t size, const TraceNode* node) {
  leaveIf(address == nullptr);
  events.reads.push_back({address, size, node});
}
void __saber_read_word(const void* address, std::uint64_t size, const TraceNode* node) {
  __saber_read(address, size, node);
}
void __saber_write(void* address, std::uint64_t size, const TraceNode* node) {
  leaveIf(address == nullptr);
  events.writes.push_back({address, size, node});
}
void __saber_check_global(const void* /*global*/, std::uint64_t size, const void* /*address*/) {
  leaveIf(size != 0);
}

void* __saber_locals_mark() {
  return &locals.at(events.localBytesHeld);
}
void* __saber_local(std::uint64_t size, std::uint64_t /*alignment*/) {
  void* local = __saber_locals_mark();
  events.localSizes.push_back(size);
  events.localBytesHeld += (size + 63) / 64 * 64;
  return std::memset(local, static_cast<std::uint8_t>(__saber_fill), size);
}
void __saber_locals_release(void* mark) {
  events.localBytesHeld = static_cast<std::byte*>(mark) - locals.data();
}

void __saber_first_hit(abi::BranchCounter* counter) {
  events.firstHits.push_back(counter);
}
void __saber_compare(std::int64_t left, std::int64_t right, std::uint32_t /*bits*/) {
  events.comparisons.emplace_back(left, right);
}
void __saber_compare_real(double left, double right) {
  events.comparisons.emplace_back(left, right);
}
void __saber_stop(abi::Stop why) {
  events.stop = why;
  std::longjmp(escape, 1);
}

std::int64_t __saber_system_call(std::int64_t number, std::int64_t a, std::int64_t b, std::int64_t c,
                                 std::int64_t d, std::int64_t e, std::int64_t f) {
  events.systemCalls.push_back({number, a, b, c, d, e, f});
  return -2;
}

void __saber_copy(void* to, const void* from, std::uint64_t size, const TraceNode* node) {
  __saber_read(from, size, node);
  __saber_write(to, size, node);
  std::memmove(to, from, size);
}
void __saber_set(void* to, int byte, std::uint64_t size, const TraceNode* node) {
  __saber_write(to, size, node);
  std::memset(to, byte, size);
}
}

}  // namespace saber::testing
