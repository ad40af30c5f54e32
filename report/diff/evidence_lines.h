// Writes the evidence for one change as plain lines, which the text, Markdown, HTML and SARIF reports all
// show.
#pragma once

#include <string>
#include <vector>

#include "report/diff/document.h"

namespace saber::report {

enum class Values : std::uint8_t { Shortened, Whole };

struct EvidenceLine {
  enum class Kind : std::uint8_t { Remark, Call, OldResult, NewResult };
  Kind kind{};
  std::string text;  // not escaped

  // With the label and the indentation of its kind.
  std::string labelled() const;
};

std::vector<EvidenceLine> evidenceLines(const ShownChange& change, Values values);

// "changed", or "changed (a fix)".
std::string statusText(const ShownChange& change);

}  // namespace saber::report
