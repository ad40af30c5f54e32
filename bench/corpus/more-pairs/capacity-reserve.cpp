// same
#include <vector>
std::vector<int> first(const std::vector<int>& v) { std::vector<int> r; for (int x : v) if (x & 1) r.push_back(x); return r; }
std::vector<int> second(const std::vector<int>& v) { std::vector<int> r; r.reserve(v.size() + 8); for (std::size_t i = 0; i < v.size(); i++) if (v[i] % 2 != 0) r.push_back(v[i]); return r; }
