// Rewrites the result of a run as alerts for code scanning tools such as GitHub's. An alert is one message
// that is attached to one function, such as "f behaves the same as g". sarif.h writes them out.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "report/document.h"

namespace saber::report {

// The kinds of alert.
enum class Rule : std::uint8_t {
  Fix,
  NearTwin,
  SameBehaviour,
  Replacement,
  Suspect,
  Similar,
  Pasted,
  Library
};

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

// All that one rule says about one function. GitHub identifies an alert by rule and line, so it would merge
// separate ones.
struct Alert {
  Rule rule{};
  FunctionId function{};
  std::string message;  // in SARIF's syntax, where `[name](1)` links to the first of `related`
  std::vector<FunctionId> related;
  bool isNew = false;  // it reports a finding that is not in the baseline
};

// As the result ranks them.
std::vector<Alert> alertsOf(const Document& result);

}  // namespace saber::report
