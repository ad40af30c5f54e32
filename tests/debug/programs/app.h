#pragma once

struct Node {
  int value;
  Node* next;
};

class Account {
public:
  explicit Account(int balance) : balance_(balance) {}
  virtual ~Account() = default;
  virtual int balance() const { return balance_; }
  void withdraw(int amount);

private:
  int balance_;
};

extern int highScore;

int limit(int value, int low, int high);
void sortScores(int* scores, int count);
bool digitOf(char symbol, int* digit);
void shout(char* text);
int keepPositive(int* values, int count);
const char* lastSlash(const char* path);
void noteScore(int score);
void doubleAll(Node* list);
int halve(int number);
int triple(int number);
int twice(int number);
int square(int number);
int cube(int number);
int negate(int number);
int shareOf(int amount, int people);
