// Finds each function's other revision, also after it was renamed, moved or given other parameters.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "analysis/diff/change.h"

namespace saber::diff {

// The text of a file in one revision.
using TextOfRevision = std::function<std::string(evidence::SideIndex side, const std::string& file)>;

evidence::SideIndex sideOf(const Program& program, FunctionId id);

// A lambda or a method of a local class. It counts as a part of the code that refers to it, and has no
// partner.
bool isLocal(const Function& function);

class Pairing {
public:
  Pairing(const Program& program, const TextOfRevision& textOf);

  std::optional<FunctionId> partnerOf(FunctionId id) const { return partners_[indexOf(id)]; }
  // In the order of the new revision.
  std::vector<evidence::FunctionPair> pairs() const;

private:
  enum class Ties : std::uint8_t { InOrder, LeftUnpaired };

  std::array<std::vector<FunctionId>, 2> unpaired() const;
  void join(FunctionId older, FunctionId newer);
  void pairByKey(const std::function<std::string(FunctionId)>& keyOf, Ties ties);
  void pairByText(const TextOfRevision& textOf);

  const Program& program_;
  std::vector<std::optional<FunctionId>> partners_;
};

}  // namespace saber::diff
