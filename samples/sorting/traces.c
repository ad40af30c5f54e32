/* All three sort, but only the bubble sorts work in the same way. */
#include <stdlib.h>
#include <string.h>

void bubble_sort_ints(int* values, size_t count) {
  for (size_t pass = 1; pass < count; pass++) {
    for (size_t i = 0; i < count - pass; i++) {
      if (values[i] > values[i + 1]) {
        int held = values[i];
        values[i] = values[i + 1];
        values[i + 1] = held;
      }
    }
  }
}

void bubble_sort_doubles(double* readings, size_t size) {
  size_t done = 1;
  while (done < size) {
    for (size_t at = 0; at < size - done; at++) {
      if (readings[at] > readings[at + 1]) {
        double larger = readings[at];
        readings[at] = readings[at + 1];
        readings[at + 1] = larger;
      }
    }
    done++;
  }
}

void merge_sort(int* values, size_t count) {
  if (count < 2) return;
  size_t half = count / 2;
  merge_sort(values, half);
  merge_sort(values + half, count - half);

  int* merged = malloc(count * sizeof *merged);
  size_t left = 0, right = half;
  for (size_t out = 0; out < count; out++) {
    int from_left = right == count || (left < half && values[left] <= values[right]);
    merged[out] = from_left ? values[left++] : values[right++];
  }
  memcpy(values, merged, count * sizeof *merged);
  free(merged);
}
