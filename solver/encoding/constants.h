// Encodes the constants that one of the two compared functions uses, and the contents of its constant
// globals.
#pragma once

#include <llvm/IR/Constants.h>

#include "solver/code/modules.h"
#include "solver/encoding/addresses.h"
#include "solver/encoding/memory.h"

namespace saber::solver {

// Cheap to copy.
class Constants {
public:
  Constants(Terms& terms, Addresses& addresses, Modules& modules, Side side)
      : terms_(terms), addresses_(addresses), modules_(modules), side_(side) {}

  Term encode(const llvm::Constant& constant) const;

  // The memory for a read within this global, which must be constant and resolved. What is too large or too
  // irregular to encode comes from `otherwise`.
  Memory contentsOf(const llvm::GlobalVariable& table, const Memory& otherwise) const;

private:
  Term itemAt(const llvm::GlobalVariable& table, std::uint64_t offset, unsigned bytes) const;
  Term lookUp(const llvm::GlobalVariable& table, Term offset, unsigned bytes) const;

  Terms& terms_;
  Addresses& addresses_;
  Modules& modules_;
  Side side_;
};

}  // namespace saber::solver
