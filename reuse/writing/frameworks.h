// What saber knows about each framework that it writes tests for: how a test program is built, how it is told
// which tests to run, and how it reports on them. `Framework::WholeProgram` stands for plain C, where the
// file has its own `main`.
#pragma once

#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/recording.h"
#include "reuse/source/sources.h"

namespace saber::reuse {

// The framework of one generated file.
struct TestStyle {
  Framework framework = Framework::GoogleTest;
  std::optional<Header> ownHeader;  // the project's copy of a single-header framework

  bool isC() const { return framework == Framework::WholeProgram; }
};

struct FrameworkTraits {
  std::string_view name;
  std::string_view header;
  std::string_view package;            // Debian's
  std::vector<std::string> libraries;  // those of the package
  std::string_view mainMacro;          // makes the header define `main`
};

const FrameworkTraits& traitsOf(Framework framework);
// The framework that an included file belongs to, if any.
std::optional<Framework> frameworkOfHeader(std::string_view name);
// Whether `main` must be compiled from the framework's header, because no library has it.
bool needsMainFromHeader(const TestStyle& style);
// The file to compile for that.
std::filesystem::path sourceOfMain(const TestStyle& style);

// The arguments that make a test program run these tests. A seed other than 0 shuffles them.
std::vector<std::string> argumentsToRun(Framework framework, std::span<const std::string> tests, int seed);
// Whether the output of a successful run shows that this test, the only one asked for, ran.
bool showsRun(Framework framework, std::string_view output, const std::string& test);
bool showsFailure(Framework framework, std::string_view output, const std::string& test);

}  // namespace saber::reuse
