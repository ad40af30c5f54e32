// Tells a program's functions apart in cache keys, in a way that is the same in every checkout.
#pragma once

#include <optional>
#include <unordered_map>
#include <vector>

#include "core/program.h"

namespace saber::driver {

class FunctionKeys {
public:
  explicit FunctionKeys(const Program& program);

  // No two functions of the program have the same.
  Hash of(FunctionId id) const { return keys_[indexOf(id)]; }
  // The function with this `portableKey`. Among copies, it prefers the one in the code base of `neighbour`.
  std::optional<FunctionId> find(Hash portable, FunctionId neighbour) const;

private:
  const Program& program_;
  std::vector<Hash> keys_;
  std::unordered_map<Hash, FunctionId> byKey_;
};

}  // namespace saber::driver
