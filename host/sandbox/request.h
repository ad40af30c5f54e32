// The message from saber to its sandbox launcher, `saber-sandbox`: which command to run, and under which
// restrictions. The launcher reads one encoded Request from its standard input.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "core/serialize.h"

namespace saber::sandbox {

enum class Policy : std::uint8_t {
  Isolate,         // changes to files fail, and so do the network and signals to other processes
  RefuseChanges,   // changes to files fail
  DiscardChanges,  // changes to files go to overlays, which only the command sees
};

// All paths are absolute.
struct Request {
  Policy policy = Policy::Isolate;
  std::vector<std::string> arguments;    // empty to find out only whether the policy can be applied
  std::vector<std::string> environment;  // the whole environment, as NAME=VALUE
  std::string directory;
  std::string writable;  // the folder that the policy does not apply to
  std::string scratch;   // an empty folder, which saber removes afterwards
  SABER_SERIALIZE(policy, arguments, environment, directory, writable, scratch)
};

// If the policy cannot be applied, `saber-sandbox` writes the prefix and the reason to stderr, and ends with
// this status.
inline constexpr std::string_view kRefusalPrefix = "saber-sandbox: ";
inline constexpr int kRefusalStatus = 125;

}  // namespace saber::sandbox
