#include "instrument/index/templates/instantiator.h"

#include <llvm/Support/Errno.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>

#include "instrument/index/templates/substitution.h"

namespace saber::instrument {
namespace {

constexpr std::size_t kMostConstructors = 8;
// From this round on, a function whose attempt fails gets no other, so that the rounds come to an end.
constexpr unsigned kLastPatientRound = 4;
constexpr unsigned kMostRounds = 24;
// In processor time. Only a runaway recursion of templates comes near it.
constexpr itimerval kStepLimit{.it_value = {.tv_sec = 10}};

// Clang's own handlers would print a report and delete the output files.
void dieQuietlyOnSignals() {
  prctl(PR_SET_DUMPABLE, 0);
  for (const int signal : {SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGTRAP, SIGABRT, SIGPROF})
    std::signal(signal, SIG_DFL);
}

const clang::Decl* declarationUsedBy(const clang::Stmt& code) {
  if (const auto* name = dyn_cast<clang::DeclRefExpr>(&code)) return name->getDecl();
  if (const auto* member = dyn_cast<clang::MemberExpr>(&code)) return member->getMemberDecl();
  const auto* construction = dyn_cast<clang::CXXConstructExpr>(&code);
  return construction != nullptr ? construction->getConstructor() : nullptr;
}

}  // namespace

Instantiator::Instantiator(clang::Sema& sema, std::span<clang::FunctionDecl* const> patterns) : sema_(sema) {
  // The parser has left the file's scope, but declaring a builtin function on its first use needs it.
  sema.TUScope = sema.getCurScope();
  const AttemptPlanner planner(sema);
  for (clang::FunctionDecl* pattern : patterns) {
    tasks_.push_back({pattern, planner.attemptsFor(*pattern), stepCount_});
    stepCount_ += tasks_.back().attempts.size() + kMostConstructors;
  }
}

void Instantiator::run() {
  void* shared = mmap(nullptr, stepCount_, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  if (shared == MAP_FAILED) return;
  hasFailed_ = {static_cast<bool*>(shared), stepCount_};
  while (round_ < kMostRounds && !rehearse()) ++round_;
  if (round_ < kMostRounds) runTasks();
  munmap(shared, stepCount_);
}

// Returns whether no step failed.
bool Instantiator::rehearse() {
  const auto failedBefore = std::ranges::count(hasFailed_, true);
  const pid_t child = fork();
  if (child == 0) {
    isRehearsal_ = true;
    dieQuietlyOnSignals();
    sema_.getDiagnostics().setErrorLimit(0);
    sema_.getDiagnostics().setClient(this, false);
    runTasks();
    _exit(0);
  }
  int status = 1;
  if (child > 0) llvm::sys::RetryAfterSignal(-1, waitpid, child, &status, 0);
  return status == 0 && std::ranges::count(hasFailed_, true) == failedBefore;
}

void Instantiator::runTasks() {
  for (const Task& task : tasks_) runTask(task);
}

void Instantiator::runTask(const Task& task) {
  const std::span<bool> failures = hasFailed_.subspan(task.firstStep, task.attempts.size());
  for (std::size_t i = 0; i < failures.size(); ++i) {
    if (failures[i]) continue;
    clang::FunctionDecl* function = nullptr;
    const auto declare = [&] { return function = substitute(sema_, *task.pattern, task.attempts[i]); };
    if (runStep(task.firstStep + i, declare)) {
      const auto* method = dyn_cast<clang::CXXMethodDecl>(function);
      if (method != nullptr && method->isInstance())
        addConstructors(*method->getParent(), task.firstStep + failures.size());
      return;
    }
    if (round_ >= kLastPatientRound) std::ranges::fill(failures, true);
  }
}

// A method can be called only if its object can be made.
void Instantiator::addConstructors(const clang::CXXRecordDecl& owner, std::size_t firstStep) {
  std::vector<clang::CXXConstructorDecl*> constructors;
  for (clang::CXXConstructorDecl* constructor : owner.ctors()) {
    if (!constructor->isImplicit() && !constructor->isDeleted() && !constructor->isCopyOrMoveConstructor() &&
        !constructor->isIneligibleOrNotSelected() && constructor->isImplicitlyInstantiable()) {
      constructors.push_back(constructor);
    }
  }
  for (std::size_t i = 0; i < std::min(constructors.size(), kMostConstructors); ++i) {
    if (!hasFailed_[firstStep + i]) runStep(firstStep + i, [&] { return constructors[i]; });
  }
}

bool Instantiator::runStep(std::size_t step, llvm::function_ref<clang::FunctionDecl*()> declare) {
  hasFailed_[step] = true;  // in case the process does not survive it
  stepFails_ = false;
  if (isRehearsal_) setitimer(ITIMER_PROF, &kStepLimit, nullptr);
  clang::FunctionDecl* function = declare();
  if (function != nullptr && !stepFails_) {
    sema_.MarkFunctionReferenced(function->getLocation(), function);
    sema_.InstantiateFunctionDefinition(function->getLocation(), function, /*Recursive=*/true);
  }
  do {
    sema_.PerformPendingInstantiations();
  } while (sema_.DefineUsedVTables());
  hasFailed_[step] = stepFails_ || function == nullptr || !function->isDefined() ||
                     function->isInvalidDecl() || broken_.contains(function);
  return !hasFailed_[step];
}

void Instantiator::HandleDiagnostic(clang::DiagnosticsEngine::Level level,
                                    const clang::Diagnostic& /*diagnostic*/) {
  // Clang instantiates nothing more after a fatal error.
  if (level == clang::DiagnosticsEngine::Fatal) _exit(1);
  if (level == clang::DiagnosticsEngine::Error) failStep();
}

void Instantiator::noteInstantiated(const clang::FunctionDecl& function) {
  if (!broken_.empty() && usesBrokenFunction(function.getBody())) failStep();
}

// Clang's stack of instantiations holds the function with the error, and those that led to it.
void Instantiator::failStep() {
  stepFails_ = true;
  for (const clang::Sema::CodeSynthesisContext& frame : sema_.CodeSynthesisContexts) {
    if (isa_and_nonnull<clang::FunctionDecl>(frame.Entity)) broken_.insert(frame.Entity);
  }
}

bool Instantiator::usesBrokenFunction(const clang::Stmt* code) const {
  return code != nullptr &&
         (broken_.contains(declarationUsedBy(*code)) ||
          llvm::any_of(code->children(), [&](const clang::Stmt* part) { return usesBrokenFunction(part); }));
}

}  // namespace saber::instrument
