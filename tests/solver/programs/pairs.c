// Each pair's name starts with the solver's answer. See summaryOf in known_answers_test.cpp.
// clang-format off
#include <errno.h>
#include <math.h>
#include <stdlib.h>

int outside(int n);
int elsewhere(int n);
int counter, other_counter;
struct Point { int x, y; };
struct Padded { char tag; long value; };

int identical_renamed_a(int n) { int twice = n + n; return twice > 9 ? 9 : twice; }
int identical_renamed_b(int m) { if (m + m > 9) return 9; return m + m; }

static unsigned square(unsigned n) { return n * n; }
unsigned identical_inlined_a(unsigned n) { return square(n) + 1; }
unsigned identical_inlined_b(unsigned n) { return n * n + 1; }

unsigned solved_bits_a(unsigned n) { int count = 0; for (int i = 0; i < 8; i++) count += n >> i & 1; return count; }
unsigned solved_bits_b(unsigned n) { return __builtin_popcount(n & 255); }

static int days[] = {31, 28, 31, 30};
int solved_table_a(unsigned month) { return days[month & 3]; }
int solved_table_b(unsigned month) { month %= 4; return month == 1 ? 28 : 31 - (month & 1); }

int solved_widths_a(short n) { return n / 2; }
long solved_widths_b(long n) { return n < 0 ? -(-n >> 1) : n >> 1; }

int identical_reals_a(double x) { return x != x; }
int identical_reals_b(double x) { return !(x < 1) && !(x >= 1); }

void solved_stores_a(struct Point* p) { p->x = 1; p->y = 2; }
void solved_stores_b(struct Point* p) { p->y = 2; p->x = 1; }

struct Padded identical_padding_a(long n) { struct Padded made = {0}; made.value = n; return made; }
struct Padded identical_padding_b(long n) { struct Padded made; made.tag = 0; made.value = n; return made; }

int identical_calls_a(unsigned n) { return outside(n % 8) ? outside(1) : 0; }
int identical_calls_b(unsigned n) { if (!outside(n - n / 8 * 8)) return 0; return outside((n | 1) & ~n & 1 | n & 1); }

int solved_reals_a(float x) { return x * 2 > 1; }
int solved_reals_b(float x) { return x > 0.5f; }

struct Padded solved_padding_a(unsigned n) { struct Padded made = {0}; made.value = n * (n + 1) & 1; return made; }
struct Padded solved_padding_b(unsigned n) { struct Padded made; made.tag = 0; made.value = 0; return made; }

int solved_calls_a(unsigned n) { return outside(n * (n + 1) & 1) ? outside(1) : 0; }
int solved_calls_b(unsigned n) { if (!outside(0)) return 0; return outside(1); }

unsigned solved_induction_a(unsigned n, unsigned c) { unsigned sum = 0; for (unsigned i = 0; i < n; i++) sum += 5 * i + c; return sum; }
unsigned solved_induction_b(unsigned n, unsigned c) { unsigned sum = 0; for (unsigned i = 0; i < n; i++, c += 5) sum += c; return sum; }

unsigned solved_recursion_a(unsigned n) { return n == 0 ? 0 : (n | 5) + solved_recursion_a(n - 1); }
unsigned solved_recursion_b(unsigned n) { return n < 1 ? 0 : solved_recursion_b(n - 1) + (n & ~5) + 5; }

// They differ only after more rounds than are unrolled.
unsigned bounded_late_a(unsigned n) { unsigned sum = 0; for (unsigned i = 0; i < n; i++) sum += i == 5000; return sum; }
unsigned bounded_late_b(unsigned n) { unsigned sum = 0; for (unsigned i = 0; i < n; i++) sum += i == 5001; return sum; }

// An optimiser would make these two the same.
int overflow_erased_a(int n) { return n + 1 > n; }
int overflow_erased_b(int n) { return 1; }

unsigned overflow_shift_a(unsigned n, unsigned by) { return n << by; }
unsigned overflow_shift_b(unsigned n, unsigned by) { return n << (by & 31); }

unsigned fault_division_a(unsigned n) { return n / n; }
unsigned fault_division_b(unsigned n) { return 1; }

int fault_index_a(unsigned i) { int items[4] = {0}; return items[i & 7]; }
int fault_index_b(unsigned i) { return 0; }

int fault_abort_a(int n) { if (n == 77) abort(); return n; }
int fault_abort_b(int n) { return n; }

int differs_rounding_a(float x) { return fabsf(x) < 9 ? floorf(x + 0.5f) == 1 : 0; }
int differs_rounding_b(float x) { return fabsf(x) < 9 ? x >= 0.5f && x < 1.5f : 0; }

double differs_zero_a(double x) { return -x; }
double differs_zero_b(double x) { return 0 - x; }

int differs_signedness_a(unsigned n) { return n > 5; }
int differs_signedness_b(unsigned n) { return (int)n > 5; }

unsigned differs_result_a(int n) { return n; }
int differs_result_b(int n) { return n; }

void differs_global_a(int n) { counter = n; }
void differs_global_b(int n) { other_counter = n; }

int differs_callee_a(int n) { return outside(n); }
int differs_callee_b(int n) { return elsewhere(n); }

void differs_order_a(int n) { counter = n; outside(0); }
void differs_order_b(int n) { outside(0); counter = n; }

int differs_uninitialised_a(int n) { int result; if (n) result = 4; return result; }
int differs_uninitialised_b(int n) { return 4; }

void unproved_aliasing_a(int* p, int* q) { int kept = *p; *p = *q; *q = kept; }
void unproved_aliasing_b(int* p, int* q) { *p ^= *q; *q ^= *p; *p ^= *q; }

void unproved_overlap_a(char* to, const char* from) { __builtin_memcpy(to, from, 12); }
void unproved_overlap_b(char* to, const char* from) { __builtin_memmove(to, from, 12); }

int unproved_null_a(const int* p) { return *p & 0; }
int unproved_null_b(const int* p) { return 0; }

int bounded_hang_a(unsigned n) { while (n == 3) {} return 0; }
int bounded_hang_b(unsigned n) { return 0; }

// Each would be the same as its partner, but for a static variable, errno or an uninitialised array.
int differs_static_a(int n) { static int last; int old = last; last = n; return old; }
int differs_static_b(int n) { return 0; }

int differs_errno_a(int n) { if (n == 9) errno = ERANGE; return n; }
int differs_errno_b(int n) { return n; }

int differs_garbage_a(unsigned i) { int items[100]; items[0] = 0; return items[i & 1]; }
int differs_garbage_b(unsigned i) { return 0; }

// The parameter of the first holds fewer values, and they are all that a proof has to cover.
int solved_narrower_a(unsigned char n) { return n * n % 4 < 2; }
int solved_narrower_b(int n) { return n < 256; }

double differs_precision_a(float x) { return x + 1.0f; }
double differs_precision_b(double x) { return x + 1.0; }

int unproved_assembly_a(int n) { __asm__("incl %0" : "+r"(n)); return n; }
int unproved_assembly_b(int n) { __asm__("decl %0" : "+r"(n)); return n; }
