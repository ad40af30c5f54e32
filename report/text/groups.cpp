#include <fmt/core.h>

#include "core/text.h"
#include "report/text/sections.h"
#include "report/text/wording.h"

namespace saber::report {
namespace {

// Enough to see what kind of difference a group hides, without burying its members.
constexpr std::size_t kCaveatsShown = 2;
// About two screens.
constexpr std::size_t kNearTwinsShown = 15;

void writeGroup(Page& page, const Document& result, const ShownGroup& group,
                const std::vector<GroupMember>& members) {
  evidence::Coverage branches;
  std::vector<Row> rows;
  for (const GroupMember& member : members) {
    branches.covered += member.coverage.covered;
    branches.total += member.coverage.total;
    rows.push_back(rowOf(page, result.function(member.function)));
    if (member.merelyCalls)
      rows.back().emplace_back("only calls " + result.function(*member.merelyCalls).name, Tone::Faint);
  }
  page.gap();
  page.line(1, {phraseOf(group.verdict), ": ", agreementText(group.agreed, branches)});
  page.table(2, rows);
  if (const std::size_t folded = group.members.size() - members.size()) {
    page.line(2, {{fmt::format("and {} one of these", counted(folded, "that only calls", "that only call")),
                   Tone::Faint}});
  }
  for (const ShownClone& caveat : page.firstOf(group.caveats, kCaveatsShown))
    PairWording(page, result, caveat).writeDomain(2);
  page.more(2, group.caveats.size(), kCaveatsShown);
}

}  // namespace

std::vector<GroupMember> implementationsIn(const ShownGroup& group) {
  std::vector<GroupMember> members = group.members;
  std::erase_if(members, [](const GroupMember& member) { return member.merelyCalls.has_value(); });
  return members;
}

void writeGroups(Page& page, const Document& result) {
  std::size_t shown = 0;
  for (const ShownGroup& group : result.groups) {
    const std::vector<GroupMember> members = page.style().verbose ? group.members : implementationsIn(group);
    if (members.size() < 2) continue;
    if (shown++ == 0) page.heading("Functions that behave the same");
    writeGroup(page, result, group, members);
  }
  if (const std::size_t folded = result.groups.size() - shown) {
    page.gap();
    page.line(0,
              {{fmt::format("Not shown: {} of a function and those that only call it (--verbose shows all).",
                            counted(folded, "group")),
                Tone::Faint}});
  }
}

void writeNearTwins(Page& page, const Document& result) {
  if (result.nearTwins.empty()) return;
  page.heading("Near twins: alike almost everywhere, so one may have a bug");
  for (const ShownClone& twins : page.firstOf(result.nearTwins, kNearTwinsShown)) {
    const PairWording pair(page, result, twins);
    page.gap();
    page.line(1, {phraseOf(twins.judgement.verdict), ": ", nearAgreementText(twins.evidence.agreement)});
    pair.writeFunctions(2);
    pair.writeWitnesses(2);
  }
  page.gap();
  page.more(1, result.nearTwins.size(), kNearTwinsShown);
}

}  // namespace saber::report
