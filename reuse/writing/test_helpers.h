// The source text that a generated file needs for what its framework lacks.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "reuse/writing/frameworks.h"

namespace saber::reuse {

// The definitions of the helper macros and functions that `code` uses.
std::vector<std::string> helpersFor(const TestStyle& style, std::string_view code);

// The standard headers that `code` needs.
std::vector<std::string> standardHeadersFor(const TestStyle& style, std::string_view code);

// The `main` of a plain C file. It runs the tests that its arguments name, or else all.
std::string cMainFor(std::span<const std::string> tests);

}  // namespace saber::reuse
