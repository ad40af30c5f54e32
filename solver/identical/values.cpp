#include "solver/identical/values.h"

#include <llvm/ADT/MapVector.h>
#include <llvm/IR/ConstantRange.h>
#include <llvm/IR/PatternMatch.h>

#include "solver/code/markers.h"
#include "solver/code/objects.h"

namespace saber::solver {
namespace {

namespace pattern = llvm::PatternMatch;

// Returns the operand if the value is a negation, and otherwise null.
const llvm::Value* negated(const llvm::Value* value) {
  llvm::Value* operand = nullptr;
  const bool isNot =
      value->getType()->isIntegerTy(1) &&
      pattern::match(const_cast<llvm::Value*>(value), pattern::m_Not(pattern::m_Value(operand)));
  return isNot ? operand : nullptr;
}

struct Logic {
  bool isAnd;
  std::array<const llvm::Value*, 2> operands;
};

std::optional<Logic> asLogic(const llvm::Value* value) {
  auto* subject = const_cast<llvm::Value*>(value);
  llvm::Value* left = nullptr;
  llvm::Value* right = nullptr;
  if (!value->getType()->isIntegerTy(1)) return std::nullopt;
  if (pattern::match(subject, pattern::m_LogicalAnd(pattern::m_Value(left), pattern::m_Value(right))))
    return Logic{true, {left, right}};
  if (pattern::match(subject, pattern::m_LogicalOr(pattern::m_Value(left), pattern::m_Value(right))))
    return Logic{false, {left, right}};
  return std::nullopt;
}

bool passSameWay(const llvm::CallBase& one, const llvm::CallBase& other, unsigned argument) {
  using llvm::Attribute;
  for (const auto kind : {Attribute::SExt, Attribute::ZExt, Attribute::ByVal, Attribute::StructRet,
                          Attribute::InReg, Attribute::Nest}) {
    if (one.paramHasAttr(argument, kind) != other.paramHasAttr(argument, kind)) return false;
  }
  const llvm::DataLayout& layout = one.getDataLayout();
  return !one.isByValArgument(argument) || layout.getTypeAllocSize(one.getParamByValType(argument)) ==
                                               layout.getTypeAllocSize(other.getParamByValType(argument));
}

// The parts of an instruction that are neither operands nor covered by LLVM's own comparison.
bool sameDetails(const llvm::Instruction& one, const llvm::Instruction& other) {
  if (const auto* pad = dyn_cast<llvm::LandingPadInst>(&one))
    return pad->isCleanup() == cast<llvm::LandingPadInst>(other).isCleanup();
  if (const auto* local = dyn_cast<llvm::AllocaInst>(&one))
    return local->getAlign() == cast<llvm::AllocaInst>(other).getAlign();
  // A vector access faults if it is less aligned than it says.
  auto* access = const_cast<llvm::Instruction*>(&one);
  return !isa<llvm::LoadInst, llvm::StoreInst>(one) || !llvm::getLoadStoreType(access)->isVectorTy() ||
         one.hasSameSpecialState(&other);
}

}  // namespace

bool isEffect(const llvm::Instruction& instruction) {
  if (const auto* call = dyn_cast<llvm::CallBase>(&instruction))
    return !isPureCall(*call) && !isCheck(markerOf(*call)) && !call->isLifetimeStartOrEnd();
  if (const auto* local = dyn_cast<llvm::AllocaInst>(&instruction)) return !local->isStaticAlloca();
  return instruction.mayHaveSideEffects() || instruction.isTerminator() || instruction.isEHPad() ||
         (instruction.isIntDivRem() && instruction.getType()->isVectorTy());
}

bool ValueMatcher::pair(const llvm::Value& one, const llvm::Value& other) {
  if (partnerOf(one) || partnerOf(other)) return partnerOf(one) == &other;
  partners_[&one] = &other;
  partners_[&other] = &one;
  paired_.insert(paired_.end(), {&one, &other});
  return true;
}

bool ValueMatcher::attempt(FunctionRef<bool()> test) {
  const std::size_t accepted = accepted_.size();
  const std::size_t paired = paired_.size();
  const std::size_t phis = phis_.size();
  if (test()) return true;
  for (; accepted_.size() > accepted; accepted_.pop_back()) decided_.erase(accepted_.back());
  for (; paired_.size() > paired; paired_.pop_back()) partners_.erase(paired_.back());
  phis_.resize(phis);
  return false;
}

bool ValueMatcher::same(const llvm::Value* one, const llvm::Value* other) {
  return related(one, other, Relation::Same);
}

bool ValueMatcher::opposite(const llvm::Value* one, const llvm::Value* other) {
  return related(one, other, Relation::Opposite);
}

bool ValueMatcher::related(const llvm::Value* one, const llvm::Value* other, Relation relation) {
  if (one->getType() != other->getType()) return false;
  const Key key{one, other, relation};
  if (const auto known = decided_.find(key); known != decided_.end()) return known->second;
  const bool holds = attempt([&] { return decide(one, other, relation); });
  if (holds) accepted_.push_back(key);
  return decided_[key] = holds;
}

bool ValueMatcher::decide(const llvm::Value* one, const llvm::Value* other, Relation relation) {
  const Relation reverse = relation == Relation::Same ? Relation::Opposite : Relation::Same;
  if (const llvm::Value* operand = negated(one)) return related(operand, other, reverse);
  if (const llvm::Value* operand = negated(other)) return related(one, operand, reverse);
  if (asLogic(one) && asLogic(other)) return relatedLogic(one, other, relation);
  if (isa<llvm::CmpInst>(one) && isa<llvm::CmpInst>(other))
    return relatedComparisons(*cast<llvm::CmpInst>(one), *cast<llvm::CmpInst>(other), relation);
  if (relation == Relation::Opposite) return false;

  if (const auto* constant = dyn_cast<llvm::Constant>(one))
    return isa<llvm::Constant>(other) && matcher_.sameConstant(*constant, *cast<llvm::Constant>(other));
  if (one->getValueID() != other->getValueID()) return false;
  if (const auto* argument = dyn_cast<llvm::Argument>(one)) {
    const auto* partner = cast<llvm::Argument>(other);
    const llvm::DataLayout& layout = argument->getParent()->getDataLayout();
    return arguments_[argument->getArgNo()] == partner->getArgNo() &&
           argument->hasByValAttr() == partner->hasByValAttr() &&
           sizeOfObject(*argument, layout) == sizeOfObject(*partner, layout);
  }
  if (const auto* instruction = dyn_cast<llvm::Instruction>(one))
    return sameInstruction(*instruction, *cast<llvm::Instruction>(other));
  return one == other;  // inline assembly or metadata
}

// For two operands whose order does not matter.
bool ValueMatcher::relatedOperands(llvm::ArrayRef<const llvm::Value*> ones,
                                   llvm::ArrayRef<const llvm::Value*> others, Relation relation) {
  return llvm::any_of(std::array{0, 1}, [&](int first) {
    return attempt([&] {
      return related(ones[0], others[first], relation) && related(ones[1], others[1 - first], relation);
    });
  });
}

// By De Morgan's laws, the opposite of `a && b` is `!a || !b`.
bool ValueMatcher::relatedLogic(const llvm::Value* one, const llvm::Value* other, Relation relation) {
  const Logic left = *asLogic(one);
  const Logic right = *asLogic(other);
  return (left.isAnd == right.isAnd) == (relation == Relation::Same) &&
         relatedOperands(left.operands, right.operands, relation);
}

bool ValueMatcher::relatedComparisons(const llvm::CmpInst& one, const llvm::CmpInst& other,
                                      Relation relation) {
  const auto wanted = relation == Relation::Same ? other.getPredicate() : other.getInversePredicate();
  const auto* limit = dyn_cast<llvm::ConstantInt>(one.getOperand(1));
  const auto* otherLimit = dyn_cast<llvm::ConstantInt>(other.getOperand(1));
  if (limit && otherLimit && limit->getType() == otherLimit->getType()) {  // `x < 5` is `x <= 4`
    return llvm::ConstantRange::makeExactICmpRegion(one.getPredicate(), limit->getValue()) ==
               llvm::ConstantRange::makeExactICmpRegion(wanted, otherLimit->getValue()) &&
           same(one.getOperand(0), other.getOperand(0));
  }
  const auto matches = [&](llvm::CmpInst::Predicate predicate, unsigned first) {
    return predicate == wanted && attempt([&] {
             return same(one.getOperand(0), other.getOperand(first)) &&
                    same(one.getOperand(1), other.getOperand(1 - first));
           });
  };
  return matches(one.getPredicate(), 0) || matches(one.getSwappedPredicate(), 1);
}

bool ValueMatcher::sameInstruction(const llvm::Instruction& one, const llvm::Instruction& other) {
  if (isEffect(one) || isEffect(other)) return partnerOf(one) == &other;
  if (isa<llvm::AllocaInst>(one)) {
    const llvm::DataLayout& layout = one.getDataLayout();
    return sizeOfObject(one, layout) == sizeOfObject(other, layout) && sameDetails(one, other) &&
           pair(one, other);
  }
  if (markerOf(one) == Marker::Uninitialised)
    return markerOf(other) == Marker::Uninitialised && pair(one, other);
  if (isa<llvm::PHINode>(one) || one.mayReadFromMemory()) {
    if (partnerOf(*one.getParent()) != other.getParent()) return false;
    if (effectsBefore_.lookup(&one) != effectsBefore_.lookup(&other)) return false;
  }
  if (const auto* phi = dyn_cast<llvm::PHINode>(&one)) {
    phis_.emplace_back(phi, cast<llvm::PHINode>(&other));
    return true;
  }
  if (isa<llvm::SelectInst>(one) && attempt([&] {
        return opposite(one.getOperand(0), other.getOperand(0)) &&
               same(one.getOperand(1), other.getOperand(2)) && same(one.getOperand(2), other.getOperand(1));
      })) {
    return true;
  }
  return sameOperation(one, other);
}

bool ValueMatcher::sameAddress(const llvm::GetElementPtrInst& one, const llvm::GetElementPtrInst& other) {
  std::array<llvm::MapVector<llvm::Value*, llvm::APInt>, 2> scaled;
  std::array offsets{llvm::APInt(64, 0), llvm::APInt(64, 0)};
  return !one.getType()->isVectorTy() && one.collectOffset(one.getDataLayout(), 64, scaled[0], offsets[0]) &&
         other.collectOffset(one.getDataLayout(), 64, scaled[1], offsets[1]) && offsets[0] == offsets[1] &&
         same(one.getPointerOperand(), other.getPointerOperand()) &&
         llvm::equal(scaled[0], scaled[1], [&](const auto& left, const auto& right) {
           return left.second == right.second && same(left.first, right.first);
         });
}

bool ValueMatcher::sameCall(const llvm::CallBase& one, const llvm::CallBase& other) {
  if (one.getFunctionType() != other.getFunctionType() || one.arg_size() != other.arg_size() ||
      one.getCallingConv() != other.getCallingConv() || one.hasOperandBundles() ||
      other.hasOperandBundles()) {
    return false;
  }
  unsigned next = 0;
  if (one.isCommutative() && one.getIntrinsicID() == other.getIntrinsicID()) {
    if (!relatedOperands({one.getOperand(0), one.getOperand(1)}, {other.getOperand(0), other.getOperand(1)},
                         Relation::Same)) {
      return false;
    }
    next = 2;
  }
  for (; next < one.arg_size(); ++next) {
    if (!passSameWay(one, other, next) || !same(one.getArgOperand(next), other.getArgOperand(next)))
      return false;
  }
  const auto* callee = dyn_cast<llvm::GlobalValue>(one.getCalledOperand());
  const auto* otherCallee = dyn_cast<llvm::GlobalValue>(other.getCalledOperand());
  return callee && otherCallee ? matcher_.sameCallee(*callee, *otherCallee)
                               : same(one.getCalledOperand(), other.getCalledOperand());
}

bool ValueMatcher::sameOperation(const llvm::Instruction& one, const llvm::Instruction& other) {
  if (one.getOpcode() != other.getOpcode() || one.getType() != other.getType()) return false;
  return attempt([&] {
    if (const auto* address = dyn_cast<llvm::GetElementPtrInst>(&one))
      return sameAddress(*address, cast<llvm::GetElementPtrInst>(other));
    if (const auto* call = dyn_cast<llvm::CallBase>(&one))
      return sameCall(*call, cast<llvm::CallBase>(other));
    if (!one.isSameOperationAs(&other, llvm::Instruction::CompareIgnoringAlignment) ||
        !sameDetails(one, other))
      return false;
    if (isa<llvm::BinaryOperator>(one) && one.isCommutative()) {
      return relatedOperands({one.getOperand(0), one.getOperand(1)},
                             {other.getOperand(0), other.getOperand(1)}, Relation::Same);
    }
    return llvm::equal(one.operand_values(), other.operand_values(),
                       [&](const auto* left, const auto* right) {
                         return isa<llvm::BasicBlock>(left) || same(left, right);
                       });
  });
}

}  // namespace saber::solver
