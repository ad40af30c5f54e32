#include <string.h>

unsigned sum_bad(const char* text) {
  unsigned sum = 7;
  while (*text && *text != '!') sum = sum * 31 + (unsigned char)*text++;
  return sum;
}

unsigned sum_good(const char* text) {
  unsigned sum = 7;
  for (size_t i = 0, n = strlen(text); i < n; ++i) sum = (sum << 5) - sum + (unsigned char)text[i];
  return sum;
}
