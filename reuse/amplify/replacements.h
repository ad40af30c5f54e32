// The literals that may take the place of one in a test.
#pragma once

#include "core/unit.h"
#include "reuse/source/tokens.h"

namespace saber::reuse {

// Its neighbours, and the constants of the code under test. None if the token is no literal.
std::vector<std::string> replacementsFor(const Token& literal, const Constants& constants);

}  // namespace saber::reuse
