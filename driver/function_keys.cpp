#include "driver/function_keys.h"

#include "core/portable_key.h"

namespace saber::driver {
namespace {

Hash keyOfNextCopy(Hash key) {
  return mix(key, 1);
}

}  // namespace

FunctionKeys::FunctionKeys(const Program& program) : program_(program) {
  for (const FunctionId id : program.functions()) {
    Hash key = portableKey(program, id);
    while (!byKey_.try_emplace(key, id).second) key = keyOfNextCopy(key);
    keys_.push_back(key);
  }
}

std::optional<FunctionId> FunctionKeys::find(Hash portable, FunctionId neighbour) const {
  std::optional<FunctionId> first;
  for (Hash key = portable; byKey_.contains(key); key = keyOfNextCopy(key)) {
    const FunctionId copy = byKey_.at(key);
    if (&program_.codeBase(copy) == &program_.codeBase(neighbour)) return copy;
    if (!first) first = copy;
  }
  return first;
}

}  // namespace saber::driver
