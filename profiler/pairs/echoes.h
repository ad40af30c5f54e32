// Whether two functions agree only by handing back an input, which says little of either.
#pragma once

#include <optional>
#include <vector>

#include "profiler/pairs/duel.h"

namespace saber::profiler {

class Echoes {
public:
  explicit Echoes(const Duel& duel)
      : duel_(duel), outputs_(duel.mapping().outputs.size(), {duel.mapping().inputs}) {}

  // Of the duel's last meeting, in which they agreed.
  void noteAgreement();

  // For a pair that never differed. Copying a buffer and swapping two values are work, if that is all that
  // both ever do.
  bool explainSameness() const;
  // For a pair that differs. It is enough that one only copies, since the other may be a faulty copy.
  bool explainNearness() const;

private:
  struct JoinedOutput {
    std::vector<Joint> sources;  // the inputs that it has always equalled
    std::optional<Hash> last;
    bool varied = false;
  };

  bool onlyCopies(SideIndex side, std::size_t joint, bool isAlone) const;

  const Duel& duel_;
  std::vector<JoinedOutput> outputs_;
};

}  // namespace saber::profiler
