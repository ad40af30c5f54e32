#include "solver/queries/branches.h"

#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>

#include <stdexcept>

#include "instrument/ir/source/decisions.h"
#include "solver/code/markers.h"
#include "solver/queries/budgets.h"
#include "solver/queries/models.h"
#include "solver/refusal.h"

namespace saber::solver {
namespace {

llvm::Value* isWayTaken(const ir::Decision& decision, std::size_t way) {
  llvm::IRBuilder<> builder(decision.at);
  auto* choice = dyn_cast<llvm::SwitchInst>(decision.at);
  if (!choice) return way == 0 ? decision.condition : builder.CreateNot(decision.condition);
  if (way > 0)
    return builder.CreateICmpEQ(decision.condition, (choice->case_begin() + (way - 1))->getCaseValue());
  llvm::Value* isDefault = builder.getTrue();
  for (const auto& other : choice->cases())
    isDefault = builder.CreateAnd(builder.CreateICmpNE(decision.condition, other.getCaseValue()), isDefault);
  return isDefault;
}

void markBranches(llvm::Function& function, const std::vector<std::uint32_t>& wanted) {
  std::uint32_t count = 0;
  for (const ir::Decision& decision : ir::controlFlowOf(function).decisions) {
    for (std::size_t way = 0; way < decision.ways.size(); ++way, ++count) {
      if (!llvm::is_contained(wanted, count)) continue;
      llvm::Value* number = llvm::ConstantInt::get(llvm::Type::getInt32Ty(function.getContext()), count);
      insertMarker(Marker::Branch, {number, isWayTaken(decision, way)}, *decision.at);
    }
  }
  if (llvm::any_of(wanted, [&](std::uint32_t branch) { return branch >= count; }))
    throw std::runtime_error(function.getName().str() + " has only " + std::to_string(count) + " branches");
}

// Whether the passes have left a marker that may report the branch.
bool isStillMarked(const llvm::Function& form, std::uint32_t branch) {
  return llvm::any_of(llvm::instructions(form), [&](const llvm::Instruction& instruction) {
    if (markerOf(instruction) != Marker::Branch) return false;
    const auto* number = dyn_cast<llvm::ConstantInt>(instruction.getOperand(0));
    const auto* isTaken = dyn_cast<llvm::ConstantInt>(instruction.getOperand(1));
    return (!number || number->equalsInt(branch)) && (!isTaken || isTaken->isOne());
  });
}

class BranchSearch {
public:
  BranchSearch(const Subject& subject, const Budget& budget)
      : subject_(subject), budget_(budget), stepsLeft_(budget.allBranches), terms_(budget.terms) {}

  BranchAnswer answerFor(std::uint32_t branch) {
    const std::uint64_t steps = std::min(budget_.oneBranch, stepsLeft_);
    solver_.allowSteps(steps);
    BranchAnswer found;
    try {
      found = decide(branch);
    } catch (const Refusal& refusal) {
      found.obstacle = refusal.obstacle;
    }
    stepsLeft_ -= steps - solver_.stepsLeft();
    return found;
  }

private:
  struct Encoding {
    Parameters parameters;
    Run run;
    Obstacle refusal = Obstacle::None;
  };

  BranchAnswer decide(std::uint32_t branch) {
    if (!isStillMarked(subject_.forms.simplified(subject_.function), branch)) return {Reachability::Dead};
    require(solver_.canCheck(), Obstacle::SolverLimit);
    const Term inAnyIteration = takes(encoding(Pointers::Arbitrary, std::nullopt), branch);
    if (solver_.check(inAnyIteration, Precision::Abstract) == Satisfiable::No) return {Reachability::Dead};
    for (const unsigned bound : budget_.bounds) {
      const Encoding& separate = encoding(Pointers::Separate, bound);
      const Term formula = takes(separate, branch);
      const Satisfiable answer = solver_.check(formula, Precision::Exact);
      require(answer != Satisfiable::Unknown, Obstacle::SolverLimit);
      if (answer == Satisfiable::Yes) {
        return {Reachability::Reachable, readModels(solver_, formula, subject_.signature, separate.parameters,
                                                    separate.run.accesses, addresses_)};
      }
      if (bound == budget_.bounds.front() && solver_.isImpossible(inAnyIteration))
        return {Reachability::Dead};
      if (!solver_.isImpossible(separate.parameters.areValid & separate.run.exceedsBound)) continue;
      const Encoding& arbitrary = encoding(Pointers::Arbitrary, bound);
      require(solver_.isImpossible(takes(arbitrary, branch) |
                                   (arbitrary.parameters.areValid & arbitrary.run.exceedsBound)),
              Obstacle::NoModel);
      return {Reachability::Dead};
    }
    return {.obstacle = Obstacle::LoopBound};
  }

  // All branches share each encoding.
  const Encoding& encoding(Pointers pointers, std::optional<unsigned> bound) {
    const auto [entry, isNew] = encodings_.try_emplace({pointers, bound});
    terms_.renewAllowance();
    if (isNew) entry->second = encode({pointers, bound});
    require(entry->second.refusal == Obstacle::None, entry->second.refusal);
    return entry->second;
  }

  // If the callees cannot be encoded, they stay opaque.
  Encoding encode(const Plan& plan) {
    Encoding made;
    for (const auto form : {&NormalForms::flattened, &NormalForms::simplified}) {
      try {
        made.parameters = freeParameters(terms_, subject_, plan.pointers);
        made.run = encodeCall(terms_, addresses_, subject_, (subject_.forms.*form)(subject_.function),
                              made.parameters.values, plan);
        made.refusal = Obstacle::None;
        break;
      } catch (const Refusal& refusal) {
        made.refusal = refusal.obstacle;
        terms_.renewAllowance();
      }
    }
    return made;
  }

  Term takes(const Encoding& encoding, std::uint32_t branch) {
    const auto taken = encoding.run.takenBranches.find(branch);
    return taken == encoding.run.takenBranches.end() ? terms_.truth(false)
                                                     : encoding.parameters.areValid & taken->second;
  }

  const Subject& subject_;
  Budget budget_;
  std::uint64_t stepsLeft_;
  Terms terms_;
  Addresses addresses_{terms_, nullptr};
  Solver solver_;
  std::map<std::pair<Pointers, std::optional<unsigned>>, Encoding> encodings_;
};

}  // namespace

std::vector<BranchAnswer> answer(const BranchRequest& request) {
  Modules modules(request.modules);
  llvm::Function& function = modules.userFunction(request.symbol);
  const Signature signature(function);
  markBranches(function, request.branches);
  ir::Backend backend(ir::Tier::Quick);
  NormalForms forms(modules, backend, modules.usesErrno() ? Errno::Compared : Errno::Ignored);
  const Subject subject{Side::First, forms, function, signature};
  BranchSearch search(subject, budgetFor(request.effort));
  std::vector<BranchAnswer> answers;
  for (const std::uint32_t branch : request.branches) answers.push_back(search.answerFor(branch));
  return answers;
}

}  // namespace saber::solver
