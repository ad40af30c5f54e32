// The C++ library's strings, and the algorithms that are commonly applied to them.
#include <algorithm>
#include <cctype>
#include <string>

using Text = std::string;

// library: std::string::find; c++98; <string>
bool wrap_string_find_contains(const Text& s, const Text& part) {
  return s.find(part) != Text::npos;
}

// library: std::string::find; c++98; <string>
std::size_t wrap_string_find(const Text& s, const Text& other) {
  return s.find(other);
}

// library: std::string::rfind; c++98; <string>
std::size_t wrap_string_rfind(const Text& s, const Text& other) {
  return s.rfind(other);
}

// library: std::string::find_first_of; c++98; <string>
std::size_t wrap_string_find_first_of(const Text& s, const Text& other) {
  return s.find_first_of(other);
}

// library: std::string::find_last_of; c++98; <string>
std::size_t wrap_string_find_last_of(const Text& s, const Text& other) {
  return s.find_last_of(other);
}

// library: std::string::find_first_not_of; c++98; <string>
std::size_t wrap_string_find_first_not_of(const Text& s, const Text& other) {
  return s.find_first_not_of(other);
}

// library: std::string::find_last_not_of; c++98; <string>
std::size_t wrap_string_find_last_not_of(const Text& s, const Text& other) {
  return s.find_last_not_of(other);
}

// library: std::string::find; c++98; <string>
std::size_t wrap_string_find(const Text& s, char c) {
  return s.find(c);
}

// library: std::string::rfind; c++98; <string>
std::size_t wrap_string_rfind(const Text& s, char c) {
  return s.rfind(c);
}

// library: std::string::compare; c++98; <string>
int wrap_string_compare(const Text& a, const Text& b) {
  const int order = a.compare(b);
  return (order > 0) - (order < 0);
}

// library: std::count; c++98; <algorithm>
long wrap_count(const Text& v, char c) {
  return std::count(v.begin(), v.end(), c);
}

// library: std::reverse; c++98; <algorithm>
void wrap_reverse(Text& v) {
  std::reverse(v.begin(), v.end());
}

// library: std::replace; c++98; <algorithm>
void wrap_replace(Text& v, char from, char to) {
  std::replace(v.begin(), v.end(), from, to);
}

// library: std::remove and erase; c++98; <algorithm>
void wrap_remove_erase(Text& v, char c) {
  v.erase(std::remove(v.begin(), v.end(), c), v.end());
}

// library: std::transform with tolower; c++98; <algorithm>
void wrap_transform_tolower(Text& v) {
  std::transform(v.begin(), v.end(), v.begin(), [](unsigned char c) { return std::tolower(c); });
}

// library: std::transform with toupper; c++98; <algorithm>
void wrap_transform_toupper(Text& v) {
  std::transform(v.begin(), v.end(), v.begin(), [](unsigned char c) { return std::toupper(c); });
}

// library: std::remove_if with isspace, and erase; c++98; <algorithm>
void wrap_remove_if_isspace_erase(Text& v) {
  v.erase(std::remove_if(v.begin(), v.end(), [](unsigned char c) { return std::isspace(c); }), v.end());
}

// library: std::equal with rbegin; c++98; <algorithm>
bool wrap_equal_rbegin(const Text& v) {
  return std::equal(v.begin(), v.end(), v.rbegin());
}

// library: std::all_of with isdigit; c++11; <algorithm>
bool wrap_all_of_isdigit(const Text& v) {
  return std::all_of(v.begin(), v.end(), [](unsigned char c) { return std::isdigit(c); });
}

// library: std::all_of with isalpha; c++11; <algorithm>
bool wrap_all_of_isalpha(const Text& v) {
  return std::all_of(v.begin(), v.end(), [](unsigned char c) { return std::isalpha(c); });
}

// library: std::all_of with isspace; c++11; <algorithm>
bool wrap_all_of_isspace(const Text& v) {
  return std::all_of(v.begin(), v.end(), [](unsigned char c) { return std::isspace(c); });
}

// library: std::to_string; c++11; <string>
Text wrap_to_string(long x) {
  return std::to_string(x);
}

// library: std::to_string; c++11; <string>
Text wrap_to_string(unsigned long x) {
  return std::to_string(x);
}

// Few random texts start or end with another. A branch on the result leads the study to some that do.

// library: std::string::starts_with; c++20; <string>
bool wrap_string_starts_with(const Text& s, const Text& part) {
  if (!part.empty() && s.starts_with(part)) return true;
  return part.empty();
}

// library: std::string::ends_with; c++20; <string>
bool wrap_string_ends_with(const Text& s, const Text& part) {
  if (!part.empty() && s.ends_with(part)) return true;
  return part.empty();
}
