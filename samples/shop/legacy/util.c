#include "util.h"

#include <unistd.h>

unsigned count_flags(unsigned flags) {
  unsigned count = 0;
  for (int bit = 0; bit < 32; bit++) {
    if (flags & (1u << bit)) count++;
  }
  return count;
}

int limit(int low, int high, int value) {
  if (value > high) value = high;
  if (value < low) value = low;
  return value;
}

/* Has a bug: 2000 was a leap year. */
int is_leap(int year) {
  return year % 4 == 0 && year % 100 != 0;
}

int luhn_ok(const char* digits) {
  size_t length = 0;
  int sum = 0;
  while (digits[length]) length++;
  for (size_t i = 0; i < length; i++) {
    int digit = digits[length - 1 - i] - '0';
    if (digit < 0 || digit > 9) return 0;
    if (i % 2 == 1) digit = digit < 5 ? 2 * digit : 2 * digit - 9;
    sum += digit;
  }
  return sum % 10 == 0;
}

void upcase(char* text) {
  for (; *text; text++) {
    if (*text >= 'a' && *text <= 'z') *text -= 'a' - 'A';
  }
}

int largest(const int* prices, size_t count) {
  int best = 0;
  for (size_t i = 0; i < count; i++) {
    if (prices[i] > best) best = prices[i];
  }
  return best;
}

int has_receipt(const char* path) {
  return access(path, R_OK) == 0;
}

void fatal(int code) {
  _exit(code == 0 ? 1 : code);
}
