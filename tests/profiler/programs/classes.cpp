// Objects that can be made only through their constructors and methods, and library containers.
#include <memory>
#include <vector>

// The compiler would leave out an inline method that nothing calls.
#define KEPT [[gnu::used]]

class Account {
public:
  KEPT explicit Account(unsigned balance) : balance_(balance) {}
  KEPT void setFee(unsigned fee) { fee_ = fee; }
  KEPT void close() { ++closings_; }
  KEPT unsigned available() const { return balance_ - fee_; }

private:
  unsigned balance_;
  unsigned fee_ = 0;
  unsigned closings_ = 0;
};

class Bag {
public:
  KEPT Bag() {}
  KEPT void put(int item) { items_.push_back(item); }
  KEPT unsigned long size() const { return items_.size(); }

private:
  std::vector<int> items_;
};

struct Negative {};

class Age {
public:
  KEPT explicit Age(int years) : years_(years > 150 ? 150 : years) {
    if (years < 0) throw Negative();
  }
  KEPT int years() const { return years_; }

private:
  int years_;
};

int requirePositive(int n) {
  if (n < 0) throw Negative();
  return n;
}

std::vector<int> positives(const std::vector<int>& numbers) {
  std::vector<int> kept;
  for (const int number : numbers) {
    if (number > 0) kept.push_back(number);
  }
  return kept;
}

// Each of these classes has one way to be made.
struct Undefined;

class Plan {
public:
  KEPT explicit Plan(Undefined* owner) : owner_(owner) {}
  KEPT bool isOwned() const { return owner_ != nullptr; }

private:
  Undefined* owner_;
};

class Ticket {
public:
  KEPT static std::unique_ptr<Ticket> issue(int seat) { return std::unique_ptr<Ticket>(new Ticket(seat)); }
  KEPT int seat() const { return seat_; }

private:
  explicit Ticket(int seat) : seat_(seat) {}
  int seat_;
};

class Session {
public:
  KEPT static bool open(Session** opened, int size) {
    *opened = new Session(size);
    return true;
  }
  KEPT int size() const { return size_; }

private:
  explicit Session(int size) : size_(size) {}
  int size_;
};

KEPT static Account overdrawn() {
  Account account(0);
  account.setFee(1);
  return account;
}
