// Instantiates functions with the first arguments that compile.
//
// An error cannot be taken back: Clang generates no code after it, and keeps the broken declarations. So the
// attempts are first rehearsed in a forked copy of the compiler, which notes those that fail, crash or hang.
// The rehearsal is repeated without them until nothing fails, which usually takes two rounds. Only then does
// the compiler itself make the same attempts.
#pragma once

#include <clang/Sema/Sema.h>

#include <span>
#include <vector>

#include "instrument/index/templates/attempts.h"

namespace saber::instrument {

class Instantiator final : private clang::DiagnosticConsumer {
public:
  Instantiator(clang::Sema& sema, std::span<clang::FunctionDecl* const> patterns);

  // Instantiates nothing if no rehearsal succeeds.
  void run();

  // Must be called for each function that Clang instantiates during `run`.
  void noteInstantiated(const clang::FunctionDecl& function);

private:
  // A step is one attempt, or the instantiation of one constructor of the class that an attempt chose.
  struct Task {
    clang::FunctionDecl* pattern;
    std::vector<Attempt> attempts;
    std::size_t firstStep;
  };

  bool rehearse();
  void runTasks();
  void runTask(const Task& task);
  void addConstructors(const clang::CXXRecordDecl& owner, std::size_t firstStep);
  bool runStep(std::size_t step, llvm::function_ref<clang::FunctionDecl*()> declare);

  void HandleDiagnostic(clang::DiagnosticsEngine::Level level, const clang::Diagnostic& diagnostic) override;
  void failStep();
  bool usesBrokenFunction(const clang::Stmt* code) const;

  clang::Sema& sema_;
  std::vector<Task> tasks_;
  std::size_t stepCount_ = 0;
  std::span<bool> hasFailed_;  // for each step, in memory that the rehearsals share
  unsigned round_ = 0;
  bool isRehearsal_ = false;
  bool stepFails_ = false;
  // Clang reports a function's error only once, so later steps that use the function would seem to succeed.
  llvm::DenseSet<const clang::Decl*> broken_;
};

}  // namespace saber::instrument
