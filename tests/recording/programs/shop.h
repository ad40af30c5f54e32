#pragma once

#include <list>
#include <map>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

class Discount {
public:
  virtual ~Discount() = default;
  virtual int on(int price) const = 0;
};

// Its constructor opens a file, which a worker may not, so only the tests can make one.
class Till {
public:
  explicit Till(int percentOff);

  int ring(const std::string& item, int price);
  int takings() const;
  int dearest() const;  // no test calls it

private:
  const Discount* discount_;
  std::map<std::string, int> sold_;
};

// Each of these has a fault.
int half(int n);
std::string trimmed(std::string text);
void sortPrices(std::vector<int>& prices);
void initials(const char* name, char* to);
const char* lastWord(const char* text);
int share(int amount, int people);

int countAll(const std::list<int>& list, const std::unordered_map<std::string, int>& map,
             std::optional<std::string> more);
int checked(int n);
int ticket(int counter);
