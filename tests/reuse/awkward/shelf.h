// An interface whose objects take several steps to make, and have owners.
#pragma once

#include <string>

namespace shelf {

class Status {
public:
  explicit Status(int code) : code_(code) {}
  [[deprecated("use ok")]] bool isFine() const;
  bool ok() const { return code_ == 0; }
  bool operator<(const Status& other) const;

private:
  int code_;
};

class Medium {
public:
  virtual ~Medium() = default;
  virtual bool isWritable() const = 0;
};
Medium* readOnlyMedium();
Medium* newMemory(Medium* base);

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

struct Ledger {
  Ledger();
  std::string last;
};
Status enter(Ledger& ledger, const std::string& name);

class Clock {
public:
  virtual int now() const;

protected:
  ~Clock() = default;
};
int ageOf(const Clock& clock);

struct Tag;
Tag* newTag();
Tag* newAlias(const Tag* original);
void freeTag(Tag* tag);
int depthOf(const Tag* tag);

int visit(int count, void (*visitor)(int));
int describe(const char* name);
int describe(const Medium* medium);
char* putSign(char* out, int number);
bool isThere(int shelf);

}  // namespace shelf
