#include "solver/identical/bodies.h"

#include <llvm/IR/CFG.h>

#include "solver/code/markers.h"
#include "solver/identical/values.h"

namespace saber::solver {
namespace {

using Instructions = std::vector<const llvm::Instruction*>;

struct BlockContents {
  Instructions effects;  // the terminator is last
  // A failed call leaves no outputs, so a check may move past a store. It may not move past a call, which
  // might free memory or never return. The checks are therefore grouped by the calls between them.
  std::vector<Instructions> checks{1};
};

class BodyComparison {
public:
  BodyComparison(const ArgumentMap& arguments, Matcher& matcher) : values_(arguments, matcher) {}

  // A block is compared only after some path to it, and so after all blocks that dominate it.
  bool run(const llvm::Function& one, const llvm::Function& other) {
    follow(one.getEntryBlock(), other.getEntryBlock());
    for (std::size_t next = 0; next < blocks_.size(); ++next) {
      if (!sameBlock(*blocks_[next], *cast<llvm::BasicBlock>(values_.partnerOf(*blocks_[next]))))
        return false;
    }
    // Comparing two phis can add more of them.
    for (std::size_t next = 0; next < values_.assumedPhis().size(); ++next) {
      if (!sameIncomingValues(values_.assumedPhis()[next])) return false;
    }
    return true;
  }

private:
  bool follow(const llvm::BasicBlock& one, const llvm::BasicBlock& other) {
    if ((one.hasAddressTaken() || other.hasAddressTaken()) && positionOf(one) != positionOf(other))
      return false;
    if (!values_.partnerOf(one)) blocks_.push_back(&one);
    return values_.pair(one, other);
  }

  BlockContents contentsOf(const llvm::BasicBlock& block) {
    BlockContents contents;
    for (const llvm::Instruction& instruction : block) {
      if (isCheck(markerOf(instruction))) {
        contents.checks.back().push_back(&instruction);
      } else if (isEffect(instruction)) {
        contents.effects.push_back(&instruction);
        if (!isa<llvm::StoreInst>(instruction) || instruction.isVolatile()) contents.checks.emplace_back();
      } else if (instruction.mayReadFromMemory()) {
        values_.placeLoad(instruction, contents.effects.size());
      }
    }
    return contents;
  }

  bool sameBlock(const llvm::BasicBlock& one, const llvm::BasicBlock& other) {
    const BlockContents left = contentsOf(one);
    const BlockContents right = contentsOf(other);
    const auto pair = [&](const auto* effect, const auto* partner) {
      return effect->getOpcode() == partner->getOpcode() && values_.pair(*effect, *partner);
    };
    const auto same = [&](const auto* effect, const auto* partner) {
      return effect->isTerminator() ? sameTerminator(*effect, *partner)
                                    : values_.sameOperation(*effect, *partner);
    };
    return llvm::equal(left.effects, right.effects, pair) && llvm::equal(left.effects, right.effects, same) &&
           llvm::equal(left.checks, right.checks, [&](const auto& checks, const auto& partners) {
             return sameChecks(checks, partners);
           });
  }

  bool sameChecks(const Instructions& ones, Instructions others) {
    for (const llvm::Instruction* check : ones) {
      const auto partner = llvm::find_if(others, [&](const llvm::Instruction* candidate) {
        return markerOf(*check) == markerOf(*candidate) && values_.sameOperation(*check, *candidate);
      });
      if (partner == others.end()) return false;
      others.erase(partner);
    }
    return others.empty();
  }

  bool sameSwitch(const llvm::SwitchInst& one, const llvm::SwitchInst& other) {
    return one.getNumCases() == other.getNumCases() &&
           values_.same(one.getCondition(), other.getCondition()) &&
           follow(*one.getDefaultDest(), *other.getDefaultDest()) &&
           llvm::all_of(one.cases(), [&](const auto& choice) {
             const auto partner = other.findCaseValue(choice.getCaseValue());
             return partner != other.case_default() &&
                    follow(*choice.getCaseSuccessor(), *partner->getCaseSuccessor());
           });
  }

  bool sameTerminator(const llvm::Instruction& one, const llvm::Instruction& other) {
    if (const auto* choice = dyn_cast<llvm::SwitchInst>(&one))
      return sameSwitch(*choice, cast<llvm::SwitchInst>(other));
    if (one.getNumSuccessors() != other.getNumSuccessors()) return false;
    if (values_.sameOperation(one, other)) {
      return llvm::equal(llvm::successors(&one), llvm::successors(&other),
                         [&](const auto* left, const auto* right) { return follow(*left, *right); });
    }
    const auto* branch = dyn_cast<llvm::BranchInst>(&one);
    return branch && branch->isConditional() &&
           values_.opposite(branch->getCondition(), cast<llvm::BranchInst>(other).getCondition()) &&
           follow(*one.getSuccessor(0), *other.getSuccessor(1)) &&
           follow(*one.getSuccessor(1), *other.getSuccessor(0));
  }

  bool sameIncomingValues(ValueMatcher::PhiPair phis) {
    return llvm::all_of(phis.first->blocks(), [&](const llvm::BasicBlock* from) {
      const auto* partner = cast_or_null<llvm::BasicBlock>(values_.partnerOf(*from));
      // A block without a partner is never reached.
      return !partner || values_.same(phis.first->getIncomingValueForBlock(from),
                                      phis.second->getIncomingValueForBlock(partner));
    });
  }

  ValueMatcher values_;
  // The blocks of the first function, in the order in which they are paired.
  std::vector<const llvm::BasicBlock*> blocks_;
};

}  // namespace

std::ptrdiff_t positionOf(const llvm::BasicBlock& block) {
  return std::distance(block.getParent()->begin(), block.getIterator());
}

bool sameBody(const llvm::Function& one, const llvm::Function& other, const ArgumentMap& arguments,
              Matcher& matcher) {
  if (one.hasPersonalityFn() && other.hasPersonalityFn() &&
      !matcher.sameConstant(*one.getPersonalityFn(), *other.getPersonalityFn())) {
    return false;
  }
  return one.getCallingConv() == other.getCallingConv() && BodyComparison(arguments, matcher).run(one, other);
}

}  // namespace saber::solver
