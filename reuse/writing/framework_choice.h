// Chooses the framework of a generated test file. All the commands that write tests follow this one rule.
#pragma once

#include "reuse/source/known_tests.h"
#include "reuse/writing/frameworks.h"

namespace saber::reuse {

// Returns the requested framework, or else the one that most of the project's tests use. Without such tests,
// C functions get plain C and all others GoogleTest. The default never contradicts the extension of `path`,
// which may be empty. Throws InputError if plain C is requested for a C++ function.
TestStyle chooseStyle(Sources& sources, const KnownTests& tests, std::span<const FunctionId> targets,
                      std::optional<Framework> requested, const std::filesystem::path& path);

}  // namespace saber::reuse
