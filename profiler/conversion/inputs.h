// A function's inputs as a flat list of ports, which is what a mapping joins.
#pragma once

#include <span>
#include <vector>

#include "profiler/conversion/leaves.h"
#include "profiler/conversion/member_setter.h"
#include "profiler/execution/subject.h"

namespace saber::profiler {

enum class PortKind : std::uint8_t {
  Plain,
  Presence,  // whether a pointer for output is given or null
  Object,    // the whole of an object, which only the same class can take
  Member,    // of an object: read from it, and set through its MemberSetter
};

struct InputPort : Leaf {
  PortKind kind = PortKind::Plain;
  bool isSettable = true;
};

// One for each port. Null leaves a port as it is.
using PortValues = std::vector<const Value*>;

class InputPorts {
public:
  explicit InputPorts(const Subject& subject);

  std::size_t size() const { return ports_.size(); }
  const InputPort& operator[](std::size_t port) const { return ports_[port]; }

  // `call` is that of `input`.
  const Value& value(std::size_t port, const Input& input, const Call& call) const {
    return ports_[port].path.in(ports_[port].kind == PortKind::Member ? call.before : input);
  }

  // `base` with the ports set. False if a value does not convert without loss.
  bool assemble(const PortValues& values, const Input& base, Input& input) const;
  // Whether the objects of a call on an assembled input had the members that were asked for.
  bool tookMembers(const PortValues& values, const Call& call) const;

  // `text = "a", n = 2`. Ports that are not `wanted` are left out.
  std::string show(const Input& input, FunctionRef<bool(std::size_t port)> wanted) const;

private:
  struct MadeObject {
    std::size_t slot;
    std::size_t firstMember;
    std::size_t memberCount;
    MemberSetter setter;
  };

  void addObject(const Slot& slot);

  const Subject& subject_;
  std::vector<InputPort> ports_;
  std::vector<MadeObject> objects_;
};

// What a slot holds when it is not null.
const Shape& heldShape(const Slot& slot, const Shape& shape);

}  // namespace saber::profiler
