// One field for each type under test. The tests use the real type, and find its layout by the field's name.
#pragma once

#include <array>
#include <atomic>
#include <bitset>
#include <chrono>
#include <cstdio>
#include <deque>
#include <filesystem>
#include <forward_list>
#include <functional>
#include <iterator>
#include <list>
#include <map>
#include <memory>
#include <optional>
#include <queue>
#include <set>
#include <span>
#include <stack>
#include <string>
#include <tuple>
#include <unordered_map>
#include <unordered_set>
#include <variant>
#include <vector>

namespace specimens {

enum class Colour : short { Red = -1, Green = 5 };
struct Bits {
  unsigned low : 3;
  int wide : 13;
  bool flag : 1;
};
struct Empty {};
struct Point {
  int x;
  int y;
};
struct Labelled : Point, Empty {
  char label[3];
};
union Word {
  float real;
  unsigned bits;
};
struct Referrer {
  const int& number;
};

struct Buffer {
  int* data;
  unsigned capacity;
  int size;
};
struct Entry {
  int id;
  const char* key;
  const short* begin;
  const short* end;
  std::size_t keyLength;
};
struct WordCount {
  const char* word;
  int count;
};
class Slice {
public:
  explicit Slice(std::string_view text) : data_(text.data()), size_(text.size()) {}
  std::string_view view() const { return {data_, size_}; }

private:
  const char* data_;
  std::size_t size_;
};

struct Link {
  Link* onward;
  int amount;
};
struct DoubleLink {
  int x;
  DoubleLink* prev;
  DoubleLink* next;
  int y;
};
struct OwnedLink {
  std::string text;
  std::unique_ptr<OwnedLink> next;
};
struct Queue {
  Link* head;
  Link* tail;
  int size;
};
struct Tree {
  Tree* left;
  Tree* right;
  Tree* parent;
  int key;
};
struct OwnedTree {
  int key;
  std::unique_ptr<OwnedTree> low;
  std::shared_ptr<OwnedTree> high;
};
struct Folder {
  Folder* parent;
  std::vector<Folder*> children;
  int id;
};
struct Json {
  Json* next;
  Json* prev;
  Json* child;
  Json* parent;
  int number;
};
struct Arc;
struct Vertex {
  Arc* head;
  int count;
  Vertex* next;
};
struct Arc {
  Vertex* head;
  int count;
  Arc* next;
};

struct Buildable {
  bool flag;
  char character;
  unsigned long natural;
  __int128 huge;
  long double precise;
  Colour colour;
  Bits bits;
  Labelled labelled;
  Word word;
  Referrer referrer;
  short grid[2][3];
  const char* text;
  const wchar_t* wideText;
  Point* point;
  Buffer buffer;
  Entry entry;
  WordCount wordCount;
  Slice slice;
  Link* chain;
  DoubleLink* doubleChain;
  std::unique_ptr<OwnedLink> ownedChain;
  Queue linkedQueue;
  Tree* tree;
  std::unique_ptr<OwnedTree> ownedTree;
  Folder* folder;
  Json* json;
  Vertex* graph;

  std::string string;
  std::u16string wideString;
  std::string_view view;
  std::vector<int> vector;
  std::vector<bool> bitVector;
  std::array<std::string, 2> array;
  std::span<const int> span;
  std::span<const int, 2> fixedSpan;
  std::initializer_list<int> initializers;
  std::deque<long> deque;
  std::list<std::string> list;
  std::forward_list<long double> forwardList;
  std::stack<int> stack;
  std::queue<int> queue;
  std::set<char> characterSet;
  std::set<int, std::greater<>> descendingSet;
  std::set<std::pair<char, std::vector<char>>> pairSet;
  std::multiset<int> multiset;
  std::map<std::string, int> map;
  std::multimap<short, long double> multimap;
  std::unordered_set<int> hashedInts;
  std::unordered_set<char> hashedCharacters;
  std::unordered_set<float> hashedFloats;
  std::unordered_set<long double> hashedLongDoubles;
  std::unordered_set<Colour> hashedColours;
  std::unordered_set<std::wstring> hashedWideStrings;
  std::unordered_multiset<int> hashedMultiset;
  std::unordered_map<std::string, char> hashedMap;
  std::unordered_multimap<std::string_view, int> hashedMultimap;
  std::tuple<char, Empty, std::string, std::tuple<int, double>> tuple;
  std::optional<std::string> optional;
  std::shared_ptr<Point> shared;
  std::filesystem::path path;
  std::priority_queue<int> heap;
  std::priority_queue<char, std::deque<char>, std::greater<>> minimumHeap;
  std::reference_wrapper<Point> wrapped;
  std::back_insert_iterator<std::vector<int>> backInserter;
  std::front_insert_iterator<std::list<std::string>> frontInserter;
  std::insert_iterator<std::vector<int>> vectorInserter;
  std::insert_iterator<std::string> stringInserter;
  std::insert_iterator<std::deque<long>> dequeInserter;
  std::insert_iterator<std::multiset<int>> setInserter;
  std::bitset<10> bitset;
  std::chrono::milliseconds duration;
  std::atomic<short> atomic;
  std::map<int, std::vector<std::optional<std::set<std::string>>>> nested;
};

class Hidden {
public:
  explicit Hidden(int secret) : secret_(secret) {}
  int get() const { return secret_; }

private:
  int secret_;
};
struct Polymorphic {
  virtual ~Polymorphic() = default;
  int sides = 0;
};
struct Hooks {
  int id;
  void* context;
  void (*callback)(int);
  std::FILE* log;
};
struct ByLength {
  bool operator()(const std::string& left, const std::string& right) const {
    return left.size() < right.size();
  }
};
struct Halving {
  std::size_t operator()(int key) const { return key / 2; }
};
template <class T>
struct Pool : std::allocator<T> {
  template <class U>
  struct rebind {
    using other = Pool<U>;
  };
};
struct Loop {
  Loop& other;
};

struct WrappedLoop {
  std::reference_wrapper<WrappedLoop> other;
};

struct Others {
  Hidden hidden;
  std::vector<Hidden> hiddenItems;
  Polymorphic polymorphic;
  Hooks hooks;
  void* untyped;
  std::set<std::string, ByLength> oddSet;
  std::unordered_set<int, Halving> oddTable;
  std::vector<int, Pool<int>> pooled;
  std::variant<std::monostate, int, std::string> variant;
  std::priority_queue<std::string, std::vector<std::string>, ByLength> oddHeap;
  std::list<int>::iterator iterator;
  Loop loop;
  WrappedLoop wrappedLoop;
};

}  // namespace specimens
