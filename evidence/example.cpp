#include "evidence/example.h"

#include "core/wire.h"

namespace saber::evidence {

Hash hashOfOutputs(const CallRecord& call) {
  return hashText(wire::encode(call.outputs), hashText(wire::encode(call.ending)));
}

}  // namespace saber::evidence
