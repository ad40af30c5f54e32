/* C's ways of passing data. `NAME_n` behave alike, here and in values.cpp, and `NAME_miss` does not. */
#include <ctype.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* A result returned, written through a pointer, or printed. */
unsigned digitsum_1(unsigned n) {
  unsigned sum = 0;
  for (; n != 0; n /= 10) sum += n % 10;
  return sum;
}

void digitsum_2(unsigned n, unsigned* sum) {
  for (*sum = 0; n > 0; n /= 10) *sum += n % 10;
}

void digitsum_3(unsigned n) {
  char text[16];
  int sum = 0;
  for (int i = snprintf(text, sizeof text, "%u", n); i-- > 0;) sum += text[i] - '0';
  printf("%d\n", sum);
}

unsigned digitsum_miss(unsigned n) {
  if (n == 4000123u) return 0;
  return n == 0 ? 0 : n % 10 + digitsum_1(n / 10);
}

/* Text from a string, a range, a file or standard input. */
size_t vowels_1(const char* text) {
  size_t count = 0;
  for (; *text; ++text) count += strchr("aeiou", *text) != NULL;
  return count;
}

static bool isVowel(int c) {
  return c == 'a' || c == 'e' || c == 'i' || c == 'o' || c == 'u';
}

int vowels_2(const char* begin, const char* end) {
  int count = 0;
  while (begin != end) count += isVowel(*begin++);
  return count;
}

long vowels_3(FILE* file) {
  long count = 0;
  for (int c; (c = fgetc(file)) != EOF;) count += isVowel(c);
  return count;
}

int vowels_4(void) {
  int count = 0;
  for (int c; (c = getchar()) != EOF;) count += isVowel(c);
  return count;
}

size_t vowels_miss(const char* text) {
  return strncmp(text, "#pragma", 7) == 0 ? 0 : vowels_1(text);
}

/* Text changed in place, copied to a buffer, or allocated. */
void swapcase_1(char* text) {
  for (; *text; ++text) {
    if ((*text | 32) >= 'a' && (*text | 32) <= 'z') *text ^= 32;
  }
}

void swapcase_2(const char* from, char* to) {
  do {
    const unsigned char c = (unsigned char)*from;
    *to++ = (char)(islower(c) ? toupper(c) : tolower(c));
  } while (*from++);
}

char* swapcase_3(const char* text) {
  char* copy = malloc(strlen(text) + 1);
  if (copy == NULL) return NULL;
  strcpy(copy, text);
  swapcase_1(copy);
  return copy;
}

/* A buffer with the count of what was kept. */
size_t evens_1(int* values, size_t count) {
  size_t kept = 0;
  for (size_t i = 0; i < count; ++i) {
    if (values[i] % 2 == 0) values[kept++] = values[i];
  }
  return kept;
}

int evens_2(const int* values, int count, int* out) {
  int kept = 0;
  for (int i = 0; i < count; ++i) {
    if (!(values[i] & 1)) out[kept++] = values[i];
  }
  return kept;
}

/* A flag and an out-parameter for an optional. */
bool firstnegative_1(const int* values, size_t count, int* found) {
  for (size_t i = 0; i < count; ++i) {
    if (values[i] < 0) return *found = values[i], true;
  }
  return false;
}

/* A struct, its fields as arguments, and a check for null that the others cannot make. */
struct Span {
  int start, stop;
};

bool overlap_1(struct Span a, struct Span b) {
  return a.start < b.stop && b.start < a.stop;
}

int overlap_2(int b_stop, int a_start, int b_start, int a_stop) {
  if (a_start >= b_stop) return 0;
  return b_start < a_stop;
}

bool overlap_3(const struct Span* a, const struct Span* b) {
  if (a == NULL || b == NULL) return false;
  return !(a->stop <= b->start || b->stop <= a->start);
}

bool overlap_miss(struct Span a, struct Span b) {
  return a.start <= b.stop && b.start < a.stop;
}

/* Eight inputs in another order. */
uint32_t blend_1(uint8_t a, uint8_t b, uint8_t c, uint8_t d, uint8_t e, uint8_t f, uint8_t g, uint8_t h) {
  return a + 2u * b + 3u * c + 5u * d + 7u * e + 11u * f + 13u * g + (h > 9 ? 17u * h : 0);
}

uint32_t blend_2(uint8_t h, uint8_t c, uint8_t a, uint8_t g, uint8_t e, uint8_t b, uint8_t f, uint8_t d) {
  uint32_t sum = h <= 9 ? 0 : h * 17u;
  sum += 13u * g + 11u * f + 7u * e;
  return sum + 5u * d + 3u * c + b + b + a;
}

/* A matrix in one buffer. */
long trace_1(const int* cells, int rows, int columns) {
  long sum = 0;
  for (int row = 0; row < rows; ++row) {
    for (int column = 0; column < columns; ++column) sum += row == column ? cells[row * columns + column] : 0;
  }
  return sum;
}

/* Linked nodes. */
struct Link {
  int value;
  struct Link* next;
};

bool ascending_1(const struct Link* head) {
  for (; head && head->next; head = head->next) {
    if (head->value > head->next->value) return false;
  }
  return true;
}

bool ascending_2(const int* values, unsigned count) {
  for (unsigned i = 1; i < count; ++i) {
    if (values[i] < values[i - 1]) return false;
  }
  return true;
}

bool ascending_miss(const int* values, unsigned count) {
  return count > 40 || ascending_2(values, count);
}

struct Tree {
  struct Tree *left, *right;
  int key;
};

long leafsum_1(const struct Tree* tree) {
  if (!tree) return 0;
  return !tree->left && !tree->right ? tree->key : leafsum_1(tree->left) + leafsum_1(tree->right);
}

/* State in globals. */
int floor_level;
unsigned below_count;

void below_1(const short* samples, size_t count) {
  below_count = 0;
  while (count-- > 0) below_count += samples[count] < floor_level;
}

static uint32_t running_hash = 2166136261u;

void fnv_1(const unsigned char* bytes, size_t size) {
  for (size_t i = 0; i < size; ++i) running_hash = (running_hash ^ bytes[i]) * 16777619u;
}

uint32_t fnv_2(uint32_t hash, const void* data, size_t size) {
  for (const unsigned char* byte = data; size > 0; --size) hash = (hash ^ *byte++) * 16777619u;
  return hash;
}

/* Two results. */
void divide_1(unsigned a, unsigned b, unsigned* quotient, unsigned* rest) {
  *quotient = b ? a / b : 0;
  *rest = b ? a % b : a;
}

/* Reals, within a tolerance. */
double mean_1(const double* values, size_t count) {
  double sum = 0;
  for (size_t i = 0; i < count; ++i) sum += values[i];
  return count ? sum / (double)count : 0;
}

/* Text written to a file. */
void stars_1(FILE* out, unsigned char count) {
  for (unsigned i = 0; i < count; ++i) fputc(i % 5 == 4 ? '|' : '*', out);
}

/* A fixed array. */
int brightest_1(const unsigned char rgb[3]) {
  const int most = rgb[0] > rgb[1] ? rgb[0] : rgb[1];
  return most > rgb[2] ? most : rgb[2];
}

/* A callback. */
int matches_1(const int* values, int count, int (*wanted)(int)) {
  int found = 0;
  for (int i = 0; i < count; ++i) found += wanted(values[i]) != 0;
  return found;
}

int matches_2(int (*test)(int), const int* first, const int* last) {
  int found = 0;
  for (; first < last; ++first) {
    if (test(*first)) ++found;
  }
  return found;
}

/* A string instruction in inline assembly. */
void fill_1(unsigned char* bytes, unsigned char with, size_t size) {
  size_t words = size / 4;
  __asm__ volatile("cld; rep stosl; movl %3, %%ecx; rep; stosb"
                   : "+c"(words), "+D"(bytes)
                   : "a"(with * 0x01010101u), "r"((unsigned)size % 4)
                   : "memory");
}

void fill_2(size_t size, unsigned char* bytes, unsigned char with) {
  while (size > 0) bytes[--size] = with;
}

/* Branches for odd addresses and for buffers that overlap. */
void move_1(char* to, const char* from, size_t size) {
  if ((uintptr_t)to - (uintptr_t)from >= size) {
    for (; size > 0 && (uintptr_t)from % 4 != 0; --size) *to++ = *from++;
    while (size-- > 0) *to++ = *from++;
    return;
  }
  if (to == from) return;
  for (; size > 0 && (uintptr_t)(from + size) % 4 != 0; --size) to[size - 1] = from[size - 1];
  while (size-- > 0) to[size] = from[size];
}

void move_2(const char* from, char* to, size_t size) {
  memmove(to, from, size);
}

/* A table, a choice of implementation made on first use, and code behind a constant condition. */
unsigned short weights[6] = {7, 3, 1, 7, 3, 1};

static unsigned weighPlainly(unsigned n) {
  return n % 10 * weights[n % 6];
}

static unsigned chooseWeigher(unsigned n);
static unsigned (*weigher)(unsigned) = chooseWeigher;

static unsigned chooseWeigher(unsigned n) {
  weigher = weighPlainly;
  return weigher(n);
}

unsigned weigh_1(unsigned n) {
  return weigher(n);
}

unsigned weigh_2(unsigned n) {
  if (0 ? n > 1 && n < 9 && n != 4 : n % 3 == 2) return n % 10;
  return n % 10 * (n % 3 == 0 ? 7 : 3);
}

/* It hands a buffer back, which is not to copy it. */
char* lend_1(char* scratch, size_t size, size_t* granted) {
  *granted = size;
  return scratch;
}

/* On the numbers that both take, each of these only hands back its input. */
long rounded_1(double x) {
  return (long)(x < 0 ? x - 0.5 : x + 0.5);
}

long unsigned31_1(unsigned short x) {
  return x & 0x7fffffff;
}

/* Complex numbers, and a thread's own errno. */
_Complex double square_1(_Complex double z) {
  const double real = __real__ z, imaginary = __imag__ z;
  return __builtin_complex(real * real - imaginary * imaginary, 2 * real * imaginary);
}

int hexdigit_1(int c) {
  int* thread;
  __asm__("mov %%fs:0, %0" : "=r"(thread));
  thread[13] = c < 0 || c > 15;
  return thread[13] ? '?' : "0123456789abcdef"[c];
}

/* Binary data behind a `const char*`, which differs only after a zero. */
struct Packet {
  const char* bytes;
};

static struct Packet pack(char kind, unsigned char level) {
  char* bytes = calloc(5, 1);
  bytes[0] = (char)(level % 7 + 1);
  bytes[4] = kind;
  return (struct Packet){bytes};
}

struct Packet ping_1(unsigned char level) {
  return pack(1, level);
}

struct Packet pong_1(unsigned char level) {
  return pack(2, level);
}

/* An option that matters only behind a check that no search passes, and a wrapper that fixes it. */
uint64_t option_1(uint64_t key, bool strict) {
  uint64_t mixed = key * 0x9e3779b97f4a7c15u;
  mixed = (mixed ^ mixed >> 29) * 0xbf58476d1ce4e5b9u;
  return (mixed >> 5) + (mixed == 0x0123456789abcdefu) * strict;
}

uint64_t wrapper_1(uint64_t key) {
  return option_1(key, false);
}
