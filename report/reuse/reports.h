// Renders, as text or JSON, the results of the commands that reuse tests: `recommend` (finds existing tests),
// `transplant` (adapts tests to a similar function) and `amplify` (writes tests for uncovered branches, or
// derives variations of a test).
#pragma once

#include <string>

#include "report/text.h"
#include "reuse/amplify/branch_tests.h"
#include "reuse/amplify/derived_tests.h"
#include "reuse/recommend/recommend.h"
#include "reuse/transplant/transplant.h"
#include "reuse/witnesses/regression_tests.h"

namespace saber::report {

std::string recommendationText(const reuse::Recommendations& found, const TextStyle& style);
std::string recommendationJson(const reuse::Recommendations& found);

std::string transplantText(std::span<const reuse::Transplanted> results, const TextStyle& style);
std::string transplantJson(std::span<const reuse::Transplanted> results);

std::string_view describe(ir::MutationKind kind);
std::string amplificationText(const reuse::Amplified& amplified, const TextStyle& style);
std::string amplificationJson(const reuse::Amplified& amplified);

std::string derivationText(const reuse::Derived& derived, const TextStyle& style);
std::string derivationJson(const reuse::Derived& derived);

std::string regressionTestsText(const Program& program, const reuse::RegressionTests& tests,
                                const TextStyle& style);

// The file's extension chooses the format, .svg or .dot. Both functions throw InputError if it cannot be
// made.
void checkGraphFile(const std::filesystem::path& file);
std::string controlFlowGraph(const reuse::Amplified& amplified, const std::filesystem::path& file);

}  // namespace saber::report
