// Encodes the instructions that only compute a value. A struct or a vector is one term, laid out as in
// memory. Where LLVM's result would be poison, these give some value; a check before them has then already
// failed.
#pragma once

#include <llvm/IR/DataLayout.h>
#include <llvm/IR/InstrTypes.h>

#include "solver/terms/term.h"

namespace saber::solver {

// All of these throw Refusal for what they do not know.
unsigned bitsOf(llvm::Type* type, const llvm::DataLayout& layout);
// The lowest bit of an item of a struct, an array or a vector.
unsigned firstBitOf(llvm::Type* aggregate, unsigned index, const llvm::DataLayout& layout);

// `operation` is an instruction other than a call, or a constant expression.
Term encodeOperation(const llvm::User& operation, llvm::ArrayRef<Term> operands,
                     const llvm::DataLayout& layout);

Term encodePureCall(Terms& terms, const llvm::CallBase& call, llvm::ArrayRef<Term> arguments);

}  // namespace saber::solver
