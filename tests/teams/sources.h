// Small functions whose likeness is known.
#pragma once

#include <string>

namespace saber::testing {

inline std::string digitSumByLoop(const std::string& name) {
  return "unsigned " + name +
         "(unsigned x) {\n  unsigned sum = 0;\n  for (; x; x /= 10) sum += x % 10;\n  return sum;\n}\n";
}

inline std::string digitSumByRecursion(const std::string& name) {
  return "unsigned " + name + "(unsigned n) {\n  return n < 10 ? n : n % 10 + " + name + "(n / 10);\n}\n";
}

inline std::string bitCount(const std::string& name) {
  return "int " + name +
         "(unsigned x) {\n  int count = 0;\n  for (; x; x &= x - 1) count++;\n  return count;\n}\n";
}

}  // namespace saber::testing
