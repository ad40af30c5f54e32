// Presents a function's inputs as a flat list of ports, and builds a call's input from values for those
// ports. A port is one number, string or list: a parameter, a field of a struct parameter, a member of
// `this`, a global. Two functions with different signatures are compared by pairing their ports.
//
// A slot is a whole variable (a parameter, `this`, a global), which holds any number of ports.
#pragma once

#include <vector>

#include "evidence/example.h"
#include "profiler/conversion/leaves.h"
#include "profiler/conversion/member_setter.h"
#include "profiler/execution/harness.h"

namespace saber::profiler::conversion {

enum class PortKind : std::uint8_t {
  Plain,
  Presence,  // whether an out-parameter pointer is null or not
  Object,    // a whole object, which can be paired only with one of the same class
  Member,    // a member of an object; it is read directly, and set through a MemberSetter
};

struct InputPort : Leaf {
  PortKind kind = PortKind::Plain;
  bool isSettable = true;
};

// A value for each port. A null pointer leaves that port unchanged.
using PortValues = std::vector<const Value*>;

class InputPorts {
public:
  // As a port's value, it makes the pointer that holds the port null. Nothing would make only the port null.
  static inline const Value kNullSlot{};

  explicit InputPorts(const execution::Harness& harness);

  std::size_t size() const { return ports_.size(); }
  const InputPort& operator[](std::size_t port) const { return ports_[port]; }

  // The value of a port in `input`. `call` must be the call that was made with `input`.
  const Value& value(std::size_t port, const execution::Input& input, const execution::Call& call) const {
    return ports_[port].path.in(ports_[port].kind == PortKind::Member ? call.before : input);
  }

  // Sets `input` to a copy of `base` with the given port values. False if a value does not convert without
  // loss.
  bool assemble(const PortValues& values, const execution::Input& base, execution::Input& input) const;
  // The same for the values of a named input (evidence/named_input.h).
  bool assembleNamed(const Value& named, const execution::Input& base, execution::Input& input) const;
  // Whether the objects built for a call really had the member values that were passed to `assemble`.
  bool tookMembers(const PortValues& values, const execution::Call& call) const;

  // The values of the `wanted` ports, for a report.
  std::vector<evidence::PortValue> record(const execution::Input& input,
                                          FunctionRef<bool(std::size_t port)> wanted) const;

private:
  struct MadeObject {
    std::size_t slot;
    std::size_t firstMember;
    std::size_t memberCount;
    MemberSetter setter;
  };

  void addObject(const execution::Slot& slot);

  const execution::Harness& harness_;
  std::vector<InputPort> ports_;
  std::vector<MadeObject> objects_;
};

// The shape of the value in a slot when the slot is not null.
const Shape& heldShape(const execution::Slot& slot, const Shape& shape);

}  // namespace saber::profiler::conversion
