#include "evidence/port.h"

#include "core/text.h"

namespace saber::evidence {

std::string expressionOf(const Port& port) {
  const AccessPath& path = port.path;
  std::vector<std::string> parts = path.members;
  if (path.role != SlotRole::This || parts.empty()) parts.insert(parts.begin(), path.variable);
  const std::string expression = (path.isDereferenced ? "*" : "") + join(parts, ".");
  return port.view == View::Prefix ? expression + "[0 .. " + expressionOf({port.count}) + ")" : expression;
}

}  // namespace saber::evidence
