#include <string>

thread_local unsigned calls = 0;

unsigned countCalls(unsigned step) {
  calls += step % 7;
  return calls;
}

static const std::string kDigits = "0123456789abcdef, and long enough for the heap";

char digitFromString(unsigned x) {
  return kDigits[x % 16];
}

char digitFromArithmetic(unsigned x) {
  return static_cast<char>(x % 16 < 10 ? '0' + x % 16 : 'a' + x % 16 - 10);
}

struct Squares {
  Squares() {
    for (unsigned i = 0; i < 32; ++i) of[i] = i * i;
  }
  unsigned of[32];
};
static const Squares kSquares;

unsigned squareFromTable(unsigned x) {
  return kSquares.of[x % 32];
}

unsigned squareFromArithmetic(unsigned x) {
  return (x & 31) * (x & 31);
}

extern "C" int defined_nowhere(int x);

int needsMissing(int x) {
  return defined_nowhere(x) / 2;
}

int needsMissingThroughCallee(int x) {
  return needsMissing(x) / 3;
}
