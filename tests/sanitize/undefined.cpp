// UBSan's handlers for the targets that cannot bear its runtime; see cmake/Sanitizers.cmake. They write into
// a file that was mapped at the start, so they need no allocation and no system call, and work in a confined
// worker.
#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cstddef>
#include <cstdint>
#include <initializer_list>

namespace {

// What the compiler passes to each handler starts with this.
struct Place {
  const char* file;
  std::uint32_t line;
};

// Each place has a row that its line chooses, so processes need not take turns.
constexpr std::size_t kRowSize = 256;
char* rows = nullptr;
std::size_t rowCount = 0;

// scripts/sanitize makes the file, full of zeros.
[[gnu::constructor(101)]] void mapRows() {
  const int file = open(SABER_UNDEFINED_LOG, O_RDWR | O_CLOEXEC);
  if (file < 0) return;
  struct stat status{};
  void* mapping = fstat(file, &status) == 0
                      ? mmap(nullptr, status.st_size, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0)
                      : MAP_FAILED;
  close(file);
  if (mapping == MAP_FAILED) return;
  rows = static_cast<char*>(mapping);
  rowCount = status.st_size / kRowSize;
}

void note(const Place& place, const char* fault) {
  if (rowCount == 0) __builtin_trap();
  char* next = rows + place.line % rowCount * kRowSize;
  char* const last = next + kRowSize - 1;
  const auto add = [&](const char* text) {
    while (text != nullptr && *text != 0 && next < last) *next++ = *text++;
  };
  char digits[12] = {};
  char* first = digits + sizeof digits - 1;
  for (std::uint32_t line = place.line; line != 0; line /= 10) *--first = static_cast<char>('0' + line % 10);
  for (const char* part :
       {place.file, ":", static_cast<const char*>(first), ": undefined behaviour: ", fault})
    add(part);
  while (next < last) *next++ = 0;
  *last = '\n';
}

}  // namespace

#define SABER_HANDLE(fault)                                                                  \
  extern "C" [[gnu::visibility("hidden")]] void __ubsan_handle_##fault(const Place* place) { \
    note(*place, #fault);                                                                    \
  }

SABER_HANDLE(add_overflow)
SABER_HANDLE(alignment_assumption)
SABER_HANDLE(divrem_overflow)
SABER_HANDLE(float_cast_overflow)
SABER_HANDLE(invalid_builtin)
SABER_HANDLE(load_invalid_value)
SABER_HANDLE(mul_overflow)
SABER_HANDLE(negate_overflow)
SABER_HANDLE(nonnull_arg)
SABER_HANDLE(nonnull_return_v1)
SABER_HANDLE(out_of_bounds)
SABER_HANDLE(pointer_overflow)
SABER_HANDLE(shift_out_of_bounds)
SABER_HANDLE(sub_overflow)
SABER_HANDLE(type_mismatch_v1)
SABER_HANDLE(vla_bound_not_positive)
