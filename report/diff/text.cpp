#include <fmt/core.h>

#include "report/diff/evidence_lines.h"
#include "report/diff/formats.h"
#include "report/text/page.h"

namespace saber::report {
namespace {

constexpr std::size_t kMostListed = 20;  // of the functions that are same, added or removed

Row headingOf(const Page& page, const DiffDocument& document, const ShownChange& change) {
  constexpr Tone kTones[] = {Tone::Bad, Tone::Doubtful, Tone::Good, Tone::Plain, Tone::Plain};
  return {{statusText(change), change.isFix ? Tone::Good : kTones[indexOf(change.status)]},
          {change.latest().name, Tone::Strong},
          page.place(std::filesystem::path(document.project) / change.latest().file, change.editedLine),
          {change.formerly(), Tone::Faint}};
}

void writeInFull(Page& page, const DiffDocument& document, const ShownChange& change) {
  page.gap();
  page.table(0, std::array{headingOf(page, document, change)});
  if (change.status == diff::Status::Unchecked) {
    page.line(1, {change.reason});
    if (!change.cure.empty()) page.line(1, {{"What to do: " + change.cure + ".", Tone::Faint}});
  }
  for (const EvidenceLine& line :
       evidenceLines(change, page.style().verbose ? Values::Whole : Values::Shortened))
    page.line(1, {{line.labelled(), line.kind == EvidenceLine::Kind::Remark ? Tone::Faint : Tone::Plain}});
}

void writeList(Page& page, const DiffDocument& document, diff::Status status) {
  std::vector<Row> rows;
  for (const ShownChange& change : document.changes) {
    if (change.status != status) continue;
    Row& row = rows.emplace_back(headingOf(page, document, change));
    row.back().text += (row.back().text.empty() || change.reason.empty() ? "" : "; ") + change.reason;
  }
  page.gap();
  page.table(0, page.firstOf(rows, kMostListed));
  page.more(0, rows.size(), kMostListed);
}

}  // namespace

std::string diffText(const DiffDocument& document, const TextStyle& style) {
  Page page(style);
  for (const ShownChange& change : document.changes) {
    if (change.status <= diff::Status::Unchecked) writeInFull(page, document, change);
  }
  for (const diff::Status status : {diff::Status::Same, diff::Status::Added, diff::Status::Removed})
    writeList(page, document, status);
  page.heading(fmt::format("From {} to {}: {}.", document.revisions[diff::kOld],
                           document.revisions[diff::kNew], document.tally()));
  for (const std::string& note : document.notes) page.paragraph(0, {{note + ".", Tone::Faint}});
  return std::move(page).finish();
}

}  // namespace saber::report
