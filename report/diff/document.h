// The result of `saber diff`, put into words. Every format renders it, and the last one is saved in the
// workspace. Each array of two has the old revision first, and then the new one.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "analysis/diff/change.h"
#include "report/document.h"

namespace saber::report {

// One input on which the revisions differ.
struct ShownDifference {
  std::string function;  // the one that is called: the edited function, or one that shows its change
  std::optional<evidence::CaveatKind> caveat;  // none for a witness
  std::string summary;  // of a caveat: "the old code faults where the new code does not"
  ShownCall call;
  bool isAssumed = false;
  SABER_SERIALIZE(function, caveat, summary, call, isAssumed)
};

struct ShownRevision {
  std::string name;
  std::string file;  // relative to the project
  std::uint32_t line = 0;
  std::uint32_t firstSourceLine = 0;
  std::vector<std::string> source;  // only if it is changed or unchecked
  SABER_SERIALIZE(name, file, line, firstSourceLine, source)
};

// A function, or a file that does not compile. The name of a file is its path.
struct ShownChange {
  std::array<std::optional<ShownRevision>, 2> revisions;
  std::uint32_t editedLine = 0;  // where to point a reader: the first changed line, if it is known
  diff::Status status = diff::Status::Unchecked;
  std::string reason;
  std::string cure;
  std::optional<evidence::Proof> proof;
  bool isFix = false;

  std::optional<ShownDifference> witness;
  std::vector<ShownDifference> caveats;
  std::string agreeWhen;
  std::optional<ShownDifference> throughCaller;
  std::vector<std::string> callers;  // the nearest first

  // The new revision, if it has one.
  const ShownRevision& latest() const {
    return revisions[diff::kNew] ? *revisions[diff::kNew] : *revisions[diff::kOld];
  }
  // The witness, the caveats, and the call through a caller.
  std::vector<ShownDifference> differences() const;
  // "was parse in a.c", or empty if it kept its name and file.
  std::string formerly() const;
  SABER_SERIALIZE(revisions, editedLine, status, reason, cure, proof, isFix, witness, caveats, agreeWhen,
                  throughCaller, callers)
};

struct DiffDocument {
  std::array<std::string, 2> revisions;
  std::string project;  // absolute
  std::vector<ShownChange> changes;
  std::vector<std::string> notes;

  std::size_t count(diff::Status status) const;
  // "1 changed, 2 same".
  std::string tally() const;
  SABER_SERIALIZE(revisions, project, changes, notes)
};

std::string_view nameOf(diff::Status status);

// "a, b, c and 4 more".
std::string someOf(const std::vector<std::string>& names);

}  // namespace saber::report
