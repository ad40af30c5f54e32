#include "runtime/guards/scratch.h"

#include "runtime/guards/call.h"

namespace saber::guards {
namespace {

constexpr std::size_t kLimit = 28 * kMebibyte;
// Outside a run there is none to end, so the worker may exceed the limit. It needs this much at most, to open
// the greatest possible number of FILEs.
constexpr std::size_t kReserve = 4 * kMebibyte;

char* memory = nullptr;
std::size_t used = 0;

}  // namespace

char* allocateScratch(std::size_t size) {
  if (call.inUserCode && (size > kLimit || used + size > kLimit))
    endRun(Ending::OutOfMemory, Cause::AllocatesTooMuch);
  if (memory == nullptr) memory = reinterpret_cast<char*>(reserveMemory(kLimit + kReserve));
  return memory + std::exchange(used, used + alignUp(size, kGranule));
}

void resetScratch() {
  used = 0;
}

std::string_view joinInScratch(std::initializer_list<std::string_view> parts) {
  std::size_t size = 0;
  for (const std::string_view part : parts) size += part.size();
  char* const text = allocateScratch(size + 1);
  char* end = text;
  for (const std::string_view part : parts) end += part.copy(end, part.size());
  *end = '\0';
  return {text, size};
}

}  // namespace saber::guards
