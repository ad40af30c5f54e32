#include "report/saved.h"

#include <fmt/core.h>

#include <algorithm>
#include <boost/serialization/version.hpp>

#include "core/error.h"
#include "host/files.h"
#include "report/redaction.h"
#include "store/archive.h"
#include "store/database.h"

BOOST_CLASS_VERSION(saber::report::FunctionEntry, 1)

BOOST_CLASS_VERSION(saber::report::ShownSide, 1)
BOOST_CLASS_VERSION(saber::report::ShownComparison, 3)
BOOST_CLASS_VERSION(saber::report::Document, 3)

namespace saber::report {
namespace {

// Raise the number when a type in Document changes without a new class version. An old result is then
// refused, which costs little: `detect` makes it again from cached answers.
constexpr std::string_view kHeader = "saber result 3\n";

// A result from before class version 1 has only groups and near twins. Each becomes a finding.
void addMissingFindings(Document& result) {
  if (!result.findings.empty() || !result.folded.empty()) return;
  const auto add = [&](FindingKind kind, const std::vector<FunctionId>& members,
                       std::vector<ShownClone> pairs, bool isNew) {
    if (members.size() < 2) return;
    similarity::FindingSummary& summary =
        result.findings.emplace_back(ShownFinding{{kind, members}, std::move(pairs), isNew}).summary;
    for (const FunctionId copy : std::span(members).subspan(1)) {
      const FunctionEntry& function = result.function(copy);
      summary.complexity += function.complexity;
      summary.lines += std::max(function.line, function.endLine) - function.line + 1;
    }
  };
  for (const ShownGroup& group : result.groups) {
    std::vector<FunctionId> members;
    for (const GroupMember& member : group.members) {
      if (!member.merelyCalls) members.push_back(member.function);
    }
    std::vector<ShownClone> pairs = group.caveats;
    const auto isInside = [&](const ShownClone& pair) {
      return !pair.through && std::ranges::count(members, pair.subject) > 0 &&
             std::ranges::count(members, pair.candidate) > 0;
    };
    if (const auto run = std::ranges::find_if(result.clones, isInside);
        pairs.empty() && run != result.clones.end())
      pairs = {*run};
    add(FindingKind::Duplicate, members, std::move(pairs), group.isNew);
  }
  for (const ShownClone& twins : result.nearTwins)
    add(FindingKind::NearTwin, {twins.subject, twins.candidate}, {twins}, twins.isNew);
  std::ranges::sort(result.findings, std::greater(), [](const ShownFinding& finding) {
    return std::tie(finding.summary.complexity, finding.summary.lines, finding.summary.members);
  });
}

}  // namespace

Hash saveResult(store::Workspace& workspace, const Document& result) {
  const std::string bytes = std::string(kHeader) + store::pack(result);
  workspace.saveResult(bytes);
  return host::digest(bytes);
}

std::optional<Document> savedResultWith(const store::Workspace& workspace, Hash digest) {
  try {
    const auto bytes = workspace.savedResult();
    if (!bytes || host::digest(*bytes) != digest) return std::nullopt;
    return store::unpack<Document>(std::string_view(*bytes).substr(kHeader.size()));
  } catch (const store::Damaged&) {
    return std::nullopt;
  }
}

Document savedResult(const store::Workspace& workspace) {
  const std::string folder = workspace.folder().string();
  const auto bytes = workspace.savedResult();
  if (!bytes)
    throw InputError(fmt::format("the workspace {} holds no result; run `saber detect` first", folder));
  if (bytes->starts_with(kHeader)) {
    if (auto result = store::unpack<Document>(std::string_view(*bytes).substr(kHeader.size()))) {
      if (workspace.format() == store::kFormatWithSecrets)
        redact(*result, store::redactRecordings(workspace));
      addMissingFindings(*result);
      return std::move(*result);
    }
  }
  throw InputError(fmt::format(
      "the result in {} was saved by another version of saber; run `saber detect` again", folder));
}

}  // namespace saber::report
