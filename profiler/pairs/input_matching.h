// Enumerates the ways to pair the inputs of one function with those of another, such as (a, b) with (x, y) or
// with (y, x). Each input is a port: a parameter, a field of one, a member of `this` or a global. Only ports
// with convertible types are paired.
#pragma once

#include <array>
#include <span>
#include <vector>

#include "core/function_ref.h"
#include "profiler/pairs/pair_runner.h"

namespace saber::profiler::pairs {

class InputMatcher {
public:
  explicit InputMatcher(const PairRunner& runner);

  // Calls `visit` with each way that pairs as many influential inputs as possible, in declared order first,
  // until it returns false. If there are too many ways, only ports to which the outputs respond alike are
  // paired. If that leaves no way, `visit` gets only the declared order, and the result is false.
  bool forEach(FunctionRef<bool(std::span<const evidence::PortPair>)> visit);

  bool canPair(const evidence::PortPair& link) const;

  // The ports of one function that can be paired. An object takes part whole if the other function takes one
  // of the same class, and otherwise through its members.
  const std::vector<std::uint32_t>& ports(evidence::SideIndex side) const { return ports_[side]; }

private:
  using Allowed = std::vector<std::vector<bool>>;

  Allowed allowedLinks(bool bySignature) const;
  bool extend(const Allowed& allowed, std::size_t next, std::size_t skipsLeft,
              FunctionRef<bool(std::span<const evidence::PortPair>)> visit);
  std::vector<evidence::PortPair> withLeftovers() const;

  const PairRunner& runner_;
  std::array<std::vector<std::uint32_t>, 2> ports_;
  std::array<std::vector<std::uint32_t>, 2> influential_;
  std::vector<evidence::PortPair> links_;
  std::size_t stepsLeft_ = 0;
};

}  // namespace saber::profiler::pairs
