// The mutator of saber's fuzzer: it makes small random changes to an input value. The result still fits its
// Shape, the description of the values that the input's type can hold.
#pragma once

#include <span>

#include "generation/generator.h"

namespace saber::generation {

class Mutator {
public:
  explicit Mutator(Generator& generator) : generator_(generator), random_(generator.random()) {}

  // Makes one change, or occasionally a few. Parts of `relative` may be copied in. Pass the value as it was
  // before, so that its parts can come to equal or contain each other.
  void mutate(Value& value, const Shape& shape, const Value& relative);

private:
  void change(Value& value, const Shape& shape, unsigned depth);
  void changeNumber(Value& value, const NumberShape& shape, unsigned depth);
  void changeMember(Value& holder, const std::vector<Member>& members, unsigned depth);
  void changeList(Value& list, const SequenceShape& shape, unsigned depth);
  void rearrange(Value& list);
  void spliceInto(Value& list, const SequenceShape& shape, std::span<const Value> items);
  void changeObject(Value& value, const ObjectShape& shape, unsigned depth);
  void changeAssumed(Value& value, const ObjectShape& shape, unsigned depth);
  void changeMemory(Value& memory, const MemoryShape& shape);
  // Walks down `relative_` at random, and returns the first part for which `wanted` holds, or null.
  const Value* borrow(bool (*wanted)(const Value&));

  Generator& generator_;
  Random& random_;
  const Value* relative_ = nullptr;
  Value scratch_;
  Value fitted_;
};

}  // namespace saber::generation
