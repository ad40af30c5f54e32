#include <algorithm>
#include <vector>

namespace stats {

class Series {
public:
  void append(int value) { values_.push_back(value); }

  int highest() const {
    return values_.empty() ? 0 : std::max(0, *std::max_element(values_.begin(), values_.end()));
  }

  long exceeding(int bound) const {
    long count = 0;
    for (auto value = values_.rbegin(); value != values_.rend(); ++value) count += *value > bound ? 1 : 0;
    return count;
  }

private:
  std::vector<int> values_;
};

}  // namespace stats
