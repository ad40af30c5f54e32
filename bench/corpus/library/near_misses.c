// Functions in C that are close to the library function in their comment, and must not be called the same.
#include <ctype.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

// is not: strcasecmp
int order_folded(const char *a, const char *b) {
  int x, y;
  do {
    x = (unsigned char)*a++;
    y = (unsigned char)*b++;
    if (x >= 'A' && x < 'Z')
      x += 32;
    if (y >= 'A' && y < 'Z')
      y += 32;
  } while (x && x == y);
  return x - y;
}

// is not: strchr
const char *locate_inside(const char *s, char c) {
  for (; *s; ++s)
    if (*s == c)
      return s;
  return NULL;
}

// is not: strcmp
int order_signed(const char *a, const char *b) {
  while (*a && *a == *b) {
    a++;
    b++;
  }
  return *a - *b;
}

// is not: isspace
int separator(int c) {
  if (c == ' ' || c == '\t')
    return 1;
  return c == '\n' || c == '\r';
}

// is not: __builtin_popcountll
int low_ones(uint64_t v) {
  int n = 0;
  for (int i = 0; i < 63; i++)
    n += v >> i & 1;
  return n;
}

// is not: strlen
size_t line_size(const char *s) {
  size_t n = 0;
  while (s[n] && s[n] != '\n')
    n++;
  return n;
}

// is not: fmin
int lesser(int a, int b) {
  if (a < b)
    return a;
  return b;
}
