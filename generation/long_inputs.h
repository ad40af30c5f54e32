// Makes inputs that are far longer or deeper than the generator's. They find counters that wrap, fixed
// buffers and stacks that fill up, and mistakes between one chunk of data and the next.
#pragma once

#include <array>
#include <string>
#include <vector>

#include "generation/generator.h"

namespace saber::generation {

// What a long list is made of.
enum class Filling : std::uint8_t {
  Varied,    // random items
  Largest,   // one large item, such as the byte 0xff
  Run,       // one ordinary item
  Padded,    // the old list, with one of its items repeated
  Repeated,  // the old list or one of the code's strings, again and again
  Rising,    // 1, 2, 3, ...
  Nested,    // opening brackets, and as many closing ones
};
inline constexpr std::array kFillings = {Filling::Varied,   Filling::Largest, Filling::Run,   Filling::Padded,
                                         Filling::Repeated, Filling::Rising,  Filling::Nested};

// The greatest depth of a tree, and the most method calls that set up one object.
inline constexpr std::size_t kDeepest = 600;

struct Growth {
  std::size_t length = 0;
  Filling filling = Filling::Varied;
  bool isOfOnePart = false;  // one part grows, chosen at random; otherwise all the outermost parts do
  char character = 0;        // if set, the item of a Run in a text
};

// Returns the lengths from `least` to `most` at which behaviour may change, in order: those around the powers
// of two and the code's constants.
std::vector<std::size_t> criticalLengths(const Constants& constants, std::size_t least, std::size_t most);

// The characters that the code probably looks for.
std::string charactersIn(const Constants& constants);

// Makes the input's lists, trees and sequences of method calls that long or deep. An integer may grow with
// them, since it may be the size of a buffer. Returns false if nothing can grow to that length.
bool lengthen(Value& input, const Shape& shape, Growth growth, Generator& generator);

}  // namespace saber::generation
