#pragma once

#include <filesystem>

namespace saber::testing {

// The root of the checkout, for tests that read samples and puzzles.
std::filesystem::path sourceTree();

}  // namespace saber::testing
