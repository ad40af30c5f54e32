// Hash functions whose results are the same on every run and machine. Workspaces store these hashes, so
// changing a function changes the workspace format.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace saber {

using Hash = std::uint64_t;

constexpr Hash mix(Hash state, std::uint64_t word) {
  const auto product = static_cast<__uint128_t>(state ^ 0x9e3779b97f4a7c15U) * (word ^ 0xd6e8feb86659fd93U);
  return static_cast<Hash>(product) ^ static_cast<Hash>(product >> 64U) ^ word;
}

constexpr Hash hashText(std::string_view text, Hash state = 0) {
  for (const char c : text) state = mix(state, static_cast<unsigned char>(c));
  return mix(state, text.size());
}

// Sixteen hexadecimal digits.
std::string toHex(Hash hash);

}  // namespace saber
