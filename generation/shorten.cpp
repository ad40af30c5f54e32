#include "generation/shorten.h"

#include <algorithm>
#include <bit>

#include "generation/conform.h"
#include "generation/numbers.h"

namespace saber::generation {
namespace {

constexpr std::size_t kLongestShort = 64;
constexpr std::size_t kMostLists = 4;
// The most runs into which a list is turned. A witness with more is hard to read in any case.
constexpr std::size_t kMostRuns = 3;

using Items = std::vector<Value>;

enum class Cut : std::uint8_t { Back, Front, BothEnds, Middle };

bool isLong(const Part& part) {
  const auto* sequence = part.shape->as<SequenceShape>();
  const bool canBeCut =
      sequence ? !sequence->length : part.shape->as<ObjectShape>() && part.value->kind == ValueKind::Calls;
  return canBeCut && part.value->items.size() > kLongestShort;
}

// An object must keep its first call, which makes it.
std::size_t firstRemovable(const Part& part) {
  return part.value->isList() ? 0 : 1;
}

// Removes `count` items, or twice as many for the last two kinds of cut.
void cutItems(const Part& part, Cut cut, std::size_t count) {
  Items& items = part.value->items;
  const std::size_t kept = firstRemovable(part);
  if ((cut >= Cut::BothEnds ? 2 * count : count) + kept > items.size()) return;
  const auto middle = items.begin() + (items.size() + kept) / 2;
  if (cut == Cut::Middle) items.erase(middle - count, middle + count);
  if (cut == Cut::Back || cut == Cut::BothEnds) items.resize(items.size() - count);
  if (cut == Cut::Front || cut == Cut::BothEnds)
    items.erase(items.begin() + kept, items.begin() + kept + count);
}

// The heaviest subtree that a pointer of this node leads to, or null.
Value* mainBranch(Value& node, const Shape& shape) {
  const auto* record = shape.as<RecordShape>();
  Value* heaviest = nullptr;
  for (std::size_t i = 0; record && i < node.items.size(); ++i) {
    Value& child = node.items[i];
    if (&withoutMaybe(*record->members[i].shape) == &shape && !child.isNothing() &&
        (!heaviest || weight(child) > weight(*heaviest)))
      heaviest = &child;
  }
  return heaviest;
}

bool isLargeTree(const Part& part) {
  return mainBranch(*part.value, *part.shape) && weight(*part.value) > kLongestShort;
}

class Shortener {
public:
  Shortener(Value& input, const Shape& shape, FunctionRef<bool(Value&)> stillShows)
      : input_(input), shape_(shape), stillShows_(stillShows) {}

  void run() {
    lowerTrees();
    // Lists that must be equal can only be changed together.
    if (longLists(input_).size() > 1) simplify(kAll);
    for (std::size_t list = std::min(longLists(input_).size(), kMostLists); list-- > 0;) simplify(list);
  }

private:
  static constexpr std::size_t kAll = SIZE_MAX;

  std::vector<Part> longLists(Value& value) const { return outermostParts(value, shape_, isLong); }

  bool accept(Value& candidate) {
    repair(candidate, shape_);
    if (candidate == input_ || !stillShows_(candidate) || candidate == input_) return false;
    std::swap(input_, candidate);
    return true;
  }

  // Edits one of the long lists, or all. Returns whether the input now is as the edit wants it.
  bool tryEdit(std::size_t which, FunctionRef<void(const Part&)> edit) {
    Value candidate = input_;
    const std::vector<Part> lists = longLists(candidate);
    for (std::size_t i = 0; i < lists.size(); ++i) {
      if (which == kAll || which == i) edit(lists[i]);
    }
    return candidate == input_ || accept(candidate);
  }

  std::size_t lengthOf(std::size_t which) const {
    const std::vector<Part> lists = longLists(input_);
    const std::size_t index = which == kAll ? 0 : which;
    return index < lists.size() ? lists[index].value->items.size() : 0;
  }

  void simplify(std::size_t which) {
    const bool isUniform = fillPlainly(which, 0, SIZE_MAX);
    for (const Cut cut : {Cut::Back, Cut::Front, Cut::BothEnds, Cut::Middle}) {
      const auto tryCut = [&](std::size_t count) {
        return tryEdit(which, [&](const Part& list) { cutItems(list, cut, count); });
      };
      if (!tryCut(1)) continue;
      for (std::size_t count = std::bit_floor(lengthOf(which)); count > 0; count /= 2) tryCut(count);
    }
    if (!isUniform) makeRuns(which);
  }

  // Makes the items from `first` to `end` all 'a' or 1, or all the same method call.
  bool fillPlainly(std::size_t which, std::size_t first, std::size_t end) {
    return tryEdit(which, [&](const Part& list) {
      const auto* sequence = list.shape->as<SequenceShape>();
      if (!sequence)
        return fill(list, std::max(first, firstRemovable(list)), end, Value(list.value->items.back()));
      Value plain = simplestValue(*sequence->element);
      if (const auto* number = sequence->element->as<NumberShape>())
        setCast(plain, *number, number->kind == NumberKind::Character ? 'a' : 1);
      fill(list, first, end, plain);
    });
  }

  static void fill(const Part& list, std::size_t first, std::size_t end, const Value& item) {
    Items& items = list.value->items;
    for (std::size_t i = first; i < std::min(end, items.size()); ++i) items[i] = item;
  }

  // Extends the first item over as many items as it can, and then does the same with the next item.
  void makeRuns(std::size_t which) {
    const std::size_t length = lengthOf(which);
    for (std::size_t run = 0, first = 0; run < kMostRuns && first < length; ++run) {
      const auto extendTo = [&](std::size_t end) {
        return tryEdit(which, [&](const Part& list) {
          const std::size_t from = std::max(first, firstRemovable(list));
          if (from < list.value->items.size()) fill(list, from, end, Value(list.value->items[from]));
        });
      };
      std::size_t end = extendTo(length) ? length : first + 1;
      for (std::size_t step = std::bit_floor(length); step > 0; step /= 2) {
        if (end + step < length && extendTo(end + step)) end += step;
      }
      fillPlainly(which, first, end);
      first = end;
    }
  }

  // Replaces the first large tree by a subtree as far down as it can.
  void lowerTrees() {
    for (std::size_t levels = std::bit_floor(weight(input_)); levels > 0; levels /= 2) {
      Value candidate = input_;
      const std::vector<Part> trees = outermostParts(candidate, shape_, isLargeTree);
      if (trees.empty()) return;
      Value* node = trees[0].value;
      for (std::size_t level = 0; node && level < levels; ++level) node = mainBranch(*node, *trees[0].shape);
      if (!node) continue;
      *trees[0].value = Value(*node);
      accept(candidate);
    }
  }

  Value& input_;
  const Shape& shape_;
  FunctionRef<bool(Value&)> stillShows_;
};

}  // namespace

bool isFewLongRuns(const Part& part) {
  if (!isLong(part)) return false;
  const Items& items = part.value->items;
  std::size_t runs = 1;
  for (std::size_t i = 1; i < items.size(); ++i) runs += items[i] != items[i - 1];
  return runs <= kMostRuns;
}

void shorten(Value& input, const Shape& shape, FunctionRef<bool(Value&)> stillShows) {
  if (weight(input) > kLongestShort) Shortener(input, shape, stillShows).run();
}

}  // namespace saber::generation
