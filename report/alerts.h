// A result as remarks on single functions, which is how code scanning shows it.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "similarity/result.h"

namespace saber::report {

// The most pressing first.
enum class Rule : std::uint8_t { Fix, NearTwin, SameBehaviour, Replacement, Suspect, Similar };

struct RuleText {
  std::string_view id;
  std::string_view name;
  std::string_view level;
  std::string_view summary;
  std::string_view description;
  std::string_view help;
};

// Indexed by Rule.
std::span<const RuleText> ruleTexts();

// All that one rule says of one function. GitHub tells alerts apart by rule and line, and would merge
// several.
struct Alert {
  Rule rule{};
  similarity::FunctionIndex function{};
  std::string message;  // in SARIF's syntax, where `[name](1)` links to the first of `related`
  std::vector<similarity::FunctionIndex> related;
  bool isNew = false;  // it tells of a group or of near twins that the baseline does not hold
};

// In order of rule, and then as the result ranks them.
std::vector<Alert> alertsOf(const similarity::Result& result);

// Any text as part of a SARIF message, in which it can make no link and no placeholder.
std::string sarifLiteral(std::string_view text);

}  // namespace saber::report
