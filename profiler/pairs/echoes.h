// Whether two functions agree only by handing back an input, which says little of either.
#pragma once

#include <vector>

#include "profiler/pairs/duel.h"

namespace saber::profiler {

class Echoes {
public:
  explicit Echoes(const Duel& duel)
      : duel_(duel), sources_(duel.mapping().outputs.size(), duel.mapping().inputs) {}

  // Of the duel's last meeting, in which they agreed.
  void noteAgreement();
  bool explainAll() const;

private:
  const Duel& duel_;
  std::vector<std::vector<Joint>> sources_;  // for each joined output, the inputs that it has always equalled
};

}  // namespace saber::profiler
