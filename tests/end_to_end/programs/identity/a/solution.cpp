#include "../shared.h"

struct Solution {
  int solve(int x) { return x > 9 ? x % 11 : x % 13; }
};

int useA(int x) {
  return Solution().solve(x) + halveUp(x) % 4 + static_cast<int>(rotate(x) % 8);
}
