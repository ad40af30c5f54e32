// same
#include <string>
#include <unordered_set>
std::unordered_set<char> first(const std::string& s) { return {s.begin(), s.end()}; }
std::unordered_set<char> second(const std::string& s) { std::unordered_set<char> r; r.reserve(100); for (auto i = s.rbegin(); i != s.rend(); ++i) r.insert(*i); return r; }
