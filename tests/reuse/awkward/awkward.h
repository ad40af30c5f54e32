// What makes a test hard to write.
#pragma once

#include <string>

namespace awkward {

double reciprocal(double x);
int throughHidden(int x);
std::string quoted(bool isOdd);
int share(int total, int parts);
long address(int wanted);

struct Settings {
  enum { kOff, kOn } mode;
};
int inMode(const Settings& settings);

class Counter {
public:
  explicit Counter(int limit) : limit_(limit) {}
  bool add(int amount);
  int value() const { return value_; }

private:
  bool isFull() const;

  int limit_;
  int value_ = 0;
};

}  // namespace awkward
