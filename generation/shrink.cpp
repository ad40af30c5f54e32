#include "generation/shrink.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "core/assign.h"
#include "generation/conform.h"
#include "generation/numbers.h"
#include "generation/parts.h"
#include "generation/shorten.h"

namespace saber::generation {
namespace {

constexpr std::size_t kMinTries = 40;
constexpr std::size_t kMaxTries = 3000;
constexpr std::size_t kMaxValuesTried = 600'000;  // each try copies and builds the whole input

// Unlike those of `partsOf`, these include optionals, null pointers and the characters of texts.
using Parts = std::vector<std::pair<Value*, const Shape*>>;
using Offer = FunctionRef<bool(Value)>;  // true if the replacement was taken

// A lower score is simpler: small before large, positive before negative, letters before other characters.
double complexity(const Value& number, const NumberShape& shape) {
  const double real = number.asReal();
  if (!std::isfinite(real)) return 1e300;
  if (shape.kind == NumberKind::Character)
    return real >= 'a' && real <= 'z' ? real - 'a' : real > ' ' && real <= '~' ? real : 256 + real;
  return std::abs(real) * 2 + (real < 0 ? 1 : 0) +
         (real == std::trunc(real) ? 0 : 1000 + (real * 8 == std::trunc(real * 8) ? 0 : 1000));
}

bool shrinkNumber(const Value& number, const NumberShape& shape, Offer offer) {
  std::vector<Value> candidates;
  if (shape.kind == NumberKind::Character) {
    for (const char c : {'a', 'b', 'c', '0', '1', 'A', ' '}) candidates.push_back(Value::integer(c));
  } else {
    for (const std::int64_t small : {0, 1, -1, 2, 3}) candidates.push_back(Value::integer(small));
    if (number.isWhole()) {
      const __int128 whole = number.asWide();
      if (whole < 0) candidates.push_back(Value::natural(static_cast<std::uint64_t>(-whole)));
      // Move towards zero in steps that halve each time, which finds the edge of a range.
      for (__int128 step = whole / 2; step != 0; step /= 2) {
        const __int128 nearer = whole - step;
        candidates.push_back(nearer < 0 ? Value::integer(static_cast<std::int64_t>(nearer))
                                        : Value::natural(static_cast<std::uint64_t>(nearer)));
      }
    } else {
      const double real = number.asReal();
      for (const double plainer : {std::trunc(real), std::trunc(real / 2), 0.5, std::trunc(real * 8) / 8}) {
        candidates.push_back(Value::real(plainer));
      }
    }
  }
  return std::any_of(candidates.begin(), candidates.end(), [&](const Value& candidate) {
    Value fitted;
    return convertNumber(candidate, shape, fitted) && complexity(fitted, shape) < complexity(number, shape) &&
           offer(fitted);
  });
}

bool dropItems(const Value& holder, std::size_t keptAtFront, Offer offer) {
  const std::size_t size = holder.items.size();
  for (std::size_t count = size - std::min(size, keptAtFront); count > 0; count /= 2) {
    for (std::size_t first = keptAtFront; first + count <= size; first += count) {
      Value shorter = holder;
      shorter.items.erase(shorter.items.begin() + first, shorter.items.begin() + first + count);
      if (offer(std::move(shorter))) return true;
    }
  }
  return false;
}

// Tries to replace a long list by 0, 1, 2, … (or a text by "aaa…"), which is easiest to read.
bool renumber(const Value& list, const SequenceShape& shape, Offer offer) {
  const auto* number = shape.element->as<NumberShape>();
  if (!number || list.items.size() < 8) return false;
  Value counting = list;
  for (std::size_t i = 0; i < list.items.size(); ++i) {
    setCast(counting.items[i], *number,
            number->kind == NumberKind::Character ? 'a' : static_cast<std::int64_t>(i));
  }
  const auto complexityOf = [&](const Value& numbers) {
    return std::accumulate(numbers.items.begin(), numbers.items.end(), 0.0,
                           [&](double sum, const Value& item) { return sum + complexity(item, *number); });
  };
  return complexityOf(counting) < complexityOf(list) && offer(counting);
}

bool shrinkPart(const Value& part, const Shape& shape, Offer offer) {
  if (const auto* number = shape.as<NumberShape>()) return shrinkNumber(part, *number, offer);
  if (const auto* sequence = shape.as<SequenceShape>()) {
    return (!sequence->length && dropItems(part, 0, offer)) || renumber(part, *sequence, offer);
  }
  if (shape.as<ObjectShape>()) return dropItems(part, 1, offer);
  if (part.kind == ValueKind::Assumed) return offer({});
  const auto* maybe = shape.as<MaybeShape>();
  const auto* node = maybe && !part.isNothing() ? maybe->inner->as<RecordShape>() : nullptr;
  // Try replacing a tree by one of its subtrees. Other pointers are kept, since null is seldom the simpler
  // input.
  for (std::size_t i = 0; node && i < node->members.size(); ++i) {
    const auto* link = node->members[i].shape->as<MaybeShape>();
    if (link && link->inner == maybe->inner && offer(part.items[i])) return true;
  }
  return false;
}

// Lists the value and its parts, parents first. It leaves out a long list that is a few runs of equal items,
// which is as readable as it will get.
void addParts(Value& value, const Shape& shape, Parts& parts) {
  if (isFewLongRuns({&value, &shape})) return;
  parts.emplace_back(&value, &shape);
  const auto add = [&](Value& part, const Shape& partShape) { addParts(part, partShape, parts); };
  const auto* maybe = shape.as<MaybeShape>();
  if (!maybe) return forEachChild(value, shape, add);
  if (!value.isNothing()) add(value, *maybe->inner);
}

}  // namespace

void shrink(Value& input, const Shape& shape, FunctionRef<bool(Value&)> stillShows) {
  shorten(input, shape, stillShows);
  std::size_t triesLeft = std::clamp(kMaxValuesTried / weight(input), kMinTries, kMaxTries);
  Value working;
  Value candidate;
  Parts parts;
  // This must run after each change, which may move all the parts in memory.
  const auto findParts = [&] {
    assign(working, input);
    parts.clear();
    addParts(working, shape, parts);
  };
  const auto tryInPlaceOf = [&](Value& part, Value replacement) {
    if (triesLeft == 0) return false;
    --triesLeft;
    copyWithPartReplaced(candidate, working, shape, part, std::move(replacement));
    if (!stillShows(candidate) || candidate == input) return false;
    std::swap(input, candidate);
    return true;
  };
  findParts();
  for (bool changed = true; std::exchange(changed, false);) {
    for (std::size_t position = 0; position < parts.size() && triesLeft > 0;) {
      Value& part = *parts[position].first;
      if (shrinkPart(part, *parts[position].second,
                     [&](Value other) { return tryInPlaceOf(part, std::move(other)); })) {
        changed = true;
        findParts();
      } else {
        ++position;
      }
    }
  }
}

}  // namespace saber::generation
