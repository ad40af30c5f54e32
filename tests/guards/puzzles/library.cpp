#include <cstdio>
#include <cstdlib>
#include <iostream>
#include <mutex>
#include <string>
#include <vector>

#include "shared.h"

static std::string text = "long enough to live on the heap..";
static std::vector<int> numbers{1, 2, 3};
static int constructed = 0;

[[gnu::constructor(101)]] static void failsFirst() {
  std::abort();
}
[[gnu::constructor(102)]] static void constructs() {
  ++constructed;
}

int wasConstructed(int) {
  return constructed;
}
int growsStaticString(int n) {
  return text.append(n, 'x').size();
}

int growsStaticVector(int n) {
  numbers.resize(numbers.size() + n);
  return numbers.size();
}

int fillsLocalStatic(int n) {
  static const std::vector<int> kFilled(n != 0 ? n : (std::abort(), 0));
  return kFilled.size();
}

int runsOnce(int n) {
  static std::once_flag flag;
  static std::mutex mutex;
  const std::lock_guard<std::mutex> lock(mutex);
  for (int i = 0; i < 3; ++i) std::call_once(flag, [&] { ++n; });
  return n;
}

int sharesInlineStatic(int n) {
  drawsTicket(n);
  return nextTicket(n + 10);
}

int catchesAcrossFiles(int n) {
  try {
    return -throwsOwn(n);
  } catch (const Failure& failure) {
    return failure.code;
  }
}

int letsLibraryThrow(int n) {
  return numbers.at(n);
}
int breaksNoexcept(int n) noexcept {
  return throwsOwn(n);
}

int echoesSum(int) {
  int first = 0;
  int second = 0;
  std::ios::sync_with_stdio(false);
  std::cin >> first;
  std::scanf("%d", &second);
  std::cout << first + second << ' ' << std::hex << first + second << ' ' << 0.5;
  std::printf(" %s", "ok");
  std::cout << std::endl;
  return first + second;
}
