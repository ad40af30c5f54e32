#include <fmt/core.h>

#include "core/text.h"
#include "report/text.h"
#include "report/text/sections.h"
#include "report/text/wording.h"

namespace saber::report {
namespace {

using evidence::InputOrigin;

// Enough to show where a function is stuck, and few enough to keep its row on one line.
constexpr std::size_t kRangesShown = 6;

// "12, 40-44". A range goes on until a line whose branches were all taken.
std::string untakenText(const Page& page, const FunctionEntry& function) {
  std::vector<std::pair<std::uint32_t, std::uint32_t>> ranges;
  bool continuesRange = false;
  for (const auto [line, isAllTaken] : function.branchLines()) {
    if (!isAllTaken && continuesRange) {
      ranges.back().second = line;
    } else if (!isAllTaken) {
      ranges.emplace_back(line, line);
    }
    continuesRange = !isAllTaken;
  }
  std::vector<std::string> parts;
  for (const auto& [first, last] : page.firstOf(ranges, kRangesShown))
    parts.push_back(first == last ? std::to_string(first) : fmt::format("{}-{}", first, last));
  const std::size_t hidden = ranges.size() - parts.size();
  return join(parts, ", ") + (hidden == 0 ? "" : fmt::format(" and {} more", withCommas(hidden)));
}

// "2 built, 12 assumed". Empty if all the inputs are plain generated values, which is the usual case.
std::string originsText(const FunctionEntry& function) {
  std::vector<std::string> parts;
  bool isAllGenerated = true;
  for (std::size_t index = 0; index < function.origins.size(); ++index) {
    if (function.origins[index] == 0) continue;
    const auto origin = static_cast<InputOrigin>(index);
    isAllGenerated &= origin == InputOrigin::Generated;
    parts.push_back(fmt::format("{} {}", withCommas(function.origins[index]), nameOf(origin)));
  }
  return isAllGenerated ? "" : join(parts, ", ");
}

// Makes the rows of the listing, and then explains the terms that they have used.
class Listing {
public:
  explicit Listing(Page& page) : page_(page) {}

  Row entryOf(const FunctionEntry& function) {
    const auto [covered, total] = function.coverage;
    const bool ran = function.status == Status::Analysed || covered > 0;
    Row row{placeOf(page_, function), std::to_string(function.complexity),
            fmt::format("{}/{}", ran ? std::to_string(covered) : "-", total), function.signature};
    if (page_.style().verbose) row.insert(row.begin(), {function.id, Tone::Faint});
    if (function.status == Status::Analysed) {
      row.emplace_back(remarksOn(function), function.varies ? Tone::Doubtful : Tone::Faint);
    } else if (!function.reason.empty()) {
      row.emplace_back(fmt::format("{}: {}", nameOf(function.status), function.reason),
                       function.status == Status::Skipped ? Tone::Doubtful : Tone::Faint);
    }
    return row;
  }

  void writeLegend() const {
    page_.gap();
    if (showsUntaken_) {
      page_.line(0,
                 {{"never taken: the lines with a branch that no call took. In a range, every line that has "
                   "branches has such a branch.",
                   Tone::Faint}});
    }
    if (showsOrigins_) {
      page_.line(0,
                 {{"inputs: generated as plain values, recorded from your tests, built by constructors and "
                   "factories, harvested from the program's own calls, or assumed (filled in by saber, so "
                   "the program may never make them).",
                   Tone::Faint}});
    }
  }

private:
  std::string remarksOn(const FunctionEntry& function) {
    std::vector<std::string> remarks;
    if (function.varies) remarks.emplace_back("its results vary between identical calls");
    if (const std::string lines = untakenText(page_, function); !lines.empty()) {
      remarks.push_back("never taken: " + lines);
      showsUntaken_ = true;
    }
    if (const std::string origins = originsText(function); !origins.empty()) {
      remarks.push_back("inputs: " + origins);
      showsOrigins_ = true;
    }
    return join(remarks, "; ");
  }

  Page& page_;
  bool showsUntaken_ = false;
  bool showsOrigins_ = false;
};

}  // namespace

std::string listingText(const Document& result, const TextStyle& style) {
  Page page(style);
  Listing listing(page);
  for (const CodeBaseEntry& codeBase : result.codeBases) {
    page.heading("Code base " + codeBase.name);
    std::vector<Row> rows(1);
    if (style.verbose) rows.front().emplace_back("id", Tone::Faint);
    for (const char* title : {"place", "complexity", "branches", "function"})
      rows.front().emplace_back(title, Tone::Faint);
    for (const FunctionEntry& function : result.functions) {
      const bool isShown = style.verbose || function.exclusion == Exclusion::None;
      if (isShown && function.codeBase == codeBase.name) rows.push_back(listing.entryOf(function));
    }
    if (rows.size() == 1) rows.front() = {"no functions"};
    page.table(1, rows);
  }
  listing.writeLegend();
  writeSkipped(page, result, SkippedFunctions::Counted);
  writeLeftOut(page, result);
  writeFailedFiles(page, result);
  writeCostliest(page, result);
  page.gap();
  writeCounts(page, result);
  return std::move(page).finish();
}

}  // namespace saber::report
