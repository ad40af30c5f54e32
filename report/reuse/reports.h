// What the commands that recommend and write tests have to say.
#pragma once

#include <string>

#include "report/text.h"
#include "reuse/amplify/guided.h"
#include "reuse/amplify/open.h"
#include "reuse/recommend/recommend.h"
#include "reuse/transplant/transplant.h"

namespace saber::report {

std::string recommendationText(const reuse::Recommendations& found, const TextStyle& style);
std::string recommendationJson(const reuse::Recommendations& found);

std::string transplantText(std::span<const reuse::Transplanted> results, const TextStyle& style);
std::string transplantJson(std::span<const reuse::Transplanted> results);

std::string amplificationText(const reuse::Amplified& amplified, const TextStyle& style);
std::string amplificationJson(const reuse::Amplified& amplified);

std::string derivationText(const reuse::Derived& derived, const TextStyle& style);
std::string derivationJson(const reuse::Derived& derived);

// The file's extension chooses the format. Both throw InputError if it cannot be made.
void checkGraphFile(const std::filesystem::path& file);
std::string controlFlowGraph(const reuse::Amplified& amplified, const std::filesystem::path& file);

}  // namespace saber::report
