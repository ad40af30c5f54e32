#include "evidence/named_input.h"

#include "core/wire.h"

namespace saber::evidence {
namespace {

Value nameOf(const AccessPath& port) {
  return Value::natural(hashText(wire::encode(port)));
}

}  // namespace

Value namedInputOf(const CallRecord& call) {
  Value named = Value::list();
  for (const PortValue& input : call.inputs)
    named.items.push_back(Value::record({nameOf(input.path), input.value.value}));
  return named;
}

const Value* valueIn(const Value& namedInput, const AccessPath& port) {
  const Value name = nameOf(port);
  for (const Value& entry : namedInput.items) {
    if (entry.items.at(0) == name) return &entry.items.at(1);
  }
  return nullptr;
}

}  // namespace saber::evidence
