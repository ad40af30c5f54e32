// Changes values a little, keeping the rules of their shapes.
#pragma once

#include <span>

#include "profiler/generation/generator.h"

namespace saber::generation {

class Mutator {
public:
  explicit Mutator(Generator& generator) : generator_(generator), random_(generator.random()) {}

  // One change, or now and then a few. Parts of `relative` may be copied in; pass the value as it was, so
  // that its parts come to equal or contain each other.
  void mutate(Value& value, const Shape& shape, const Value& relative);

private:
  void change(Value& value, const Shape& shape, unsigned depth);
  void changeNumber(Value& value, const NumberShape& shape, unsigned depth);
  void changeMember(Value& holder, const std::vector<Member>& members, unsigned depth);
  void changeList(Value& list, const SequenceShape& shape, unsigned depth);
  void rearrange(Value& list);
  void spliceInto(Value& list, const SequenceShape& shape, std::span<const Value> items);
  void changeObject(Value& value, const ObjectShape& shape, unsigned depth);
  // A random part of the relative for which `wanted` holds, or null if the walk found none.
  const Value* borrow(bool (*wanted)(const Value&));

  Generator& generator_;
  Random& random_;
  const Value* relative_ = nullptr;
  Value scratch_;
  Value fitted_;
};

}  // namespace saber::generation
