// Models of qsort and bsearch.
#include <algorithm>
#include <vector>

#include "runtime/guards/access.h"
#include "runtime/guards/call.h"
#include "runtime/guards/libc_models/models.h"

namespace saber::guards {
namespace {

using Compare = int (*)(const void* left, const void* right, void* context);

// A merge sort: it is stable, as glibc's is, and stays in bounds whatever the comparison returns.
void sort(std::byte* array, std::size_t count, std::size_t size, Compare compare, void* context) {
  if (count < 2 || size == 0) return;
  const std::size_t bytes = saturatedProduct(count, size);
  checkRead(array, bytes);
  checkWrite(array, bytes);
  burnForBytes(bytes);

  const auto isLess = [&](const std::byte* later, const std::byte* earlier) {
    burn(1);
    return compare(earlier, later, context) > 0;
  };
  std::vector<const std::byte*> order(count);
  std::vector<const std::byte*> merged(count);
  for (std::size_t index = 0; index < count; ++index) order[index] = array + index * size;
  for (std::size_t width = 1; width < count; width *= 2) {
    const auto at = [&](std::size_t index) { return order.data() + std::min(index, count); };
    for (std::size_t low = 0; low < count; low += 2 * width) {
      std::merge(at(low), at(low + width), at(low + width), at(low + 2 * width), merged.data() + low, isLess);
    }
    order.swap(merged);
  }

  const std::vector<std::byte> unsorted(array, array + bytes);
  for (std::size_t index = 0; index < count; ++index) {
    std::memcpy(array + index * size, &unsorted[order[index] - array], size);
  }
}

const void* search(const void* key, const std::byte* array, std::size_t count, std::size_t size,
                   Compare compare) {
  for (std::size_t low = 0, high = count; low < high;) {
    const std::size_t middle = low + (high - low) / 2;
    const int order = compare(key, array + middle * size, nullptr);
    if (order == 0) return array + middle * size;
    if (order < 0) {
      high = middle;
    } else {
      low = middle + 1;
    }
  }
  return nullptr;
}

}  // namespace

// The ABI lets a comparison ignore the context.
void addSorting() {
  provide({"qsort_r"}, sort);
  provide(
      {"qsort"}, +[](std::byte* array, std::size_t count, std::size_t size, Compare compare) {
        sort(array, count, size, compare, nullptr);
      });
  provide({"bsearch"}, search);
}

}  // namespace saber::guards
