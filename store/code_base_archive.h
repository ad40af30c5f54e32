// `pack` and `unpack` for code bases, compiled once.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "core/unit.h"

namespace saber::store {

std::string packCodeBase(const CodeBase& codeBase);
std::optional<CodeBase> unpackCodeBase(std::string_view stored);

}  // namespace saber::store
