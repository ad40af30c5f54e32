// Renders the result of `saber diff`, with one source file for each format. docs/diff.md describes them.
#pragma once

#include <string>

#include "report/diff/document.h"
#include "report/text.h"

namespace saber::report {

std::string diffText(const DiffDocument& document, const TextStyle& style);
std::string diffJson(const DiffDocument& document);
std::string diffXml(const DiffDocument& document);
std::string diffSarif(const DiffDocument& document);
// One file, with no script.
std::string diffHtml(const DiffDocument& document);
// Short enough for a comment on GitHub.
std::string diffMarkdown(const DiffDocument& document);

}  // namespace saber::report
