// Small functions whose inputs, outputs and differences can be worked out by hand.
#include <assert.h>
#include <stdio.h>
#include <stdlib.h>

struct Point {
  int x;
  int y;
};
struct Box {
  struct Point corner;
  unsigned char side;
};
union Word {
  int whole;
  const char* text;
};

// Numbers

unsigned subtract(unsigned a, unsigned b) {
  return a - b;
}
unsigned subtract_from(unsigned amount, unsigned total) {
  return total - amount;
}
unsigned add(unsigned a, unsigned b) {
  return a + b;
}
unsigned subtract_noisy(unsigned a, unsigned noise, unsigned b) {
  return a - b;
}
unsigned distance(unsigned a, unsigned b) {
  return a > b ? a - b : b - a;
}
unsigned twice(unsigned n) {
  return 2 * n;
}
unsigned twice_if_small(unsigned n) {
  return n < 1000 ? 2 * n : 7;
}
unsigned scale(unsigned n, unsigned factor) {
  return n * factor;
}
void print_twice(unsigned n) {
  printf("%u\n", 2 * n);
}
int same(int n) {
  return n;
}
int same_again(int n) {
  return +n;
}
int bit_two(unsigned n) {
  return n & 4;
}
int has_bit_two(unsigned n) {
  return (n & 4) != 0;
}
unsigned divide(unsigned a, unsigned b) {
  return a / b;
}
unsigned divide_or_zero(unsigned a, unsigned b) {
  return b == 0 ? 0 : a / b;
}
int successor(int n) {
  return n + 1;
}
int half_of_even(int n) {
  assert(n % 2 == 0);
  return n / 2;
}
int spin(int n) {
  while (n != 0) {
  }
  return n;
}
int give_up(int n) {
  abort();
}
int roll(int n) {
  return rand() ^ n;
}
unsigned rare_bonus(unsigned key, unsigned bonus) {
  return key == 987654 ? bonus : key / 2;
}

unsigned long third(unsigned long n) {
  return n / 3;
}

// It differs from `third` only for 7046029254386353131, which no comparison or constant gives away.
unsigned long third_but_once(unsigned long n) {
  unsigned long hash = n * 0x9e3779b97f4a7c15;
  hash = (hash ^ hash >> 29) * 0xbf58476d1ce4e5b9;
  return (hash ^ hash >> 32) == 0x984e871cc3c954a2 ? 0 : n / 3;
}

// Structs, out-parameters and globals

long right_edge(struct Box box, short margin) {
  return (long)box.corner.x + box.side + margin;
}
struct Point mirrored(struct Point point) {
  return (struct Point){point.y, point.x};
}
int x_or_zero(const struct Point* point) {
  return point ? point->x : 0;
}
void move_right(struct Point* point) {
  point->x += 1;
}
int whole_of(union Word word) {
  return word.whole;
}

_Bool digit_of(char c, int* digit) {
  if (c < '0' || c > '9') return 0;
  *digit = c - '0';
  return 1;
}

int split(unsigned n, unsigned* tens, unsigned* copy) {
  *tens = n / 10;
  *copy = n;
  return 1;
}

unsigned total = 100;
void deposit(unsigned amount) {
  total += amount;
}

// Buffers

long sum(const int* values, int count) {
  long result = 0;
  for (int i = 0; i < count; ++i) result += values[i];
  return result;
}

long sum_range(const int* first, const int* last) {
  long result = 0;
  while (first != last) result += *first++;
  return result;
}

long sum_of_three(const int* values) {
  return (long)values[0] + values[1] + values[2];
}

long sum_grid(const int* cells, int rows, int columns) {
  long result = 0;
  for (int row = 0; row < rows; ++row) {
    for (int column = 0; column < columns; ++column) result += cells[row * columns + column];
  }
  return result;
}

int count_equal(const int* left, const int* right, int count) {
  int equal = 0;
  for (int i = 0; i < count; ++i) equal += left[i] == right[i];
  return equal;
}

int keep_positive(int* values, int count) {
  int kept = 0;
  for (int i = 0; i < count; ++i) {
    if (values[i] > 0) values[kept++] = values[i];
  }
  return kept;
}

int length(const char* text) {
  int count = 0;
  while (text[count]) ++count;
  return count;
}

const char* find_colon(const char* text) {
  for (; *text; ++text) {
    if (*text == ':') return text;
  }
  return 0;
}

void copy_text(char* to, const char* from) {
  while ((*to++ = *from++)) {
  }
}

void copy_text_by_index(char* to, const char* from) {
  int i = 0;
  for (; from[i]; ++i) to[i] = from[i];
  to[i] = 0;
}

struct meter {
  int (*scale)(int);
  int reading;
};

static int doubled(int x) {
  return 2 * x;
}

void meter_init(struct meter* meter, short reading) {
  meter->scale = doubled;
  meter->reading = reading;
}

void meter_deinit(struct meter* meter) {
  meter->scale = 0;
}

int meter_read(const struct meter* meter) {
  return meter->scale(meter->reading);
}
