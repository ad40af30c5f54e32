#include <fmt/core.h>

#include "analysis/diff/changed_lines.h"
#include "report/diff/evidence_lines.h"
#include "report/diff/formats.h"
#include "report/safe_text.h"

namespace saber::report {
namespace {

constexpr std::string_view kHead = R"(<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'">
<link rel="icon" href="data:,">
<title>saber diff</title>
<style>
:root { color-scheme: light dark; font: 15px/1.5 system-ui, sans-serif; }
body { max-width: 80rem; margin: 2rem auto; padding: 0 1rem; }
section { border: 1px solid #8885; border-left: 4px solid #888; border-radius: 4px; margin: .75rem 0; padding: .5rem 1rem; }
section.changed { border-left-color: #d33; }
section.unchecked { border-left-color: #d90; }
section.same { border-left-color: #2a5; }
h2 { font-size: 1rem; margin: 0; overflow-wrap: anywhere; }
p { margin: .25rem 0; }
small, .remark, .number { opacity: .7; font-weight: normal; }
pre { margin: .5rem 0; overflow-x: auto; tab-size: 4; }
pre > span { display: block; }
.evidence { white-space: pre-wrap; overflow-wrap: anywhere; }
.old { background: #d333; }
.new { background: #2a53; }
.number { user-select: none; }
.sources { display: grid; grid-template-columns: repeat(auto-fit, minmax(20rem, 1fr)); gap: 1rem; }
</style>
</head>
<body>
)";

std::string escaped(std::string_view raw) {
  std::string text;
  for (const char c : printable(raw)) {
    const bool isMarkup = std::string_view("<>&\"'").find(c) != std::string_view::npos;
    text += isMarkup ? fmt::format("&#{};", static_cast<int>(c)) : std::string(1, c);
  }
  return text;
}

// Both revisions side by side, with the lines that only one of them has marked.
std::string sourcesOf(const ShownChange& change) {
  std::array<std::vector<Hash>, 2> lines;
  for (const evidence::SideIndex side : evidence::kSides) {
    if (!change.revisions[side] || change.revisions[side]->source.empty()) return "";
    for (const std::string& line : change.revisions[side]->source) lines[side].push_back(hashText(line));
  }
  const auto isEdited = diff::unmatchedItems(lines[diff::kOld], lines[diff::kNew]);
  std::string html = "<details><summary>Old and new source</summary><div class=\"sources\">";
  for (const evidence::SideIndex side : evidence::kSides) {
    const ShownRevision& revision = *change.revisions[side];
    const char* mark = side == diff::kOld ? "old" : "new";
    html += "<pre>";
    for (std::size_t i = 0; i < revision.source.size(); ++i) {
      html += fmt::format(R"(<span class="{}"><span class="number">{:5} </span>{}</span>)",
                          isEdited[side][i] ? mark : "", revision.firstSourceLine + i,
                          escaped(revision.source[i]));
    }
    html += "</pre>";
  }
  return html + "</div></details>\n";
}

std::string sectionOf(const ShownChange& change) {
  std::string html =
      fmt::format("<section class=\"{}\">\n<h2>{} <code>{}</code> <small>{}:{} {}</small></h2>\n",
                  nameOf(change.status), statusText(change), escaped(change.latest().name),
                  escaped(change.latest().file), change.editedLine, escaped(change.formerly()));
  if (change.status != diff::Status::Changed && !change.reason.empty())
    html += "<p>" + escaped(change.reason) + "</p>\n";
  if (!change.cure.empty()) html += "<p class=\"remark\">What to do: " + escaped(change.cure) + ".</p>\n";
  std::string evidence;
  for (const EvidenceLine& line : evidenceLines(change, Values::Whole)) {
    constexpr std::string_view kClasses[] = {"remark", "call", "old", "new"};
    evidence +=
        fmt::format(R"(<span class="{}">{}</span>)", kClasses[indexOf(line.kind)], escaped(line.labelled()));
  }
  if (!evidence.empty()) html += "<pre class=\"evidence\">" + evidence + "</pre>\n";
  return html + sourcesOf(change) + "</section>\n";
}

}  // namespace

std::string diffHtml(const DiffDocument& document) {
  std::string html =
      fmt::format("{}<h1>saber diff: {}</h1>\n<p>From {} to {}.</p>\n", kHead, escaped(document.tally()),
                  escaped(document.revisions[diff::kOld]), escaped(document.revisions[diff::kNew]));
  for (const std::string& note : document.notes) html += "<p class=\"remark\">" + escaped(note) + ".</p>\n";
  for (const ShownChange& change : document.changes) html += sectionOf(change);
  return html + "</body>\n</html>\n";
}

}  // namespace saber::report
