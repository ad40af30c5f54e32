#include "../shared.h"

struct Solution {
  int solve(int x) { return x > 9 ? x % 17 : x % 19; }
};

long useB(long x) {
  return Solution().solve(static_cast<int>(x)) + halveUp(x) % 5 + rotate(x) % 9;
}
