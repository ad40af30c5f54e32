// Reports for a person.
#pragma once

#include <filesystem>
#include <string>

#include "similarity/result.h"

namespace saber::report {

struct TextStyle {
  bool colour = false;
  bool verbose = false;             // long lists are shown in full
  std::filesystem::path directory;  // paths near it are shown relative to it
  std::string workspace;            // that suggested commands must name, or empty
  unsigned width = 0;               // longer lines are wrapped; 0 for never
  std::string hyperlink;            // what a place links to, with `{path}` and `{line}` to fill in; or empty
};

std::string detectionText(const similarity::Result& result, const TextStyle& style);
std::string listingText(const similarity::Result& result, const TextStyle& style);
std::string pairText(const similarity::Result& result, const similarity::Clone& clone,
                     const TextStyle& style);

}  // namespace saber::report
