#include "solver/queries/inputs.h"

#include <string>

#include "solver/refusal.h"
#include "solver/terms/reals.h"

namespace saber::solver {
namespace {

constexpr std::uint64_t kWidestParameter = 2048;

Term isValidValue(Term value, SourceType type) {
  if (categoryOf(type) == Category::Boolean) return lessUnsigned(value, constantLike(value, 2));
  return value->terms->truth(true);
}

Term convertNumber(Term value, SourceType type, unsigned width) {
  if (categoryOf(type) == Category::Real)
    return width == value->width ? value : value->terms->make(Op::RealResize, width, {value});
  return resize(value, width,
                categoryOf(type) == Category::Signed ? Signedness::Signed : Signedness::Unsigned);
}

// Whether a plain `char` is signed or not depends on what it is used for, so it converts to nothing else.
void requireConvertible(SourceType one, SourceType other) {
  const Category left = categoryOf(one);
  const Category right = categoryOf(other);
  const bool areIntegers =
      isInteger(left) && isInteger(right) && left != Category::Character && right != Category::Character;
  require(haveSameMeaning(one, other) || areIntegers || (left == Category::Real && right == Category::Real),
          Obstacle::Signature);
}

}  // namespace

bool isPointer(const Parameter& parameter) {
  return parameter.isHiddenPointer || categoryOf(parameter.type) == Category::Pointer;
}

Parameters freeParameters(Terms& terms, const Subject& subject, Pointers pointers) {
  Parameters made{{}, terms.truth(true)};
  for (const Parameter& parameter : subject.signature.parameters) {
    const std::size_t number = 2 * made.values.size() + static_cast<std::size_t>(subject.side);
    const std::uint64_t width = isPointer(parameter) ? 64 : widthOf(parameter.type);
    require(width > 0 && width <= kWidestParameter, Obstacle::Signature);
    made.values.push_back(isPointer(parameter) && pointers == Pointers::Separate
                              ? addressIn(terms, Zone::Buffer, number)
                              : terms.apply("parameter " + std::to_string(number), width));
    made.areValid = made.areValid & isValidValue(made.values.back(), parameter.type);
  }
  return made;
}

void joinParameters(const Signature& first, const Signature& second, const std::vector<ParameterPair>& pairs,
                    Parameters& ofFirst, Parameters& ofSecond) {
  for (const ParameterPair& pair : pairs) {
    const Parameter& one = first.parameters[pair.first];
    const Parameter& other = second.parameters[pair.second];
    require(one.isHiddenPointer == other.isHiddenPointer, Obstacle::Signature);
    requireConvertible(one.type, other.type);
    Term& left = ofFirst.values[pair.first];
    Term& right = ofSecond.values[pair.second];
    if (haveSameMeaning(one.type, other.type)) {
      right = left;
      continue;
    }
    if (left->width <= right->width) {
      right = convertNumber(left, one.type, right->width);
    } else {
      left = convertNumber(right, other.type, left->width);
    }
    const Term fits = sameNumber(left, one.type, right, other.type) & isValidValue(left, one.type) &
                      isValidValue(right, other.type);
    ofFirst.areValid = ofFirst.areValid & fits;
    ofSecond.areValid = ofSecond.areValid & fits;
  }
}

Term sameNumber(Term one, SourceType oneType, Term other, SourceType otherType) {
  requireConvertible(oneType, otherType);
  const bool isReal = categoryOf(oneType) == Category::Real;
  if (!isReal && haveSameMeaning(oneType, otherType)) return equal(one, other);
  const unsigned width = std::max(one->width, other->width) + (isReal ? 0 : 1);
  one = convertNumber(one, oneType, width);
  other = convertNumber(other, otherType, width);
  if (!isReal || one == other) return equal(one, other);
  return equal(one, other) | (isNan(one) & isNan(other));
}

}  // namespace saber::solver
