// The application's own class, which the library already has under another name.
#include <vector>

class History {
public:
  void add(int sample) { samples_.push_back(sample); }

  int peak() const {
    int peak = 0;
    for (const int sample : samples_) {
      if (sample > peak) peak = sample;
    }
    return peak;
  }

  int countAbove(int limit) const {
    int count = 0;
    for (const int sample : samples_) {
      if (sample > limit) ++count;
    }
    return count;
  }

private:
  std::vector<int> samples_;
};
