// Aims the search for a difference at an edit. It favours the inputs that get to the edited lines, and then
// those on which the two revisions take different paths there but still give the same outputs.
#pragma once

#include <unordered_set>

#include "evidence/messages.h"
#include "profiler/pairs/pair_runner.h"

namespace saber::profiler::pairs {

class SearchAim {
public:
  SearchAim(const PairRunner& runner, const std::array<std::vector<evidence::Goal>, 2>& goals);

  // As the Program numbers them.
  const std::vector<std::uint32_t>& branches(evidence::SideIndex side) const { return branches_[side]; }

  // Whether the runner's last calls are known to have run no edited line. If they differ all the same, the
  // cause is another edit, or that the two revisions lie at different addresses.
  bool missedEdit() const;

  // Whether the input of the runner's last calls deserves more mutations than others.
  bool favoursLastInput(bool tookNewBranch);

private:
  const PairRunner& runner_;
  std::array<std::vector<std::uint32_t>, 2> branches_;
  std::unordered_set<Hash> paths_;
};

}  // namespace saber::profiler::pairs
