#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>
#include <vector>

namespace saber::profiler {

// 0 for the first function of a pair, and 1 for the second.
using SideIndex = std::size_t;
inline constexpr std::array<SideIndex, 2> kSides = {0, 1};
constexpr SideIndex otherSide(SideIndex side) {
  return 1 - side;
}

// A port of each side.
using Joint = std::array<std::uint32_t, 2>;

inline const Joint* jointOf(std::span<const Joint> joints, SideIndex side, std::size_t port) {
  const auto found =
      std::find_if(joints.begin(), joints.end(), [&](const Joint& joint) { return joint[side] == port; });
  return found == joints.end() ? nullptr : &*found;
}

// One for a pair, never one for each test: that would make `a - b` equal to `|a - b|`.
struct Mapping {
  std::vector<Joint> inputs;
  std::vector<Joint> outputs;

  bool operator==(const Mapping&) const = default;

  template <class Archive>
  void serialize(Archive& archive, unsigned /*version*/) {
    archive & inputs & outputs;
  }
};

}  // namespace saber::profiler
