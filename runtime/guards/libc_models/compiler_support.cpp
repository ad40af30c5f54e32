// Models of the helpers that compiled code takes from compiler-rt, libatomic or the static part of libgcc.
#include <array>
#include <bit>
#include <cmath>
#include <utility>

#include "runtime/guards/libc_models/checked_text.h"
#include "runtime/guards/libc_models/models.h"

namespace saber::guards {
namespace {

// What __builtin_cpu_supports reads. The processor is the same on every machine: it has the features from
// cmov to SSE4.2, so code that chooses among several versions of a function always takes the same one.
struct Processor {
  unsigned vendor = 0;
  unsigned type = 0;
  unsigned subtype = 0;
  unsigned features = 0x1ff;
};

template <class Integer>
Integer multiply(Integer left, Integer right, int* overflows) {
  Integer product = 0;
  return storeChecked(overflows, __builtin_mul_overflow(left, right, &product)), product;
}

// Rounds to the nearest bfloat16, which the ABI returns in the low bits of a floating-point register.
float truncateToBrainFloat(float number) {
  constexpr unsigned kDropped = 16;
  constexpr std::uint32_t kQuiet = 0x40;
  const auto bits = std::bit_cast<std::uint32_t>(number);
  const std::uint32_t rounded = (bits + 0x7fff + (bits >> kDropped & 1U)) >> kDropped;
  return std::bit_cast<float>(std::isnan(number) ? bits >> kDropped | kQuiet : rounded);
}

bool compareAndExchange(std::size_t size, char* object, char* expected, const char* desired) {
  const bool isEqual = readArray(object, size) == readArray(expected, size);
  copyChecked(isEqual ? object : expected, isEqual ? desired : object, size);
  return isEqual;
}

void exchange(std::size_t size, char* object, const char* value, char* old) {
  checkRead(object, size);
  checkRead(value, size);
  checkWrite(object, size);
  checkWrite(old, size);
  burnForBytes(size);
  // `value` and `old` may be the same object.
  for (std::size_t index = 0; index < size; ++index)
    old[index] = std::exchange(object[index], char{value[index]});
}

// Only one thread runs at a time, so an atomic operation is a plain one.
void addAtomics() {
  provide(
      {"__atomic_load"},
      +[](std::size_t size, const void* object, void* to) { copyChecked(to, object, size); });
  provide(
      {"__atomic_store"},
      +[](std::size_t size, void* object, const void* from) { copyChecked(object, from, size); });
  provide({"__atomic_exchange"}, exchange);
  provide({"__atomic_compare_exchange"}, compareAndExchange);
  provide(
      {"__atomic_is_lock_free"}, +[](std::size_t size) { return size <= 8 && std::has_single_bit(size); });

  using Wide = unsigned __int128;
  provide({"__atomic_load_16"}, loadChecked<Wide>);
  provide({"__atomic_store_16"}, +[](Wide* object, Wide value) { storeChecked(object, value); });
  provide(
      {"__atomic_exchange_16"}, +[](Wide* object, Wide value) {
        const Wide old = loadChecked(object);
        return storeChecked(object, value), old;
      });
  provide(
      {"__atomic_compare_exchange_16"}, +[](char* object, char* expected, Wide desired) {
        return compareAndExchange(sizeof desired, object, expected, reinterpret_cast<const char*>(&desired));
      });
}

}  // namespace

void addCompilerSupport() {
  provide({"__cpu_model"}, libraryVariable<Processor>());
  provide({"__cpu_features2"}, libraryVariable<std::array<unsigned, 3>>());
  provide({"__cpu_indicator_init"}, +[] { return 0; });
  provide({"__mulosi4"}, multiply<int>);
  provide({"__mulodi4"}, multiply<long>);
  provide({"__muloti4"}, multiply<__int128>);
  provide({"__truncsfbf2"}, truncateToBrainFloat);
  addAtomics();
}

}  // namespace saber::guards
