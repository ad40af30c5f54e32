#include "profiler/assumed/default_values.h"

#include <algorithm>
#include <array>

#include "generation/generator.h"
#include "generation/numbers.h"

namespace saber::profiler::assumed {
namespace {

using Kind = CellType::Kind;

// A quarter of the seeds give each of the first two. A sparse state lets deep calls return early, and a dense
// one gets past checks for null and for emptiness.
enum class Density : std::uint8_t { Sparse, Dense, Mixed };

Density densityOf(Hash seed) {
  return static_cast<Density>(std::min<Hash>(mix(seed, 1) % 4, 2));
}

constexpr std::array<std::string_view, 12> kTexts = {"",  "a",   "b",   "ab",    "abc",    "0",
                                                     "1", "-12", "a b", "a=1,b", "/a/b.c", "Ab 1.5\n"};

std::uint64_t smallNumber(Random& random, Density density) {
  const std::size_t zeros = density == Density::Sparse ? 13 : density == Density::Dense ? 2 : 6;
  if (random.below(16) < zeros) return 0;
  if (random.oneIn(12)) return random.below(256);
  return random.oneIn(3) ? 1 : random.between(2, 8);
}

std::uint64_t integerFor(const Cell& cell, Random& random, Density density) {
  if (cell.node && !cell.node->bitFields.empty()) {
    std::uint64_t bits = 0;
    for (const auto [shift, width] : cell.node->bitFields)
      bits |= (smallNumber(random, density) & ~std::uint64_t{0} >> (64 - width)) << shift;
    return bits;
  }
  const Access& access = cell.access;
  const std::uint64_t number = smallNumber(random, density);
  // The constant is of no use if the access takes in more than this cell.
  if (access.size() == cell.size && access.use == ValueUse::ComparedNumber && random.below(8) < 3)
    return access.constant;
  if (access.size() == cell.size && access.use == ValueUse::MaskedNumber && number != 0 && random.oneIn(2))
    return number << access.constant;
  // A function that fails usually returns -1.
  return cell.block->kind == Block::Kind::Answers && random.oneIn(8) ? -1 : number;
}

// In sixteenths. It grows with the depth, so that lists and trees end.
std::size_t chanceOfNull(const Cell& cell, const TypeNode* pointee, Density density) {
  const Access& access = cell.access;
  const bool isReference = cell.node && cell.node->type->kind == TypeKind::Reference;
  if (access.use == ValueUse::FollowedPointer || isReference) return 0;
  const std::size_t depth = cell.block->depth;
  if (access.use == ValueUse::TestedPointer || access.isWrite)
    return std::min<std::size_t>((density == Density::Sparse  ? 12
                                  : density == Density::Dense ? 2
                                                              : 6) +
                                     depth,
                                 14);
  const bool isLink = pointee && pointee->linksToItself;
  return std::min<std::size_t>(
      (isLink ? 2 : 0) + (density == Density::Sparse ? 2 : 0) + (depth > 2 ? depth - 2 : 0), 12);
}

void makePointer(Hash seed, Cell& cell, const TypeNode* pointee, Random& random) {
  constexpr std::size_t kItemsApart = 6;
  if (random.below(16) < chanceOfNull(cell, pointee, densityOf(seed)))
    return cell.made.set(ValueKind::Nothing);
  // A block is named after the place of the pointer to it, so that it keeps its cells when the seed changes.
  AssumedAddress address{static_cast<std::uint32_t>(mix(0, cell.key()) % generation::kFirstSymbolBlock)};
  // With some seeds all pointers to a type point into one array, as those of a stack or a range do.
  if (pointee && pointee->size > 0 && pointee->size <= generation::kLargestStep && !pointee->linksToItself &&
      cell.access.use != ValueUse::TestedPointer && mix(seed, pointee->structure + pointee->size) % 3 == 0) {
    address = {static_cast<std::uint32_t>(pointee->size + 1),
               static_cast<std::int32_t>(random.below(kItemsApart) * pointee->size)};
  }
  cell.made.set(ValueKind::Assumed, address.bits());
}

void setText(Value& value, std::string_view text) {
  value.setItems(ValueKind::List, text.size());
  for (std::size_t i = 0; i < text.size(); ++i)
    value.items[i].setInteger(static_cast<unsigned char>(text[i]));
}

void makeContainer(Cell& cell, const Shape& shape, Random& random, Density density) {
  constexpr unsigned kDeepestWithItems = 4;
  const bool isEmpty = cell.access.isWrite || cell.block->depth > kDeepestWithItems ||
                       random.below(8) < (density == Density::Sparse  ? 6
                                          : density == Density::Dense ? 1
                                                                      : 3);
  if (isEmpty) {
    cell.made = simplestValue(shape);
  } else {
    generation::Generator(random.next(), {}).make(cell.made, shape, generation::InputStyle::Plain, 2);
  }
}

}  // namespace

bool defaultsToPointer(Hash seed, std::uint64_t key) {
  return mix(~seed, key) % 2 == 0;
}

void makeDefault(Hash seed, Cell& cell, const Shape& shape, const TypeNode* pointee) {
  Random random(mix(seed, cell.key()));
  const Density density = densityOf(seed);
  switch (cell.type.kind()) {
    case Kind::Unsigned:
    case Kind::Signed:
    case Kind::Real:
      return generation::setCast(cell.made, *shape.as<NumberShape>(),
                                 static_cast<std::int64_t>(integerFor(cell, random, density)));
    case Kind::Pointer:
      return makePointer(seed, cell, pointee, random);
    case Kind::Text:
    case Kind::String:
      return setText(cell.made, random.pick(kTexts));
    case Kind::Stream:
      if (random.below(16) < chanceOfNull(cell, nullptr, density)) return cell.made.set(ValueKind::Nothing);
      return setText(cell.made, random.pick(kTexts));
    case Kind::Bytes:
      // What is about to be overwritten is not zero, so that clearing it shows.
      return cell.made.setNatural(cell.access.isWrite ? 1 + random.below(255)
                                  : random.oneIn(2)   ? 0
                                                      : random.below(256));
    case Kind::Container:
      return makeContainer(cell, shape, random, density);
    case Kind::Mark:
      return cell.made.set(ValueKind::Unknown);
  }
}

void fillBytes(std::uint64_t value, std::span<std::byte> bytes) {
  constexpr std::size_t kPeriod = 7;  // so that a shift by a power of two shows
  for (std::size_t i = 0; i < bytes.size(); ++i)
    bytes[i] = static_cast<std::byte>(value == 0 ? 0 : 1 + (value + i % kPeriod) % 127);
}

std::string_view defaultInputText(Hash seed) {
  constexpr std::string_view kLines = "12 ab\nx=1,y=-2.5\n# c\n\ny\n0 7\n";
  return kLines.substr(seed % (kLines.size() + 1));
}

}  // namespace saber::profiler::assumed
