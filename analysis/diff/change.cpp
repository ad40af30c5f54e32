#include "analysis/diff/change.h"

#include <algorithm>

namespace saber::diff {

bool needsAssumedState(const evidence::Caveat& caveat) {
  const evidence::Example example = caveat.example.decode();
  return std::ranges::any_of(example[kOld].inputs, [](const evidence::PortValue& input) {
    return input.value.value.kind == ValueKind::Assumed ||
           (input.path.role == evidence::SlotRole::Memory && input.pointsInto.empty());
  });
}

}  // namespace saber::diff
