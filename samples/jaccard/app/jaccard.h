#pragma once

#include <vector>

// The share of all the items that both lists have.
double jaccard(const std::vector<int>& first, const std::vector<int>& second);
