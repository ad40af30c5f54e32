// The C++ library's arithmetic, on single numbers, on bits and on sequences.
#include <bit>
#include <cmath>
#include <cstdint>
#include <functional>
#include <numeric>
#include <vector>

using Items = std::vector<long>;
using Reals = std::vector<double>;

// library: std::accumulate; c++98; <numeric>
long wrap_accumulate(const Items& v) {
  return std::accumulate(v.begin(), v.end(), 0L);
}

// library: std::accumulate; c++98; <numeric>
double wrap_accumulate(const Reals& v) {
  return std::accumulate(v.begin(), v.end(), 0.0);
}

// library: std::accumulate with std::multiplies; c++98; <numeric>
long wrap_accumulate_multiplies(const Items& v) {
  return std::accumulate(v.begin(), v.end(), 1L, std::multiplies<long>());
}

// library: std::inner_product; c++98; <numeric>
long wrap_inner_product(const long* a, const long* b, std::size_t n) {
  return std::inner_product(a, a + n, b, 0L);
}

// library: std::inner_product; c++98; <numeric>
double wrap_inner_product(const double* a, const double* b, std::size_t n) {
  return std::inner_product(a, a + n, b, 0.0);
}

// library: std::partial_sum; c++98; <numeric>
void wrap_partial_sum(Items& v) {
  std::partial_sum(v.begin(), v.end(), v.begin());
}

// library: std::adjacent_difference; c++98; <numeric>
void wrap_adjacent_difference(Items& v) {
  std::adjacent_difference(v.begin(), v.end(), v.begin());
}

// library: std::iota; c++11; <numeric>
void wrap_iota(Items& v, long first) {
  std::iota(v.begin(), v.end(), first);
}

// library: std::exclusive_scan; c++17; <numeric>
void wrap_exclusive_scan(Items& v) {
  std::exclusive_scan(v.begin(), v.end(), v.begin(), 0L);
}

// library: std::gcd; c++17; <numeric>
long wrap_gcd(long a, long b) {
  return std::gcd(a, b);
}

// library: std::lcm; c++17; <numeric>
long wrap_lcm(long a, long b) {
  return std::lcm(a, b);
}

// library: std::gcd; c++17; <numeric>
unsigned long wrap_gcd(unsigned long a, unsigned long b) {
  return std::gcd(a, b);
}

// library: std::lcm; c++17; <numeric>
unsigned long wrap_lcm(unsigned long a, unsigned long b) {
  return std::lcm(a, b);
}

// library: std::midpoint; c++20; <numeric>
long wrap_midpoint(long a, long b) {
  return std::midpoint(a, b);
}

// library: std::lerp; c++20; <cmath>
double wrap_lerp(double a, double b, double t) {
  return std::lerp(a, b, t);
}

// library: std::popcount; c++20; <bit>
int wrap_popcount(std::uint64_t x) {
  return std::popcount(x);
}

// library: std::has_single_bit; c++20; <bit>
bool wrap_has_single_bit(std::uint64_t x) {
  return std::has_single_bit(x);
}

// library: std::bit_width; c++20; <bit>
int wrap_bit_width(std::uint64_t x) {
  return std::bit_width(x);
}

// library: std::bit_floor; c++20; <bit>
std::uint64_t wrap_bit_floor(std::uint64_t x) {
  return std::bit_floor(x);
}

// library: std::bit_ceil; c++20; <bit>
std::uint64_t wrap_bit_ceil(std::uint64_t x) {
  return std::bit_ceil(x);
}

// library: std::countr_one; c++20; <bit>
int wrap_countr_one(std::uint64_t x) {
  return std::countr_one(x);
}

// library: std::countl_zero; c++20; <bit>
int wrap_countl_zero(std::uint32_t x) {
  return std::countl_zero(x);
}

// library: std::countl_one; c++20; <bit>
int wrap_countl_one(std::uint32_t x) {
  return std::countl_one(x);
}

// library: std::countr_zero; c++20; <bit>
int wrap_countr_zero(std::uint32_t x) {
  return std::countr_zero(x);
}

// library: std::rotl; c++20; <bit>
std::uint32_t wrap_rotl(std::uint32_t x, unsigned by) {
  return std::rotl(x, static_cast<int>(by));
}

// library: std::rotr; c++20; <bit>
std::uint32_t wrap_rotr(std::uint32_t x, unsigned by) {
  return std::rotr(x, static_cast<int>(by));
}

// library: std::countl_zero; c++20; <bit>
int wrap_countl_zero(std::uint64_t x) {
  return std::countl_zero(x);
}

// library: std::countl_one; c++20; <bit>
int wrap_countl_one(std::uint64_t x) {
  return std::countl_one(x);
}

// library: std::countr_zero; c++20; <bit>
int wrap_countr_zero(std::uint64_t x) {
  return std::countr_zero(x);
}

// library: std::rotl; c++20; <bit>
std::uint64_t wrap_rotl(std::uint64_t x, unsigned by) {
  return std::rotl(x, static_cast<int>(by));
}

// library: std::rotr; c++20; <bit>
std::uint64_t wrap_rotr(std::uint64_t x, unsigned by) {
  return std::rotr(x, static_cast<int>(by));
}

// library: std::byteswap; c++23; <bit>
std::uint16_t wrap_byteswap(std::uint16_t x) {
  return std::byteswap(x);
}

// library: std::byteswap; c++23; <bit>
std::uint32_t wrap_byteswap(std::uint32_t x) {
  return std::byteswap(x);
}

// library: std::byteswap; c++23; <bit>
std::uint64_t wrap_byteswap(std::uint64_t x) {
  return std::byteswap(x);
}
