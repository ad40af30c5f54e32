// Classes that no public call can make, and whose methods run on assumed memory.
#include <map>
#include <string>
#include <vector>

struct Listener {
  virtual int weight(int amount) const = 0;
};

class Account {
public:
  ~Account();
  int settle(int amount);
  void rename(const std::string& name);
  void renameTwice(const std::string& name);
  void renameShorter(const std::string& name);

private:
  Account();
  std::string name_;
  std::vector<Account*> partners_;
  std::map<std::string, int> limits_;
  Listener* listener_;
  int* history_;
  int balance_;
};

Account::~Account() {
  if (balance_ != 0) delete history_;
}

int Account::settle(int amount) {
  if (name_ == "closed") return -1;
  for (const Account* partner : partners_) {
    if (partner->balance_ == 555) return -2;
  }
  if (limits_.empty()) return -3;
  return listener_->weight(amount) == 77 ? 1 : 0;
}

void Account::rename(const std::string& name) {
  name_ = name + "!";
}

void Account::renameTwice(const std::string& name) {
  std::string longer = name;
  longer.reserve(100);
  longer += '!';
  name_ = longer;
}

void Account::renameShorter(const std::string& name) {
  name_ = name.substr(0, 2) + "!";
}
