// An interface whose objects take several steps to make, and have owners.
#pragma once

#include <string>

namespace shelf {

class Status {
public:
  explicit Status(int code) : code_(code) {}
  bool ok() const { return code_ == 0; }

private:
  int code_;
};

class Medium {
public:
  virtual ~Medium() = default;
  virtual bool isWritable() const = 0;
};
Medium* newMemory();

struct Options {
  Options();
  Medium* medium = nullptr;
  bool creates = false;
};

class Shelf {
public:
  struct Loan;

  static Status open(const Options& options, Shelf** opened);
  virtual ~Shelf() = default;
  virtual void put(const std::string& key, int value) = 0;
  virtual int get(const std::string& key) = 0;
  // Each loan must be given back.
  virtual Loan* lend() = 0;
  virtual void giveBack(Loan* loan) = 0;
};

int visit(int count, void (*visitor)(int));

}  // namespace shelf
