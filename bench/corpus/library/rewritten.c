// Versions of library functions in C. The comment on each gives the names that are right for it.
#include <ctype.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

// is: strlen
int text_size(const char *t) {
  if (*t == 0)
    return 0;
  return 1 + text_size(t + 1);
}

// is: strnlen
size_t bounded_size(size_t limit, const char *s) {
  size_t n = 0;
  while (n < limit && s[n])
    n++;
  return n;
}

// is: strcmp
int order_of(const char *a, const char *b) {
  const unsigned char *p = (const unsigned char *)a, *q = (const unsigned char *)b;
  for (; *p == *q; p++, q++)
    if (!*p)
      return 0;
  return *p < *q ? -1 : 1;
}

// is: strncmp
int order_of_start(const char *l, const char *r, size_t n) {
  for (size_t i = 0; i < n; i++) {
    int d = (unsigned char)l[i] - (unsigned char)r[i];
    if (d != 0 || l[i] == '\0')
      return d;
  }
  return 0;
}

// is: strcasecmp
int order_any_case(const char *a, const char *b) {
  int x, y;
  do {
    x = (unsigned char)*a++;
    y = (unsigned char)*b++;
    if (x >= 'A' && x <= 'Z')
      x += 32;
    if (y >= 'A' && y <= 'Z')
      y += 32;
  } while (x && x == y);
  return x - y;
}

// is: strchr
const char *locate(char wanted, const char *s) {
  for (;; ++s) {
    if (*s == wanted)
      return s;
    if (!*s)
      return NULL;
  }
}

// is: strrchr
char *last_of(char *s, int c) {
  char *found = NULL;
  do {
    if (*s == (char)c)
      found = s;
  } while (*s++);
  return found;
}

// is: strstr
const char *search_text(const char *hay, const char *needle) {
  for (size_t i = 0;; i++) {
    size_t j = 0;
    while (needle[j] && hay[i + j] == needle[j])
      j++;
    if (!needle[j])
      return hay + i;
    if (!hay[i])
      return 0;
  }
}

// is: strspn
size_t leading_run(const char *s, const char *set) {
  size_t n;
  for (n = 0; s[n]; n++) {
    const char *p = set;
    while (*p && *p != s[n])
      p++;
    if (!*p)
      break;
  }
  return n;
}

// is: strcspn
unsigned until_any(const char *stops, const char *text) {
  bool stop[256] = {true};
  unsigned n = 0;
  while (*stops)
    stop[(unsigned char)*stops++] = true;
  while (!stop[(unsigned char)text[n]])
    ++n;
  return n;
}

// is: strcpy
void put_text(const char *from, char *to) {
  int i = 0;
  while ((to[i] = from[i]) != '\0')
    i++;
}

// is: strcat
char *add_text(char *dst, const char *src) {
  char *end = dst;
  while (*end)
    end++;
  while (*src)
    *end++ = *src++;
  *end = 0;
  return dst;
}

// is: strdup
char *clone_text(const char *s) {
  size_t size = strlen(s) + 1;
  char *copy = malloc(size);
  if (copy == NULL)
    return NULL;
  memcpy(copy, s, size);
  return copy;
}

// is: memcmp
int order_of_bytes(const uint8_t *a, const uint8_t *b, size_t len) {
  while (len--) {
    if (*a != *b)
      return *a - *b;
    a++;
    b++;
  }
  return 0;
}

// is: memchr
const void *scan_bytes(const void *block, size_t size, unsigned char byte) {
  const unsigned char *p = block, *end = p + size;
  for (; p != end; ++p)
    if (*p == byte)
      return p;
  return NULL;
}

// is: memset
void paint(unsigned char *out, size_t count, unsigned char value) {
  size_t i;
  for (i = 0; i < count; i++)
    out[i] = value;
}

// is: memcpy | memmove
void move_bytes(char *to, const char *from, unsigned n) {
  if (n == 0)
    return;
  do {
    *to++ = *from++;
  } while (--n);
}

// is: toupper
int capital(int c) {
  if (c >= 'a' && c <= 'z')
    return c - 'a' + 'A';
  return c;
}

// is: isxdigit
bool hex_char(char c) {
  if (c >= '0' && c <= '9')
    return true;
  c |= 0x20;
  return c >= 'a' && c <= 'f';
}

// is: isspace
int blank_char(unsigned char c) {
  switch (c) {
  case ' ':
  case '\t':
  case '\n':
  case '\v':
  case '\f':
  case '\r':
    return 1;
  default:
    return 0;
  }
}

// is: labs | llabs
long magnitude(long v) {
  if (v < 0)
    v = -v;
  return v;
}

// is: atoi | atol
int read_number(const char *s) {
  int sign = 1, n = 0;
  while (isspace((unsigned char)*s))
    s++;
  if (*s == '-' || *s == '+')
    sign = *s++ == '-' ? -1 : 1;
  while (*s >= '0' && *s <= '9')
    n = n * 10 + (*s++ - '0');
  return sign * n;
}

// is: __builtin_popcount
int ones(uint32_t v) {
  v = v - ((v >> 1) & 0x55555555u);
  v = (v & 0x33333333u) + ((v >> 2) & 0x33333333u);
  v = (v + (v >> 4)) & 0x0f0f0f0fu;
  return (v * 0x01010101u) >> 24;
}

// is: __builtin_parityll
unsigned odd_bits(uint64_t word) {
  unsigned odd = 0;
  while (word) {
    odd ^= 1;
    word &= word - 1;
  }
  return odd;
}

// is: __builtin_clz
int top_zeros(uint32_t x) {
  int n = 0;
  if (x == 0)
    return 32;
  if (x <= 0xffff) {
    n += 16;
    x <<= 16;
  }
  if (x <= 0xffffff) {
    n += 8;
    x <<= 8;
  }
  while (!(x & 0x80000000u)) {
    n++;
    x <<= 1;
  }
  return n;
}

// is: ffs | __builtin_ffs
int first_bit(int mask) {
  if (!mask)
    return 0;
  int bit = 1;
  for (unsigned m = mask; !(m & 1); m >>= 1)
    bit++;
  return bit;
}

// is: __builtin_bswap32 | htonl | ntohl
uint32_t flip(uint32_t v) {
  uint32_t r = 0;
  for (int i = 0; i < 4; i++) {
    r = r << 8 | (v & 255);
    v >>= 8;
  }
  return r;
}

// is: __builtin_bswap64 | htobe64
uint64_t flip_wide(uint64_t v) {
  v = v << 32 | v >> 32;
  v = (v & 0x0000ffff0000ffffull) << 16 | (v >> 16 & 0x0000ffff0000ffffull);
  return (v & 0x00ff00ff00ff00ffull) << 8 | (v >> 8 & 0x00ff00ff00ff00ffull);
}

// is: qsort
void arrange(int n, int a[]) {
  for (int i = 1; i < n; i++) {
    int v = a[i], j = i;
    for (; j > 0 && a[j - 1] > v; j--)
      a[j] = a[j - 1];
    a[j] = v;
  }
}

// is: strncmp(s, prefix, strlen(prefix)) == 0
bool begins(const char *s, const char *prefix) {
  while (*prefix)
    if (*s++ != *prefix++)
      return false;
  return true;
}
