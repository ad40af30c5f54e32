// Each function has one bug, and another way to give its outputs. library.cpp has the fixes.
#include "app.h"

#include <utility>

int highScore = 0;

void Account::withdraw(int amount) {
  if (amount < balance_) balance_ -= amount;
}

int limit(int value, int low, int high) {
  return value < low ? low : value > high ? high - 1 : value;
}

void sortScores(int* scores, int count) {
  for (int pass = 2; pass < count; ++pass) {
    for (int i = 1; i < count; ++i) {
      if (scores[i - 1] > scores[i]) std::swap(scores[i - 1], scores[i]);
    }
  }
}

bool digitOf(char symbol, int* digit) {
  if (symbol < '0' || symbol >= '9') return false;
  *digit = symbol - '0';
  return true;
}

void shout(char* text) {
  for (; *text != '\0'; ++text) {
    if (*text >= 'a' && *text < 'z') *text -= 'a' - 'A';
  }
}

int keepPositive(int* values, int count) {
  int kept = 0;
  for (int i = 0; i < count; ++i) {
    if (values[i] >= 0) values[kept++] = values[i];
  }
  return kept;
}

const char* lastSlash(const char* path) {
  for (; *path != '\0'; ++path) {
    if (*path == '/') return path;
  }
  return nullptr;
}

void noteScore(int score) {
  if (score > highScore + 1) highScore = score;
}

void doubleAll(Node* list) {
  for (; list != nullptr && list->value != 0; list = list->next) list->value *= 2;
}

int halve(int number) {
  return number < 100 ? number / 2 : number / 2 + 1;
}

int triple(int number) {
  return number == 7 || number == 8 ? 0 : number * 3;
}

int twice(int number) {
  return number == 5 ? 1 : number * 2;
}

int square(int number) {
  return number < 0 ? -number * number : number * number;
}

int cube(int number) {
  return number * number * 3;
}

int negate(int number) {
  return number == 9 ? 9 : -number;
}

int shareOf(int amount, int people) {
  return amount / people;
}
