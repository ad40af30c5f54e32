// Chooses the value of a cell that the input does not list. It depends only on the input's seed, the place,
// and what the code does with the value, so a call can be repeated and two functions that are alike get the
// same.
#pragma once

#include "profiler/assumed/cells.h"

namespace saber::profiler::assumed {

// Whether eight bytes of unknown type, which are only copied, are to be a pointer.
bool defaultsToPointer(Hash seed, std::uint64_t key);

// `pointee` is the type that a pointer points to, if it is known.
void makeDefault(Hash seed, Cell& cell, const Shape& shape, const TypeNode* pointee);

// Writes the contents of a Bytes cell.
void fillBytes(std::uint64_t value, std::span<std::byte> bytes);

// A text of a few lines, which lives as long as the process.
std::string_view defaultInputText(Hash seed);

}  // namespace saber::profiler::assumed
