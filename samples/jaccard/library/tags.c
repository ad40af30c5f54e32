#include <stddef.h>

static int has_tag(const int* tags, size_t count, int wanted) {
  for (size_t i = 0; i < count; i++) {
    if (tags[i] == wanted) return 1;
  }
  return 0;
}

/* A fix, with arrays for the vectors. */
double tag_overlap(const int* own, size_t own_count, const int* other, size_t other_count) {
  size_t both = 0;
  size_t either = 0;
  for (size_t i = 0; i < own_count; i++) {
    if (has_tag(own, i, own[i])) continue;
    either++;
    both += has_tag(other, other_count, own[i]);
  }
  for (size_t i = 0; i < other_count; i++) {
    either += !has_tag(other, i, other[i]) && !has_tag(own, own_count, other[i]);
  }
  return either == 0 ? 0 : (double)both / either;
}
