// Decides whether two values, one of each function, are always equal while the functions run in step.
#pragma once

#include <llvm/IR/Instructions.h>

#include "solver/identical/matcher.h"

namespace saber::solver {

// Whether the place of the instruction among the others of its block matters.
bool isEffect(const llvm::Instruction& instruction);

class ValueMatcher {
public:
  using PhiPair = std::pair<const llvm::PHINode*, const llvm::PHINode*>;

  ValueMatcher(const ArgumentMap& arguments, Matcher& matcher) : arguments_(arguments), matcher_(matcher) {}

  // Says that the two are reached together: two blocks, or two effects. Returns false if either already has
  // another partner.
  bool pair(const llvm::Value& one, const llvm::Value& other);
  const llvm::Value* partnerOf(const llvm::Value& value) const { return partners_.lookup(&value); }
  // Says that the load comes after this many effects of its block.
  void placeLoad(const llvm::Instruction& load, std::size_t effects) { effectsBefore_[&load] = effects; }

  // These change nothing if they return false.
  bool same(const llvm::Value* one, const llvm::Value* other);
  bool opposite(const llvm::Value* one, const llvm::Value* other);
  // Whether they do the same thing to the same operands. Blocks among the operands are not compared.
  bool sameOperation(const llvm::Instruction& one, const llvm::Instruction& other);

  // Two phis of paired blocks are assumed to be equal. The caller must then compare what flows into them.
  const std::vector<PhiPair>& assumedPhis() const { return phis_; }

private:
  enum class Relation : std::uint8_t { Same, Opposite };
  using Key = std::tuple<const llvm::Value*, const llvm::Value*, Relation>;

  bool attempt(FunctionRef<bool()> test);
  bool related(const llvm::Value* one, const llvm::Value* other, Relation relation);
  bool decide(const llvm::Value* one, const llvm::Value* other, Relation relation);
  bool relatedOperands(llvm::ArrayRef<const llvm::Value*> ones, llvm::ArrayRef<const llvm::Value*> others,
                       Relation relation);
  bool relatedComparisons(const llvm::CmpInst& one, const llvm::CmpInst& other, Relation relation);
  bool relatedLogic(const llvm::Value* one, const llvm::Value* other, Relation relation);
  bool sameInstruction(const llvm::Instruction& one, const llvm::Instruction& other);
  bool sameAddress(const llvm::GetElementPtrInst& one, const llvm::GetElementPtrInst& other);
  bool sameCall(const llvm::CallBase& one, const llvm::CallBase& other);

  const ArgumentMap& arguments_;
  Matcher& matcher_;
  llvm::DenseMap<const llvm::Value*, const llvm::Value*> partners_;  // in both directions
  llvm::DenseMap<const llvm::Value*, std::size_t> effectsBefore_;
  std::map<Key, bool> decided_;
  // What was added, in order, so that a failed attempt can be undone.
  std::vector<Key> accepted_;
  std::vector<const llvm::Value*> paired_;
  std::vector<PhiPair> phis_;
};

}  // namespace saber::solver
