#pragma once

inline unsigned rotate(unsigned x) {
  return x % 2 == 0 ? x >> 1 : x >> 1 | 0x80000000U;
}

template <class T>
T halveUp(T x) {
  return x % 2 == 0 ? x / 2 : x / 2 + 1;
}
