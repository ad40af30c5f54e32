// Finds the parts of a command line that look like passwords or tokens, judging only by their form.
#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "core/variables.h"

namespace saber {

struct SecretPart {
  std::string_view text;      // points into one of the arguments
  std::string_view variable;  // the variable that it is assigned to, as in `env NAME=text`; or empty
  VariableKind kind = VariableKind::Secret;  // or Private, if nothing but that assignment suggests a secret
};

// Recognises `--password=x`, `--token x`, `NAME=x`, `scheme://user:x@host`, `?token=x`, `Authorization: x`
// and tokens with a well-known prefix, also inside the script of `sh -c`. The parts may overlap.
std::vector<SecretPart> findSecretParts(std::span<const std::string_view> arguments);

// Splits at any of the separator characters, and leaves out empty parts.
std::vector<std::string_view> splitAt(std::string_view text, std::string_view separators);

}  // namespace saber
