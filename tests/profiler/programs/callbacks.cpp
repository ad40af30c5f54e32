// Functions that take callbacks, iterators and other types of the library.
#include <any>
#include <deque>
#include <functional>
#include <iterator>
#include <list>
#include <map>
#include <ostream>
#include <string>
#include <vector>

struct Mixed {
  int whole;
  double real;
};
struct Large {
  long words[4];
};

void sendAll(void (*sink)(Mixed, Large, std::string, float, long, long, long, long, long), int n) {
  sink({n, 2.5}, {{3, 4, 5, 6}}, "a", 0.5F, 7, 8, 9, 10, 11);
}
double fromMixed(Mixed (*make)(int), int n) {
  const Mixed made = make(n);
  return made.whole + made.real;
}
std::string fromText(const std::function<std::string(int)>& make, int n) {
  return make(n) + "!";
}
long fromAllocator(void* (*allocate)(unsigned long), unsigned char count) {
  auto* items = static_cast<long*>(allocate((count + 1) * sizeof(long)));
  return items[count] = count;
}

// Only `applyTwice` has a caller.
short applyTwice(short (*f)(short), short x) {
  return f(f(x));
}
short applyInLoop(const std::function<short(short)>& f, short x) {
  for (int i = 0; i < 2; ++i) x = f(x);
  return x;
}
short applyWide(long (*f)(long), short x) {
  return static_cast<short>(f(static_cast<short>(f(x))));
}
short applyUnless77(short (*f)(short), short x) {
  const short once = f(x);
  return once == 77 ? 0 : f(once);
}
short always77(short) {
  return 77;
}
short counter;
short counting(short x) {
  return static_cast<short>(x + ++counter);
}
short unused(short x) {
  return static_cast<short>(x / 2);
}
short inTable(short x) {
  return static_cast<short>(x / 3);
}
short (*table[])(short) = {inTable};
int useApply() {
  return applyTwice(always77, 1) + applyTwice(counting, 1);
}

long smaller(long (*compare)(long, long), long a, long b) {
  return compare(a, b) < 0 ? a : b;
}
long ascending(long a, long b) {
  return (a > b) - (a < b);
}
long product(long a, long b) {
  return a * b;
}
long useSmaller() {
  return smaller(ascending, product(2, 3), 4);
}

int kindOf(const std::any& held) {
  if (const int* whole = std::any_cast<int>(&held)) return *whole;
  const std::any copy = held;
  return copy.type() == typeid(std::string) ? static_cast<int>(std::any_cast<std::string>(copy).size()) : -1;
}
void putDigits(std::back_insert_iterator<std::string> out, unsigned n) {
  do *out++ = static_cast<char>('0' + n % 10);
  while (n /= 10);
}
void printUpTo(std::ostream_iterator<int> out, int n) {
  for (int i = 0; i < n; ++i) *out++ = i;
}

template <class Iterator>
void runningSum(Iterator first, Iterator last) {
  for (int sum = 0; first != last; ++first) *first = sum += *first;
}
template void runningSum(std::list<int>::iterator, std::list<int>::iterator);
template void runningSum(std::deque<int>::iterator, std::deque<int>::iterator);
template void runningSum(std::vector<int>::reverse_iterator, std::vector<int>::reverse_iterator);
template void runningSum(std::list<int>::reverse_iterator, std::list<int>::reverse_iterator);

int lastMapped(std::map<int, int>::const_iterator first, std::map<int, int>::const_iterator last) {
  return first == last ? -1 : std::prev(last)->second;
}
