// An object that holds a cycle. Its two methods differ only in what they do to it.
class Ring {
public:
  Ring() { head_.next = &head_; }

  int add(int amount) {
    head_.next->total += amount;
    return amount % 7;
  }
  int subtract(int amount) {
    head_.next->total -= amount;
    return amount % 7;
  }

private:
  struct Link {
    long total = 0;
    Link* next = nullptr;
  };
  Link head_;
};

int main() {
  Ring ring;
  return ring.add(9) - ring.subtract(2);
}
