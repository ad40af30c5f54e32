// differs: v after a negative x has been rejected
#include <stdexcept>
#include <vector>
void first(std::vector<int>& v, int x) { if (x < 0) throw std::range_error("negative"); v.push_back(x); }
void second(std::vector<int>& v, int x) { v.push_back(x); if (x < 0) throw std::range_error("negative"); }
