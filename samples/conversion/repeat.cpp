// Alike under a mapping of a field to a stream, and of an argument to a global.
#include <istream>
#include <string>

struct Person {
  std::string name;
  int age;
};

std::string repeatName(Person p, int errorVal, int n) {
  if (p.name.size() > 50) return std::to_string(errorVal);
  std::string repeated;
  for (int i = 0; i < n; ++i) repeated += p.name;
  return repeated;
}

int repeat_count = 2;

std::string dupString(std::istream& in) {
  std::string joined;
  for (std::string token; in >> token;) {
    if (!joined.empty()) joined += ' ';
    joined += token;
  }
  std::string result;
  for (int left = repeat_count; left > 0; --left) result.append(joined);
  return result;
}
