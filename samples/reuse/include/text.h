#pragma once

#include <string>
#include <vector>

namespace text {

int countWords(const std::string& line);
std::string squeeze(const std::string& line);  // not written yet

class Queue {
public:
  void pushValue(int value);
  int popValue();
  int getNumberOfValues() const;

private:
  std::vector<int> values_;
};

class Stack {
public:
  void pushValue(int value);
  int popValue();
  int getNumberValues() const;

private:
  std::vector<int> values_;
};

}  // namespace text
