#pragma once

#include <cstddef>
#include <vector>

unsigned gcd(unsigned a, unsigned b);
void sort16(int (&values)[16]);
std::size_t length(const char* text);
std::vector<int> sorted(const std::vector<int>& values);
