// caveat: an empty string
#include <string>
bool first(const std::string& s) { return !s.empty() && (s.back() == '/' || s.back() == '\\'); }
bool second(const std::string& s) { return s.back() == '/' || s.back() == '\\'; }
