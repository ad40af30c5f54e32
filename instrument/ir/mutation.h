// The places at which `saber-ir mutate` can put a bug into a module. All the mutants are compiled into one
// module. Each place calls `int __saber_mutant(uint64_t site, char* seen)`, and has its bug if that returns
// nonzero. `seen` is a byte that belongs to the site and starts as zero.
#pragma once

#include <cstdint>
#include <string>

#include "core/serialize.h"

namespace saber::ir {

enum class MutationKind : std::uint8_t {
  None,  // the entry of a function, which only shows that it ran
  NegatedComparison,
  MovedBoundary,  // `<` and `<=` are exchanged, and so are `>` and `>=`
  OtherOperator,
  OtherNumber,  // one is added to a number that is stored or returned, or to a character that is passed
  OtherText,
};

// Sites are numbered consecutively, in the order of their list.
struct MutationSite {
  std::string function;  // its symbol
  std::uint32_t line = 0;
  MutationKind kind = MutationKind::None;
  SABER_SERIALIZE(function, line, kind)
};

}  // namespace saber::ir
