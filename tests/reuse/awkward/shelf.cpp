#include "shelf.h"

#include <fcntl.h>

#include <map>

namespace shelf {

struct Shelf::Loan {
  int number;
};

namespace {

class ReadOnly : public Medium {
public:
  bool isWritable() const override { return false; }
};

class Memory : public Medium {
public:
  bool isWritable() const override { return true; }
};

class MapShelf : public Shelf {
public:
  void put(const std::string& key, int value) override { values_[key] = value; }

  int get(const std::string& key) override {
    if (key.size() < 6) return -2;
    const auto found = values_.find(key);
    if (found == values_.end()) return -1;
    return found->second;
  }

  Loan* lend() override {
    if (lent_ > 0) lent_ += 10;
    return new Loan{++lent_};
  }

  void giveBack(Loan* loan) override { delete loan; }

private:
  std::map<std::string, int> values_;
  int lent_ = 0;
};

}  // namespace

bool Status::isFine() const {
  return ok();
}

bool Status::operator<(const Status& other) const {
  if (code_ < other.code_) return true;
  return false;
}

Medium* readOnlyMedium() {
  static ReadOnly medium;
  return &medium;
}

Medium* newMemory([[maybe_unused]] Medium* base) {
  return new Memory;
}

Options::Options() = default;

Status Shelf::open(const Options& options, Shelf** opened) {
  if (!options.medium->isWritable() || !options.creates) return Status(1);
  *opened = new MapShelf;
  return Status(0);
}

Ledger::Ledger() = default;

Status enter(Ledger& ledger, const std::string& name) {
  if (!name.empty() && name == ledger.last) return Status(1);
  ledger.last = name;
  return Status(0);
}

int ageOf(const Clock& clock) {
  return clock.now();
}

struct Tag {
  const Tag* original;
};

Tag* newTag() {
  return new Tag{};
}

Tag* newAlias(const Tag* original) {
  return new Tag{original};
}

void freeTag(Tag* tag) {
  delete tag;
}

int depthOf(const Tag* tag) {
  int depth = 0;
  for (; tag->original; tag = tag->original) ++depth;
  return depth > 1000 ? -1 : depth;
}

static int kindOf(const char* name) {
  if (!name) return -1;
  return 1;
}

int describe(const char* name) {
  return kindOf(name);
}

int describe(const Medium* /*medium*/) {
  return 2;
}

char* putSign(char* out, int number) {
  if (number < 0) *out++ = '-';
  return out;
}

bool isThere(int shelf) {
  if (open(("shelf" + std::to_string(shelf)).c_str(), O_RDONLY) < 0) return false;
  return true;
}

int visit(int count, void (*visitor)(int)) {
  if (count != 3) return 0;
  visitor(count);
  return 1;
}

}  // namespace shelf
