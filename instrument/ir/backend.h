// A small wrapper around LLVM's optimisation passes and its x86-64 code generator, for saber-ir. It keeps
// their headers, which are very slow to compile, out of all other files.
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
  // Runs SROA, which moves locals into registers, without changing the control-flow graph.
  void promoteLocals(llvm::Function& function);
  // Runs a pass pipeline, written as for `opt -passes`.
  void run(llvm::Module& module, std::string_view pipeline);
  void run(llvm::Function& function, std::string_view pipeline);
  // Returns an ELF object. Errors go to the context's diagnostic handler.
  std::string emit(llvm::Module& module);

private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace saber::ir
