// Renders the results of `saber detect`, `list` and `compare` as plain text for a terminal.
#pragma once

#include <filesystem>
#include <string>

#include "report/document.h"

namespace saber::report {

struct TextStyle {
  bool colour = false;
  bool verbose = false;             // long lists are shown in full
  std::filesystem::path directory;  // paths near it are shown relative to it
  std::string workspace;            // the workspace that suggested commands must name, or empty
  unsigned width = 0;               // longer lines are wrapped; 0 for never
  std::string hyperlink;            // the URL for a source location, with `{path}` and `{line}`; or empty
};

std::string detectionText(const Document& result, const TextStyle& style);
std::string listingText(const Document& result, const TextStyle& style);
std::string pairText(const Document& result, const ShownClone& clone, const TextStyle& style);

}  // namespace saber::report
