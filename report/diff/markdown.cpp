#include <fmt/core.h>

#include <algorithm>
#include <cctype>

#include "core/text.h"
#include "report/diff/evidence_lines.h"
#include "report/diff/formats.h"
#include "report/safe_text.h"

namespace saber::report {
namespace {

// GitHub refuses a comment of more than 65,536 characters.
constexpr std::size_t kMostBytes = 60'000;

// A run of backticks that is longer than any in the text.
std::string fenceFor(std::string_view text, std::size_t shortest) {
  std::size_t run = 0;
  for (const char c : text) {
    run = c == '`' ? run + 1 : 0;
    shortest = std::max(shortest, run + 1);
  }
  return std::string(shortest, '`');
}

std::string code(std::string_view raw) {
  const std::string text = harmless(raw);
  const std::string fence = fenceFor(text, 1);
  return fmt::format("{0}{1}{2}{1}{0}", fence, fence.size() > 1 ? " " : "", text);
}

std::string prose(std::string_view raw) {
  std::string text;
  for (const char c : harmless(raw)) {
    if (std::ispunct(static_cast<unsigned char>(c)) != 0 && c != ',') text += '\\';
    text += c;
    // GitHub finds mentions, references and addresses after it has removed the backslashes.
    if (c == '@' || c == '#' || c == '/') text += "&#8203;";
  }
  return text;
}

std::string titleOf(const ShownChange& change) {
  const std::string formerly = change.formerly();
  return fmt::format("**{}** {} in {}{}", statusText(change), code(change.latest().name),
                     code(fmt::format("{}:{}", change.latest().file, change.editedLine)),
                     formerly.empty() ? "" : " (" + code(formerly) + ")");
}

std::string entryOf(const ShownChange& change) {
  if (change.status != diff::Status::Changed)
    return "- " + titleOf(change) + (change.reason.empty() ? "" : ": " + prose(change.reason)) + "\n";
  std::string block;
  for (const EvidenceLine& line : evidenceLines(change, Values::Shortened)) {
    constexpr char kMarks[] = "# -+";  // the colours of a patch
    block += fmt::format("{} {}\n", kMarks[indexOf(line.kind)], harmless(line.labelled()));
  }
  return fmt::format("{0}\n\n{1}diff\n{2}{1}\n\n", titleOf(change), fenceFor(block, 3), block);
}

}  // namespace

std::string diffMarkdown(const DiffDocument& document) {
  std::string text = fmt::format("### saber diff: {}\n\nFrom {} to {}.\n\n", document.tally(),
                                 code(document.revisions[diff::kOld]), code(document.revisions[diff::kNew]));
  std::size_t leftOut = 0;
  for (const ShownChange& change : document.changes) {
    const std::string entry = entryOf(change);
    if (leftOut > 0 || text.size() + entry.size() > kMostBytes) {
      ++leftOut;
    } else {
      text += entry;
    }
  }
  if (leftOut > 0) text += fmt::format("\nAnd {} more, which `saber report` shows.\n", withCommas(leftOut));
  for (const std::string& note : document.notes) text += "\n" + prose(note) + ".\n";
  return text;
}

}  // namespace saber::report
