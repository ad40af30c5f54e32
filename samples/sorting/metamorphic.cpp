// These respond to changes of their input in the same way, but give other results by other means.
#include <cstddef>
#include <list>
#include <utility>

void insertionSort(std::list<int>& values) {
  std::list<int> sorted;
  for (const int value : values) {
    auto place = sorted.begin();
    while (place != sorted.end() && *place <= value) ++place;
    sorted.insert(place, value);
  }
  values = std::move(sorted);
}

void selectionSortAndShift(double* values, std::size_t count, double shift) {
  for (std::size_t i = 0; i < count; ++i) {
    std::size_t least = i;
    for (std::size_t j = i + 1; j < count; ++j) {
      if (values[j] < values[least]) least = j;
    }
    std::swap(values[i], values[least]);
  }
  for (std::size_t i = 0; i < count; ++i) values[i] += shift;
}
