#include "report/findings.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

namespace saber::report {

std::string_view foldText(Fold fold) {
  constexpr std::string_view kTexts[] = {"instances of one template or macro",
                                         "overloads of one name",
                                         "wrappers",
                                         "leaving the work to one callee",
                                         "variants written side by side",
                                         "too small to merge",
                                         "mirror images",
                                         "alike by chance",
                                         "one-line versions of library functions"};
  return kTexts[indexOf(fold)];
}

std::string reasonOf(const Document& result, const ShownFinding& finding) {
  if (const ShownClone* pair = finding.weakestPair()) return pair->judgement.reason;
  for (const FunctionId member : finding.summary.members) {
    const FunctionEntry& function = result.function(member);
    if (function.status == Status::Trivial)
      return fmt::format("{} was not run, because as compiled it {}", function.name, function.reason);
    if (function.status == Status::Skipped)
      return fmt::format("{} cannot be run: {}", function.name, function.reason);
  }
  return {};
}

std::string conditionOf(const ShownFinding& finding) {
  const ShownClone* pair = finding.weakestPair();
  return pair ? pair->evidence.agreeWhen : "";
}

std::string libraryText(const Document& result, const ShownFinding& finding) {
  const ShownClone& pair = finding.pairs.at(0);
  return result.function(pair.candidate).name + (pair.judgement.agrees() ? "" : ", except on some inputs");
}

std::string originText(const LibraryFunction& library) {
  const catalogue::Label& label = library.label;
  std::string text = nameOf(label.standard);
  if (label.standard.family != catalogue::Standard::Family::Builtin)
    text = (label.header.empty() ? library.function.path : label.header) + ", " + text;
  return label.precondition.empty() ? text : text + ", requires " + label.precondition;
}

std::vector<const ShownClone*> otherSimilarPairs(const Document& result) {
  std::vector<std::vector<const ShownGroup*>> groupsOf(result.functions.size());
  const auto groups = [&](FunctionId function) -> auto& { return groupsOf[indexOf(function)]; };
  for (const ShownGroup& group : result.groups) {
    for (const GroupMember& member : group.members) groups(member.function).push_back(&group);
  }
  std::set<std::pair<FunctionId, FunctionId>> shown;
  for (const ShownClone& twins : result.nearTwins) shown.insert(std::minmax(twins.subject, twins.candidate));
  for (const ShownFinding& finding : result.findings) {
    for (const ShownClone& pair : finding.pairs) shown.insert(std::minmax(pair.subject, pair.candidate));
  }

  std::vector<const ShownClone*> ranked;
  for (const ShownClone& clone : result.clones) ranked.push_back(&clone);
  std::ranges::sort(ranked, {}, [](const ShownClone* clone) { return std::pair(-clone->score, clone); });

  std::vector<const ShownClone*> others;
  for (const ShownClone* clone : ranked) {
    const auto& own = groups(clone->subject);
    const bool grouped = std::ranges::find_first_of(own, groups(clone->candidate)) != own.end();
    if (!grouped && shown.insert(std::minmax(clone->subject, clone->candidate)).second)
      others.push_back(clone);
  }
  return others;
}

}  // namespace saber::report
