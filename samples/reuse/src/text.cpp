#include "text.h"

#include <stdexcept>

namespace text {

int countWords(const std::string& line) {
  int words = 0;
  char previous = ' ';
  for (const char c : line) {
    if (c != ' ' && previous == ' ') ++words;
    previous = c;
  }
  return words;
}

void Queue::pushValue(int value) {
  values_.push_back(value);
}

int Queue::popValue() {
  if (values_.empty()) throw std::out_of_range("the queue is empty");
  const int first = values_.front();
  values_.erase(values_.begin());
  return first;
}

int Queue::getNumberOfValues() const {
  return static_cast<int>(values_.size());
}

void Stack::pushValue(int value) {
  values_.push_back(value);
}

int Stack::popValue() {
  if (values_.empty()) throw std::out_of_range("the stack is empty");
  const int last = values_.back();
  values_.pop_back();
  return last;
}

int Stack::getNumberValues() const {
  return static_cast<int>(values_.size());
}

}  // namespace text
