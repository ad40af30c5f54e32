#include "nested.h"

int may_go(struct pole* pole) {
  if (pole->lamp->colour == 2) return 1;
  return 0;
}

int is_tall(const struct pole* pole) {
  if (pole->heights[1] > 9) return 1;
  return 0;
}

int corner(int grid[2][2]) {
  if (grid[1][1] > 5) return 1;
  return 0;
}

int first_equal(const int* left, const int* right, int count) {
  for (int i = 0; i < count; ++i) {
    if (left[i] == right[i]) return i;
  }
  return -1;
}
