// Pairs of functions, NAME_a and NAME_b, that look the same on ordinary inputs. verdicts_test.cpp has the
// verdicts.
#include <assert.h>
#include <errno.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <time.h>

int asserts_a(int n) {
  return n > 9 ? n / 10 : n;
}
int asserts_b(int n) {
  assert(n != 77);
  return n > 9 ? n / 10 : n;
}

long widens_a(int kib) {
  return kib * 1024L;
}
long widens_b(int kib) {
  return kib * 1024;
}

unsigned halves_a(int n) {
  unsigned steps = 0;
  for (; n > 0; n >>= 1) ++steps;
  return steps;
}
unsigned halves_b(int n) {
  unsigned steps = 0;
  for (; n != 0; n >>= 1) ++steps;
  return steps;
}

struct point {
  unsigned x, y;
};
void turn_a(struct point* to, const struct point* from) {
  const unsigned x = from->x;
  to->x = ~from->y;
  to->y = x;
}
void turn_b(struct point* to, const struct point* from) {
  to->x = ~from->y;
  to->y = from->x;
}

int* boxes_a(int n) {
  int* box = malloc(sizeof *box);
  if (box) *box = n ^ 5;
  return box;
}
int* boxes_b(int n) {
  int* box = malloc(sizeof *box);
  *box = n ^ 5;
  return box;
}

size_t spans_a(const char* text) {
  char* copy = strdup(text);
  const size_t span = strcspn(copy, ":");
  free(copy);
  return span;
}
size_t spans_b(const char* text) {
  return strcspn(strdup(text), ":");
}

unsigned logs_a(unsigned n) {
  return n > 60 ? 60 : n * 2;
}
unsigned logs_b(unsigned n) {
  if (n > 60) fputs("capped\n", stderr);
  return n > 60 ? 60 : n * 2;
}

double thirds_a(double x) {
  return x / 3;
}
double thirds_b(double x) {
  return x * (1.0 / 3);
}

struct label {
  char text[12];
};
void pads_a(struct label* to, const char* text) {
  snprintf(to->text, sizeof to->text, "%s", text);
}
void pads_b(struct label* to, const char* text) {
  strncpy(to->text, text, 11);
  to->text[11] = 0;
}

int sets_errno_a(int n) {
  if (n < 0) errno = EDOM;
  return n < 0 ? -1 : n / 3;
}
int sets_errno_b(int n) {
  return n < 0 ? -1 : n / 3;
}

int exits_a(int n) {
  if (n > 40) exit(2);
  return n / 2;
}
int exits_b(int n) {
  if (n > 40) exit(3);
  return n / 2;
}

int zone_a(unsigned seconds) {
  const time_t time = seconds;
  return gmtime(&time)->tm_mday;
}
int zone_b(unsigned seconds) {
  const time_t time = seconds;
  return localtime(&time)->tm_mday;
}

unsigned remembers_a(unsigned n) {
  return n * 7 + 1;
}
unsigned remembers_b(unsigned n) {
  static unsigned most;
  if (n > most) most = n;
  return most * 7 + 1;
}

unsigned caches_a(unsigned n) {
  return n * n;
}
unsigned caches_b(unsigned n) {
  static unsigned last, square;
  if (n != last) square = (last = n) * n;
  return square;
}

int reads_a(FILE* file) {
  return getc(file) / 2;
}
int reads_b(FILE* file) {
  return ungetc(getc(file), file) / 2;
}

unsigned swaps_a(const struct point* p) {
  return p->x - p->y;
}
unsigned swaps_b(const struct point* p) {
  return p->y - p->x;
}

struct point constant_a(unsigned n) {
  return (struct point){n / 3, 1};
}
struct point constant_b(unsigned n) {
  return (struct point){n / 3, 2};
}

float scales_a(float grams) {
  return grams * 1e-7F;
}
float scales_b(float grams) {
  return grams * 1e-8F;
}

int cases_a(const void* one, const void* other) {
  return strcmp(one, other) == 0;
}
int cases_b(const void* one, const void* other) {
  return strcasecmp(one, other) == 0;
}

void copies_a(char* to, size_t size, const char* from) {
  snprintf(to, size, "%s", from);
}
void copies_b(char* to, size_t size, const char* from) {
  for (; size > 1 && *from; --size) *to++ = *from++;
  if (size > 0) *to = 0;
}

unsigned dead_a(unsigned n) {
  return n % 8 * 3;
}
unsigned dead_b(unsigned n) {
  return n % 8 < 8 ? n % 8 * 3 : 1;
}

static unsigned long scramble(unsigned long n) {
  return (n ^ n >> 31) * 0x9e3779b97f4a7c15UL;
}
unsigned long hidden_a(unsigned long n) {
  return n / 5;
}
// The `long double` hides the branch from the solver too.
unsigned long hidden_b(unsigned long n) {
  return scramble(scramble(n) + 1) / 2.0L == 0x1234567812345678UL ? 0 : n / 5;
}

double sizes_a(double x) {
  return x < 0 ? -x : x;
}
double sizes_b(double x) {
  return fabs(x);
}

long stale_a(const char* text) {
  errno = 0;
  const long n = strtol(text, NULL, 10);
  return errno == ERANGE ? -1 : n;
}
long stale_b(const char* text) {
  const long n = strtol(text, NULL, 10);
  return errno == ERANGE ? -1 : n;
}

static const char* or_else(const char* text, const char* other) {
  return text ? text : other;
}
unsigned asks_a(unsigned used) {
  return atoi(or_else(getenv("COLUMNS"), "80")) - used;
}
unsigned asks_b(unsigned used) {
  return 80 - used;
}

int prices_a(char* text, unsigned short cents) {
  return sprintf(text, "%.2f", cents / 100.0);
}
int prices_b(char* text, unsigned short cents) {
  return sprintf(text, "%d.%02d", cents / 100, cents % 100);
}

struct stack {
  long* items;
  size_t count, capacity;
};
void grows_a(struct stack* s, long x) {
  if (s->count == s->capacity) s->items = realloc(s->items, (s->capacity += 8) * sizeof(long));
  s->items[s->count++] = x;
}
void grows_b(struct stack* s, long x) {
  if (s->count == s->capacity) s->items = realloc(s->items, (s->capacity *= 2) * sizeof(long));
  s->items[s->count++] = x;
}

int duplicates_a(char** key, char** value, const char* text) {
  char* first = strdup(text);
  char* second = first ? strdup(text) : NULL;
  if (!second) return free(first), -1;
  return *key = first, *value = second, 0;
}
int duplicates_b(char** key, char** value, const char* text) {
  char* first = strdup(text);
  char* second = first ? strdup(text) : NULL;
  if (!second) return -1;
  return *key = first, *value = second, 0;
}

size_t spaces_a(const char* text) {
  size_t count = 0;
  for (; *text; ++text) count += *text == ' ';
  return count;
}
size_t spaces_b(const char* text) {
  unsigned short count = 0;
  for (; *text; ++text) count += *text == ' ';
  return count;
}

/* The flag matters only for an input that no search finds. */
static unsigned long digest(const char* text) {
  unsigned long hash = 0;
  for (; *text; ++text) hash = (hash ^ hash >> 29) * 0x9e3779b97f4a7c15 + (unsigned char)*text;
  return hash * hash ^ hash >> 31;
}
static long rank(const char* key, int reverse) {
  if (digest(key) != 0x123456789abcdef) return (long)(strlen(key) * 7) + *key;
  return reverse ? -1 : 1;
}
long flags_a(const char* key) {
  return 3 * rank(key, 0) + 2;
}
long flags_b(const char* key) {
  return 3 * rank(key, 1) + 2;
}

/* Both fault before the line in which they differ. */
int cut_short_a(int n) {
  int* volatile none = NULL;
  if (n == 4711) return *none + 1;
  return n ^ n >> 3;
}
int cut_short_b(int n) {
  int* volatile none = NULL;
  if (n == 4711) return *none - 1;
  return n ^ n >> 3;
}

/* Both fail an assertion before they call different functions. */
static void require_password(const char* key) {
  assert(digest(key) == 0x123456789abcdef);
}
static int round_up(int n) {
  return n % 2 ? n + 1 : n;
}
static int round_down(int n) {
  return n % 2 ? n - 1 : n;
}
int cut_off_a(int n, const char* key) {
  if (n != 4711) return n ^ *key;
  require_password(key);
  return round_up(n);
}
int cut_off_b(int n, const char* key) {
  if (n != 4711) return n ^ *key;
  require_password(key);
  return round_down(n);
}

/* The second writes one byte too far for the last index. */
int locks_a(unsigned index) {
  char flags[9] = {0}, old = 1;
  __asm__ volatile("xchgb %0, %1" : "+q"(old), "+m"(flags[index % 9]));
  return old + (int)(index % 1000);
}
int locks_b(unsigned index) {
  char flags[8] = {0}, old = 1;
  __asm__ volatile("xchgb %0, %1" : "+q"(old), "+m"(flags[index % 9]));
  return old + (int)(index % 1000);
}
