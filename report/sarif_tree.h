// The parts of a SARIF log that the reports of `detect` and `diff` share.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "report/alerts.h"
#include "report/json_tree.h"

namespace saber::report::sarif {

Json textJson(std::string_view text);

// An `artifactLocation`. The path is absolute, or relative to the project.
Json fileJson(std::string_view path);

// The `originalUriBaseIds` of a run, which say where the project is.
Json basesJson(const std::string& project);

// The `tool` of a run.
Json toolJson(std::span<const RuleText> rules);

// The text of a log that has this one run.
std::string logText(Json run);

}  // namespace saber::report::sarif
