#include "report/baseline.h"

#include <algorithm>
#include <optional>
#include <set>

#include "core/disjoint_sets.h"
#include "core/operations.h"
#include "core/qualified_names.h"
#include "host/files.h"
#include "report/safe_text.h"
#include "store/sources.h"

namespace saber::report {
namespace {

using Members = std::vector<std::size_t>;
using Field = std::string KnownFunction::*;

// The signature as the compiler spells it. How a report shortens it may change, and a baseline must not.
const std::string& signatureOf(const Program& program, std::size_t index) {
  return program.function(static_cast<FunctionId>(index)).signature;
}

KnownFunction describe(const Program& program, const Document& result, std::size_t index) {
  const FunctionEntry& function = result.functions[index];
  return {validUtf8(function.codeBase), validUtf8(function.file), validUtf8(function.name),
          validUtf8(signatureOf(program, index)),
          toHex(program.function(static_cast<FunctionId>(index)).codeHash)};
}

// The digest leaves out the code base's name, which is often that of the checkout's folder.
std::uint32_t digestOf(const Program& program, FunctionId id, const std::string& file) {
  return hashText(file, hashText(program.function(id).signature, program.reachHash(id)));
}

std::uint32_t digestOf(const Program& program, const Document& result, std::size_t index) {
  return digestOf(program, static_cast<FunctionId>(index), result.functions[index].file);
}

// This digest covers only the function's own code, since an edit to a callee is checked at the callee.
std::uint32_t ownDigestOf(const Program& program, std::size_t index) {
  return hashText(signatureOf(program, index), program.function(static_cast<FunctionId>(index)).codeHash);
}

std::string nameOf(const CodeBase& codeBase, const FailedFile& failure) {
  return validUtf8(std::filesystem::path(failure.file).lexically_proximate(codeBase.root).string());
}

std::uint32_t digestOf(const CodeBase& codeBase, const FailedFile& failure) {
  return hashText(nameOf(codeBase, failure), host::digest(store::presentSource(failure.file).value_or("")));
}

bool isMeantToBeSearched(const FunctionEntry& function) {
  return function.isSubject && function.exclusion == Exclusion::None && function.status != Status::Trivial;
}

std::multiset<std::uint32_t> allOf(const DigestsByFile& byFile) {
  std::multiset<std::uint32_t> all;
  for (const auto& [file, digests] : byFile) all.insert(digests.begin(), digests.end());
  return all;
}

// Removes one occurrence of the digest, if there is any. So a second function with the same digest is new.
bool take(std::multiset<std::uint32_t>& digests, std::uint32_t digest) {
  return !digests.extract(digest).empty();
}

// A function that only forwards to another member does not count as a clone.
Members implementationsOf(const ShownGroup& group) {
  Members members;
  for (const GroupMember& member : group.members) {
    if (!member.merelyCalls) members.push_back(indexOf(member.function));
  }
  return members;
}

Members membersOf(const ShownFinding& finding) {
  Members members;
  std::ranges::transform(finding.summary.members, std::back_inserter(members), indexOf<FunctionId>);
  return members;
}

// Folded clones are accepted too, so that one does not become new when an edit elsewhere unfolds it.
std::vector<Members> findingsOf(const Document& result) {
  std::vector<Members> findings;
  std::ranges::transform(result.findings, std::back_inserter(findings), membersOf);
  for (const ShownGroup& group : result.groups) findings.push_back(implementationsOf(group));
  for (const ShownClone& twins : result.nearTwins)
    findings.push_back({indexOf(twins.subject), indexOf(twins.candidate)});
  return findings;
}

// The sets of fields by which a known function is recognised, from the surest to the loosest: untouched,
// edited, with other parameters, moved to another file, renamed.
std::vector<std::vector<Field>> waysToRecognise() {
  using K = KnownFunction;
  return {{&K::codeBase, &K::file, &K::signature, &K::code},
          {&K::codeBase, &K::file, &K::signature},
          {&K::file, &K::signature, &K::code},
          {&K::file, &K::signature},
          {&K::file, &K::name},
          {&K::name, &K::code},
          {&K::signature},
          {&K::file, &K::code},
          {&K::code}};
}

// The first release listed only the functions that it could run, so its baselines cannot say whether any
// other function is new. It could not run those that need assumed state, many that use the code base's own
// structs, and templates that no file instantiates.
bool isUnknownToFirstRelease(const Program& program, FunctionId id, const FunctionEntry& entry) {
  using enum evidence::InputOrigin;
  const Function& function = program.function(id);
  const auto isOwnStruct = [&](TypeId type) {
    const TypeRef target = pointee(program, program.type(id, type));
    return target->kind == TypeKind::Record && !target->name.starts_with("std::");
  };
  return entry.status != Status::Analysed ||
         entry.origins[indexOf(Harvested)] + entry.origins[indexOf(Assumed)] > 0 || function.takesObject() ||
         isOwnStruct(function.result) ||
         std::ranges::any_of(function.parameters, isOwnStruct, &Parameter::type) ||
         withoutTemplateArguments(function.name) != function.name;
}

// What the baseline says about each of the current functions.
class BaselineMatch {
public:
  BaselineMatch(const Baseline& baseline, const Program& program, const Program& asCompiledThen,
                const Document& result)
      : setOf_(result.functions.size()), unchanged_(result.functions.size()) {
    recognise(baseline, program, result);
    spreadOverPlaces(result);
    findUnchanged(baseline, program, asCompiledThen, result);
  }

  bool isUnchanged(std::size_t function) const { return unchanged_[function]; }
  bool wasInFinding(std::size_t function) const { return setOf_[function].has_value(); }
  bool wereClones(std::size_t one, std::size_t other) const {
    return setOf_[one] && setOf_[one] == setOf_[other];
  }
  bool accepts(std::size_t one, std::size_t other) const {
    return one == other || wereClones(one, other) || (isUnchanged(one) && isUnchanged(other));
  }

private:
  // A known function is found at most once, so a copy of it is new.
  void recognise(const Baseline& baseline, const Program& program, const Document& result) {
    std::vector<KnownFunction> today;
    for (std::size_t index = 0; index < setOf_.size(); ++index)
      today.push_back(describe(program, result, index));
    std::vector<std::pair<const KnownFunction*, std::size_t>> missing;
    for (std::size_t set = 0; set < baseline.clones.size(); ++set) {
      for (const KnownFunction& known : baseline.clones[set]) missing.emplace_back(&known, set);
    }
    for (const std::vector<Field>& fields : waysToRecognise()) {
      const auto keyOf = [&](const KnownFunction& function) {
        Hash key = 0;
        for (const Field field : fields) key = hashText(function.*field, key);
        return key;
      };
      std::multimap<Hash, std::size_t> unclaimed;
      for (std::size_t index = 0; index < today.size(); ++index) {
        if (!setOf_[index]) unclaimed.emplace(keyOf(today[index]), index);
      }
      std::erase_if(missing, [&](const auto& entry) {
        const auto [found, end] = unclaimed.equal_range(keyOf(*entry.first));
        if (found == end) return false;
        setOf_[found->second] = entry.second;
        unclaimed.erase(found);
        return true;
      });
    }
  }

  // All instances of a template share one source, so they get the same set.
  void spreadOverPlaces(const Document& result) {
    const auto placeOf = [&](std::size_t index) {
      const FunctionEntry& function = result.functions[index];
      return std::tuple(std::string_view(function.path), function.line,
                        withoutTemplateArguments(function.name));
    };
    std::map<decltype(placeOf(0)), std::size_t> sets;
    for (std::size_t index = 0; index < setOf_.size(); ++index) {
      if (setOf_[index]) sets.emplace(placeOf(index), *setOf_[index]);
    }
    for (std::size_t index = 0; index < setOf_.size(); ++index) {
      const auto found = sets.find(placeOf(index));
      if (!setOf_[index] && found != sets.end()) setOf_[index] = found->second;
    }
  }

  // If more functions have a digest than had it in the baseline, one is a new copy, so none counts as
  // unchanged.
  void findUnchanged(const Baseline& baseline, const Program& program, const Program& asCompiledThen,
                     const Document& result) {
    const std::multiset<std::uint32_t> before = allOf(baseline.searched);
    std::map<std::uint32_t, Members> now;
    for (std::size_t index = 0; index < unchanged_.size(); ++index) {
      const FunctionEntry& function = result.functions[index];
      const std::optional<FunctionId> then =
          asCompiledThen.withKey(program.key(static_cast<FunctionId>(index)));
      if (then && function.status == Status::Analysed)
        now[digestOf(asCompiledThen, *then, function.file)].push_back(index);
    }
    for (const auto& [digest, functions] : now) {
      for (const std::size_t index : functions) unchanged_[index] = functions.size() <= before.count(digest);
    }
    std::multiset<std::uint32_t> unsearched = allOf(baseline.unsearched.value_or(DigestsByFile()));
    std::set<Hash> searchedCode;
    for (const FunctionId id : program.functions()) {
      if (unchanged_[indexOf(id)]) searchedCode.insert(program.reachHash(id));
    }
    for (const FunctionId id : program.functions()) {
      const std::size_t index = indexOf(id);
      if (unchanged_[index]) continue;
      unchanged_[index] = baseline.unsearched
                              ? take(unsearched, ownDigestOf(program, index))
                              : isUnknownToFirstRelease(program, id, result.functions[index]) &&
                                    !searchedCode.contains(program.reachHash(id));
    }
  }

  std::vector<std::optional<std::size_t>> setOf_;
  std::vector<bool> unchanged_;
};

// Marks the members that are new. Returns whether any two of them form a pair that is not accepted.
bool markNewMembers(const Members& members, const BaselineMatch& known, Document& result) {
  bool isNew = false;
  for (const std::size_t one : members) {
    if (std::ranges::all_of(members, [&](std::size_t other) { return known.accepts(one, other); })) continue;
    isNew = true;
    const auto wasItsClone = [&](std::size_t other) { return other != one && known.wereClones(one, other); };
    if (!known.isUnchanged(one) && std::ranges::none_of(members, wasItsClone))
      result.functions[one].isNew = true;
  }
  return isNew;
}

// The function and the other members of its groups, any of which may represent it among the near twins.
Members withGroupMembers(FunctionId function, const Document& result) {
  Members members{indexOf(function)};
  for (const ShownGroup& group : result.groups) {
    if (std::ranges::count(group.members, function, &GroupMember::function) == 0) continue;
    for (const GroupMember& member : group.members) members.push_back(indexOf(member.function));
  }
  return members;
}

}  // namespace

Baseline baselineOf(const SearchedCode& code, const Document& result) {
  const Program& program = code.program;
  std::set<std::size_t> rewritten;
  for (const auto* findings : {&result.findings, &result.folded}) {
    for (const ShownFinding& finding : *findings) {
      if (finding.summary.kind == FindingKind::Library) rewritten.insert(indexOf(finding.summary.members[0]));
    }
  }
  DisjointSets connected(result.functions.size());
  for (const Members& members : findingsOf(result)) {
    for (const std::size_t member : members) connected.join(member, members.front());
  }

  Baseline baseline;
  auto& unsearched = baseline.unsearched.emplace();
  for (const auto& [codeBase, failure] : code.failedFiles)
    unsearched[nameOf(*codeBase, *failure)].push_back(digestOf(*codeBase, *failure));
  std::map<std::size_t, std::vector<KnownFunction>> sets;
  for (std::size_t index = 0; index < result.functions.size(); ++index) {
    const FunctionEntry& function = result.functions[index];
    if (function.status == Status::Skipped && isMeantToBeSearched(function))
      unsearched[validUtf8(function.file)].push_back(ownDigestOf(program, index));
    sets[connected.leaderOf(index)].push_back(describe(program, result, index));
    if (function.status == Status::Analysed && function.isSubject)
      baseline.searched[validUtf8(function.file)].push_back(digestOf(program, result, index));
  }
  for (auto& [leader, set] : sets) {
    std::ranges::sort(set);
    if (set.size() > 1 || rewritten.contains(leader)) baseline.clones.push_back(std::move(set));
  }
  std::ranges::sort(baseline.clones);
  for (auto& [file, digests] : baseline.searched) std::ranges::sort(digests);
  for (auto& [file, digests] : unsearched) std::ranges::sort(digests);
  return baseline;
}

std::vector<Unchecked> uncheckedCode(const Baseline& baseline, const SearchedCode& code,
                                     const Document& result) {
  std::multiset<std::uint32_t> searched = allOf(baseline.searched);
  std::multiset<std::uint32_t> unsearched =
      baseline.unsearched ? allOf(*baseline.unsearched) : std::multiset<std::uint32_t>();
  std::vector<Unchecked> unchecked;
  for (const auto& [codeBase, failure] : code.failedFiles) {
    // Without the list, only a file that was searched then is known to have changed.
    const bool isNew = baseline.unsearched ? !take(unsearched, digestOf(*codeBase, *failure))
                                           : baseline.searched.contains(nameOf(*codeBase, *failure));
    if (isNew) unchecked.push_back({.path = failure->file, .reason = failure->reason});
  }
  for (std::size_t index = 0; index < result.functions.size(); ++index) {
    const FunctionEntry& function = result.functions[index];
    if (!isMeantToBeSearched(function)) continue;
    const bool wasRun = function.status == Status::Analysed;
    if (!std::ranges::binary_search(code.outdated, static_cast<FunctionId>(index))) {
      if (!result.undone && (wasRun || !baseline.unsearched)) continue;
      if (take(searched, digestOf(code.program, result, index)) ||
          take(unsearched, ownDigestOf(code.program, index)))
        continue;
    }
    unchecked.push_back(
        {function.name, function.path, function.line,
         wasRun ? "the run was stopped before all its pairs were compared" : function.reason});
  }
  return unchecked;
}

void markNew(const Baseline& baseline, const Program& program, const Program& asCompiledThen,
             Document& result) {
  const BaselineMatch known(baseline, program, asCompiledThen, result);
  for (FunctionEntry& function : result.functions) function.isNew = false;
  for (ShownGroup& group : result.groups)
    group.isNew = markNewMembers(implementationsOf(group), known, result);
  const auto areNewTwins = [&](FunctionId first, FunctionId second) {
    const Members others = withGroupMembers(second, result);
    const auto hasAcceptedTwin = [&](std::size_t one) {
      return std::ranges::any_of(others, [&](std::size_t other) { return known.accepts(one, other); });
    };
    return std::ranges::none_of(withGroupMembers(first, result), hasAcceptedTwin) &&
           markNewMembers({indexOf(first), indexOf(second)}, known, result);
  };
  for (ShownClone& twins : result.nearTwins) twins.isNew = areNewTwins(twins.subject, twins.candidate);
  for (ShownFinding& finding : result.findings) {
    const std::vector<FunctionId>& members = finding.summary.members;
    if (finding.summary.kind == FindingKind::Library) {
      const std::size_t function = indexOf(members[0]);
      finding.isNew = !known.isUnchanged(function) && !known.wasInFinding(function);
      result.functions[function].isNew |= finding.isNew;
      continue;
    }
    finding.isNew = finding.summary.kind == FindingKind::NearTwin
                        ? areNewTwins(members[0], members[1])
                        : markNewMembers(membersOf(finding), known, result);
  }
}

}  // namespace saber::report
