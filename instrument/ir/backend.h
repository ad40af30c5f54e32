// LLVM's own passes and its code generator, whose headers are too heavy to include anywhere else.
#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "instrument/ir/service.h"

namespace llvm {
class Function;
class Module;
}  // namespace llvm

namespace saber::ir {

class Backend {
public:
  explicit Backend(Tier tier);
  ~Backend();

  Tier tier() const;
  // SROA, leaving the blocks as they are.
  void promoteLocals(llvm::Function& function);
  // A pipeline as `opt -passes` takes it.
  void run(llvm::Module& module, std::string_view pipeline);
  // An ELF object. Errors go to the context's diagnostic handler.
  std::string emit(llvm::Module& module);

private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace saber::ir
