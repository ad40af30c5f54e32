// Serialises a CodeBase (the index of a project's functions and types) for the workspace database. These wrap
// `pack` and `unpack` of archive.h, so that those slow templates are compiled for CodeBase only once.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "core/unit.h"

namespace saber::store {

std::string packCodeBase(const CodeBase& codeBase);
std::optional<CodeBase> unpackCodeBase(std::string_view stored);

}  // namespace saber::store
