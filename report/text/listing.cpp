#include <fmt/core.h>

#include "report/text.h"
#include "report/text/sections.h"
#include "report/text/wording.h"

namespace saber::report {
namespace {

Row entryOf(const Page& page, const FunctionEntry& function) {
  const auto [covered, total] = function.coverage;
  const bool ran = function.status == Status::Analysed;
  Row row{placeOf(page, function), std::to_string(function.complexity),
          fmt::format("{}/{}", ran ? std::to_string(covered) : "-", total), function.signature};
  if (page.style().verbose) row.insert(row.begin(), {function.id, Tone::Faint});
  if (!function.reason.empty()) {
    row.emplace_back(fmt::format("{}: {}", nameOf(function.status), function.reason),
                     function.status == Status::Skipped ? Tone::Doubtful : Tone::Faint);
  } else if (function.varies) {
    row.emplace_back("its results vary between identical calls", Tone::Doubtful);
  }
  return row;
}

}  // namespace

std::string listingText(const Document& result, const TextStyle& style) {
  Page page(style);
  for (const CodeBaseEntry& codeBase : result.codeBases) {
    page.heading("Code base " + codeBase.name);
    std::vector<Row> rows(1);
    if (style.verbose) rows.front().emplace_back("id", Tone::Faint);
    for (const char* title : {"place", "complexity", "branches", "function"})
      rows.front().emplace_back(title, Tone::Faint);
    for (const FunctionEntry& function : result.functions) {
      const bool isShown = style.verbose || function.exclusion == Exclusion::None;
      if (isShown && function.codeBase == codeBase.name) rows.push_back(entryOf(page, function));
    }
    if (rows.size() == 1) rows.front() = {"no functions"};
    page.table(1, rows);
  }
  writeLeftOut(page, result);
  writeFailedFiles(page, result);
  page.gap();
  writeCounts(page, result);
  return std::move(page).finish();
}

}  // namespace saber::report
