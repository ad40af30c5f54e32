// differs: the position in the exception
#include <string>
struct BadDigit { size_t position; };
unsigned first(const std::string& s) { unsigned v = 0; for (size_t i = 0; i < s.size(); i++) { if (s[i] < '0' || s[i] > '9') throw BadDigit{i}; v = v * 10 + (s[i] - '0'); } return v; }
unsigned second(const std::string& s) { unsigned v = 0; for (size_t i = 0; i < s.size(); i++) { if (s[i] < '0' || s[i] > '9') throw BadDigit{i + 1}; v = v * 10 + (s[i] - '0'); } return v; }
