// The parsers and decoders that saber itself wrote, each ready to take any bytes. libFuzzer runs them through
// main.cpp, and the ordinary suite through fuzz_test.cpp.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace saber::fuzz {

struct Target {
  std::string_view name;
  // Throws as the parser does if it refuses the bytes, and std::logic_error if a promise is broken.
  void (*read)(const std::string& bytes);
  std::vector<std::string> seeds;  // all of which it accepts

  // False if it refuses them in the way that users are meant to see.
  bool accepts(const std::string& bytes) const;
};

std::span<const Target> targets();

}  // namespace saber::fuzz
