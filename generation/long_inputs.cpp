#include "generation/long_inputs.h"

#include <algorithm>
#include <set>
#include <string_view>

#include "generation/conform.h"
#include "generation/numbers.h"
#include "generation/parts.h"

namespace saber::generation {
namespace {

// At this depth the generator makes every list empty and every pointer null (`kMaxDepth` in generator.cpp).
constexpr unsigned kLeafDepth = 7;

// The members through which a record holds records of its own type: pointers, and lists of children.
std::vector<std::size_t> linksOf(const Shape& shape) {
  std::vector<std::size_t> links;
  const auto* record = shape.as<RecordShape>();
  for (std::size_t i = 0; record && i < record->members.size(); ++i) {
    const Shape& member = *record->members[i].shape;
    const auto* children = member.as<SequenceShape>();
    if (&withoutMaybe(children ? *children->element : member) == &shape) links.push_back(i);
  }
  return links;
}

bool canGrow(const Part& part) {
  if (const auto* sequence = part.shape->as<SequenceShape>()) return !sequence->length;
  if (const auto* object = part.shape->as<ObjectShape>())
    return part.value->kind == ValueKind::Calls && !object->steps.empty();
  return !linksOf(*part.shape).empty();
}

class Grower {
public:
  Grower(Growth growth, Generator& generator)
      : length_(growth.length),
        filling_(growth.filling),
        character_(growth.character),
        generator_(generator),
        random_(generator.random()) {}

  bool grow(const Part& part) {
    if (const auto* sequence = part.shape->as<SequenceShape>()) return growList(*part.value, *sequence);
    if (length_ > kDeepest) return false;
    const auto* object = part.shape->as<ObjectShape>();
    object ? addCalls(*part.value, *object) : deepen(*part.value, *part.shape);
    return true;
  }

private:
  // Numbers are small and whole, so that sums neither overflow nor depend on the order of their terms.
  Value anyItem(const Shape& shape) {
    constexpr std::string_view kCharacters =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789  ";
    Value item;
    if (const auto* number = shape.as<NumberShape>()) {
      setCast(item, *number,
              number->kind == NumberKind::Character ? random_.pick(kCharacters) : random_.between(1, 100));
    } else {
      generator_.make(item, shape, InputStyle::Plain, 2);
    }
    return item;
  }

  // Half of the time it is a character that the code looks for.
  Value anyCharacter(const Shape& shape) {
    const std::string characters = charactersIn(generator_.constants());
    const auto* number = shape.as<NumberShape>();
    const bool fits = number && number->kind == NumberKind::Character && !characters.empty();
    return fits && random_.oneIn(2) ? Value::integer(random_.pick(characters)) : anyItem(shape);
  }

  Value largestItem(const Shape& shape) {
    const auto* number = shape.as<NumberShape>();
    if (!number) return anyItem(shape);
    const bool isSafe = number->kind != NumberKind::Real && (!number->isSigned || number->bits <= 16);
    Value item;
    setCast(item, *number, isSafe ? static_cast<std::int64_t>(rangeOf(*number).high) : 255);
    return item;
  }

  // Prefers brackets that the code mentions.
  std::string_view anyBrackets() {
    constexpr std::array<std::string_view, 4> kBrackets = {"()", "[]", "{}", "<>"};
    std::vector<std::string_view> mentioned;
    for (const std::string_view pair : kBrackets) {
      if (std::ranges::count(generator_.constants().integers, pair[0]) > 0) mentioned.push_back(pair);
    }
    return mentioned.empty() ? random_.pick(kBrackets) : random_.pick(mentioned);
  }

  void repeat(std::vector<Value>& items, const SequenceShape& shape, bool isOfCharacters) {
    const auto& strings = generator_.constants().strings;
    if (isOfCharacters && !strings.empty() && random_.oneIn(2))
      items = Value::text(random_.pick(strings)).items;
    if (items.empty() || (isOfCharacters && random_.oneIn(3)))
      items = {anyItem(*shape.element), anyCharacter(*shape.element)};
    const std::size_t period = items.size();
    items.resize(length_);
    for (std::size_t i = period; i < length_; ++i) items[i] = items[i - period];
  }

  bool growList(Value& list, const SequenceShape& shape) {
    const Shape& element = *shape.element;
    const auto* number = element.as<NumberShape>();
    // Over more items, the rounding errors of a `float` add up to more than the tolerance.
    if (number && number->kind == NumberKind::Real && number->bits == 32 && length_ > kDeepest) return false;
    const bool isOfCharacters = number && number->kind == NumberKind::Character;
    auto& items = list.items;
    if (number && (filling_ == Filling::Rising || shape.unique)) {
      items.resize(length_);
      for (std::size_t i = 0; i < length_; ++i) {
        const auto position = static_cast<std::int64_t>(i);
        setCast(items[i], *number, isOfCharacters ? position % 255 + 1 : position + 1);
      }
    } else if (filling_ == Filling::Largest) {
      items.assign(length_, largestItem(element));
    } else if (isOfCharacters && character_ != 0) {
      items.assign(length_, Value::integer(character_));
    } else if (filling_ == Filling::Run) {
      const Value item = items.empty() || random_.oneIn(2) ? anyCharacter(element) : random_.pick(items);
      items.assign(length_, item);
    } else if (filling_ == Filling::Padded && !items.empty() && items.size() < length_) {
      const auto at = items.begin() + random_.below(items.size());
      items.insert(at, length_ - items.size(), Value(*at));
    } else if (filling_ == Filling::Repeated) {
      repeat(items, shape, isOfCharacters);
    } else if (filling_ == Filling::Nested && isOfCharacters) {
      const std::string_view brackets = anyBrackets();
      if (random_.oneIn(2)) items.clear();
      items.insert(items.begin(), length_, Value::integer(brackets[0]));
      items.insert(items.end(), length_, Value::integer(brackets[1]));
    } else {
      items.resize(length_);
      for (std::size_t i = 0; i < length_; ++i) {
        items[i] = anyItem(element);
        if (shape.keyed) setKey(items[i], element, i);
      }
    }
    return true;
  }

  // Gives each entry of a map its own key.
  static void setKey(Value& entry, const Shape& shape, std::size_t position) {
    const Shape& key = *shape.as<RecordShape>()->members[0].shape;
    if (const auto* number = key.as<NumberShape>())
      setCast(entry.items[0], *number, static_cast<std::int64_t>(position));
    if (isText(key)) entry.items[0] = Value::text(std::to_string(position));
  }

  void addCalls(Value& object, const ObjectShape& shape) {
    const Operation& method = random_.pick(shape.steps);
    Value call;
    for (std::size_t i = 0; i < length_; ++i) {
      if (i == 0 || filling_ == Filling::Varied) generator_.makeCall(call, method, InputStyle::Plain, 1);
      object.items.push_back(call);
    }
  }

  // Makes a spine along one link, or a zigzag. The other links are all empty, or all hold leaves.
  void deepen(Value& tree, const Shape& shape) {
    const std::vector<std::size_t> links = linksOf(shape);
    const auto& members = shape.as<RecordShape>()->members;
    const auto attach = [&](Value& node, std::size_t link, Value child) {
      const auto* children = members[link].shape->as<SequenceShape>();
      if (!children) return void(node.items[link] = std::move(child));
      node.items[link].items.push_back(std::move(child));
      if (children->length) std::ranges::rotate(node.items[link].items, node.items[link].items.end() - 1);
    };
    const auto leaf = [&] {
      Value node = simplestValue(shape);
      if (filling_ != Filling::Run) generator_.make(node, shape, InputStyle::Plain, kLeafDepth);
      return node;
    };
    const std::size_t spine = random_.pick(links);
    const bool zigzags = random_.oneIn(4);
    const bool hasLeaves = random_.oneIn(2);
    tree = leaf();
    for (std::size_t depth = 1; depth < length_; ++depth) {
      Value parent = leaf();
      const std::size_t down = zigzags ? links[depth % links.size()] : spine;
      for (const std::size_t link : links) {
        if (hasLeaves && (link != down || members[link].shape->as<SequenceShape>()))
          attach(parent, link, leaf());
      }
      attach(parent, down, std::move(tree));
      tree = std::move(parent);
    }
  }

  std::size_t length_;
  Filling filling_;
  char character_;
  Generator& generator_;
  Random& random_;
};

void raiseAnInteger(Value& input, const Shape& shape, std::size_t length, Random& random) {
  std::vector<Part> integers = outermostParts(
      input, shape, [](const Part& part) { return canGrow(part) || part.shape->as<NumberShape>(); });
  std::erase_if(integers, [](const Part& part) {
    const auto* number = part.shape->as<NumberShape>();
    return !number || number->kind != NumberKind::Integer;
  });
  if (integers.empty()) return;
  const Part& part = random.pick(integers);
  const auto size = static_cast<std::int64_t>(length);
  setCast(*part.value, *part.shape->as<NumberShape>(),
          size + (random.oneIn(2) ? size : random.between(-1, 1)));
}

}  // namespace

std::vector<std::size_t> criticalLengths(const Constants& constants, std::size_t least, std::size_t most) {
  std::set<std::size_t> lengths = {most};
  const auto addAround = [&](std::size_t size) {
    for (const std::size_t length : {size - 1, size, size + 1, 2 * size + 1}) {
      if (size <= most && least <= length && length <= most) lengths.insert(length);
    }
  };
  for (std::size_t power = 1; power <= most; power *= 2) addAround(power);
  for (const std::int64_t constant : constants.integers) addAround(static_cast<std::size_t>(constant));
  return {lengths.begin(), lengths.end()};
}

std::string charactersIn(const Constants& constants) {
  std::string characters;
  for (const std::int64_t constant : constants.integers) {
    const auto character = static_cast<char>(constant);
    if (constant >= '\t' && constant <= '~' && characters.find(character) == std::string::npos)
      characters += character;
  }
  return characters;
}

bool lengthen(Value& input, const Shape& shape, Growth growth, Generator& generator) {
  Random& random = generator.random();
  std::vector<Part> parts =
      growth.isOfOnePart ? partsOf(input, shape) : outermostParts(input, shape, canGrow);
  std::erase_if(parts, [](const Part& part) { return !canGrow(part); });
  if (parts.empty()) return false;
  // Outer parts come first, and are chosen more often.
  if (growth.isOfOnePart)
    parts = {parts[random.below(random.oneIn(2) ? parts.size() : (parts.size() + 2) / 3)]};
  Grower grower(growth, generator);
  bool grew = false;
  for (const Part& part : parts) grew |= grower.grow(part);
  if (!grew) return false;
  if (random.oneIn(2)) raiseAnInteger(input, shape, growth.length, random);
  repair(input, shape);
  return true;
}

}  // namespace saber::generation
