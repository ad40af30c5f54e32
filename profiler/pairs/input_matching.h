// The ways to join the inputs of two functions.
#pragma once

#include <array>
#include <span>
#include <vector>

#include "core/function_ref.h"
#include "profiler/pairs/duel.h"

namespace saber::profiler {

class InputMatcher {
public:
  explicit InputMatcher(const Duel& duel);

  // Shows each way that joins as many inputs that matter as can be joined, the declared order first, until
  // `visit` returns false. With too many ways, only ports that the outputs respond to alike are joined. If
  // there is no such way, `visit` sees the declared order alone, and this returns false.
  bool forEach(FunctionRef<bool(std::span<const Joint>)> visit);

  bool canJoin(const Joint& joint) const;

  // The ports of a side that take part: an object whole if the other side has one of its class, else its
  // members.
  const std::vector<std::uint32_t>& ports(SideIndex side) const { return ports_[side]; }

private:
  using Allowed = std::vector<std::vector<bool>>;

  Allowed allowedJoints(bool bySignature) const;
  bool extend(const Allowed& allowed, std::size_t next, std::size_t skipsLeft,
              FunctionRef<bool(std::span<const Joint>)> visit);
  std::vector<Joint> withLeftovers() const;

  const Duel& duel_;
  std::array<std::vector<std::uint32_t>, 2> ports_;
  std::array<std::vector<std::uint32_t>, 2> mattering_;
  std::vector<Joint> joints_;
  std::size_t stepsLeft_ = 0;
};

}  // namespace saber::profiler
