#include "solver/code/signature.h"

#include <set>

#include "solver/refusal.h"

namespace saber::solver {

Signature::Signature(llvm::Function& function)
    : hasThis(ir::objectSlotOf(function) != nullptr), abi(ir::callAbiOf(function)) {
  for (const ir::Variable& variable : ir::parametersOf(function)) {
    const auto* argument = dyn_cast<llvm::Argument>(variable.storage);
    parameters.push_back({variable.source->getName().str(), variable.source->getType(),
                          argument && !argument->hasByValAttr()});
  }
  const llvm::DITypeRefArray types = function.getSubprogram()->getType()->getTypeArray();
  if (types.size() > 0) result = types[0];
}

std::vector<ParameterPair> pairParameters(const Signature& first, const Signature& second,
                                          const std::vector<ParameterPair>& requested) {
  std::vector<ParameterPair> pairs;
  if (first.hasThis && second.hasThis) pairs.push_back({0, 0});
  std::set<std::uint32_t> firsts;
  std::set<std::uint32_t> seconds;
  for (const ParameterPair& pair : requested) {
    require(pair.first < first.parameters.size() - first.hasThis && firsts.insert(pair.first).second &&
                pair.second < second.parameters.size() - second.hasThis && seconds.insert(pair.second).second,
            Obstacle::Signature);
    pairs.push_back({pair.first + first.hasThis, pair.second + second.hasThis});
  }
  return pairs;
}

}  // namespace saber::solver
