// differs: the largest item occurs twice
#include <vector>
int first(const std::vector<int>& v) { int best = -1; for (int i = 0; i < (int)v.size(); i++) if (best < 0 || v[i] > v[best]) best = i; return best; }
int second(const std::vector<int>& v) { int best = -1; for (int i = 0; i < (int)v.size(); i++) if (best < 0 || v[i] >= v[best]) best = i; return best; }
