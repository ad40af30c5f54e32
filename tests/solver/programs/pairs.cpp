// Each pair's name starts with the solver's answer. See summaryOf in known_answers_test.cpp.
// clang-format off
#include <algorithm>
#include <array>
#include <stdexcept>

void mayThrow(int n);

int solved_clamp_a(int n) { return std::clamp(n, 0, 9); }
int solved_clamp_b(int n) { return n > 9 ? 9 : n & ~(n >> 31); }

unsigned solved_array_a(const std::array<unsigned, 3>& items) { return *std::max_element(items.begin(), items.end()); }
unsigned solved_array_b(const std::array<unsigned, 3>& items) { return std::max(items[2], std::max(items[0], items[1])); }

int identical_throw_a(int n) { if (n < 0) throw std::out_of_range("negative"); return n; }
int identical_throw_b(int n) { if (n >= 0) return n; throw std::out_of_range("negative"); }

int differs_exception_a(int n) { if (n < 0) throw std::out_of_range("negative"); return n; }
int differs_exception_b(int n) { if (n < 0) throw std::length_error("negative"); return n; }

int unproved_handler_a(int n) { try { mayThrow(n); } catch (const std::out_of_range&) { return 1; } return 0; }
int unproved_handler_b(int n) { try { mayThrow(n); } catch (const std::length_error&) { return 1; } return 0; }

void differs_terminate_a(int n) { mayThrow(n); }
void differs_terminate_b(int n) noexcept { mayThrow(n); }
