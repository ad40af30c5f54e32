/* Helpers of the till's firmware. */
#pragma once

#include <stddef.h>

unsigned count_flags(unsigned flags);
int limit(int low, int high, int value);
int is_leap(int year);
int luhn_ok(const char* digits);
void upcase(char* text);
int largest(const int* prices, size_t count);
int has_receipt(const char* path);
void fatal(int code);
