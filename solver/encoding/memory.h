// Symbolic memory: the bytes at each address, after some writes. A read becomes a choice between the earlier
// writes that may overlap it, so formulas need no theory of arrays.
#pragma once

#include <functional>
#include <memory>
#include <string>

#include "core/function_ref.h"
#include "solver/terms/term.h"

namespace saber::solver {

// Returns `valueAt(address)`. If the address is a choice between a few others, the result is the same choice
// between their values, because Z3 is slow to find that out.
Term atEachChoice(Term address, FunctionRef<Term(Term)> valueAt);

// Immutable, and cheap to copy. Addresses have 64 bits, and values are little-endian.
class Memory {
public:
  using Reader = std::function<Term(Term address, unsigned bytes)>;

  Memory() = default;
  explicit Memory(Reader reader);
  // Arbitrary contents, which are the same for the same name and version.
  static Memory unknown(const std::string& name, Term version);
  static Memory filledWith(Term byte);
  static Memory either(Term condition, const Memory& ifTrue, const Memory& ifFalse);

  Term read(Term address, unsigned bytes) const;
  // The value's width must be a number of whole bytes.
  Memory write(Term address, Term value) const;
  Memory copy(Term address, const Memory& source, Term from, Term size) const;

  bool operator==(const Memory&) const = default;

private:
  struct Contents;
  std::shared_ptr<Contents> contents_;
};

}  // namespace saber::solver
