// A change to the user's source that makes one function call another in place of its own code, or the reason
// why there is no such change.
#pragma once

#include <map>
#include <span>
#include <string>
#include <vector>

#include "core/program.h"
#include "reuse/source/edits.h"

namespace saber::reuse {

struct Patch {
  FunctionId subject{};
  FunctionId candidate{};
  std::string file;
  std::string call;  // the call of the candidate in the new body
  std::vector<Edit> edits;
};

struct PatchRejection {
  enum class Cause : std::uint8_t {
    NotRunTogether,
    NoBodyOfItsOwn,  // a template, a lambda, a constructor or a destructor
    InMacro,
    HasDirectives,
    EditedSinceIndexed,
    OtherLanguage,
    NotVisible,
    NotLinked,
    MakesCycle,
    CannotConvert,
    DoesNotCompile,
    ChangesBehaviour,
    NotShownToBeSame,
  };
  Cause cause{};
  std::string compilerError;  // for DoesNotCompile
};

// The new text of each file that the patches change. An insertion that several of them need is made once.
std::map<std::string, std::string> patchedTexts(std::span<const Patch> patches);

// The patches as one file for `git apply`, with paths relative to `folder`.
std::string unifiedDiff(std::span<const Patch> patches, const std::string& folder);

}  // namespace saber::reuse
