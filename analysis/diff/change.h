// What `saber diff` found out about one function, as data. The program has two code bases: the old revision,
// then the new one. Every array of two is in that order.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "evidence/comparison.h"
#include "similarity/verdict.h"

namespace saber::diff {

inline constexpr evidence::SideIndex kOld = 0;
inline constexpr evidence::SideIndex kNew = 1;

// In the order in which reports list them. The numbers are stored.
enum class Status : std::uint8_t { Changed, Unchecked, Same, Added, Removed };

// One comparison of the two revisions of a function: the edited one, or one through which the edit shows.
struct Trial {
  evidence::FunctionPair pair{};
  evidence::Planning planning = evidence::Planning::Best;
  evidence::Comparison comparison;
  similarity::Judgement judgement;
  bool isPublic = false;   // code outside the project can call the function
  bool isAssumed = false;  // its difference may need a state that the program never makes

  bool showsDifference() const { return comparison.witness || comparison.hasCaveats(); }
};

// Why a function is `same`.
enum class Grounds : std::uint8_t {
  Proof,
  ChangedLinesRan,    // in calls of the function itself
  RanThroughOthers,   // in calls of its callers, or before calls of its class's public methods
  CallersUnaffected,  // it differs, but only on inputs that no caller gives it
};

// Why a function is `unchecked`.
struct Doubt {
  enum class Kind : std::uint8_t {
    Stopped,    // by a limit
    CannotRun,  // for `reason`
    MissingEvidence,
    NoCallAgreed,
    LineNotRun,
    BranchNotTaken,
    InitialValueChanged,  // of `name`
    ParametersChanged,
    FieldsChanged,  // of `name`
  };
  Kind kind{};
  evidence::SideIndex side = kNew;
  std::uint32_t line = 0;
  std::string name;
  Reason reason;
  evidence::MissingEvidence missing;  // about the Change's trial
};

struct Change {
  std::array<std::optional<FunctionId>, 2> functions;
  Status status = Status::Unchecked;
  std::uint32_t editedLine = 0;  // the first changed line of the new revision, or 0

  std::optional<Trial> trial;       // the one that the status rests on
  std::optional<Trial> publicCall;  // another, of a caller, that shows the change too
  Grounds grounds = Grounds::ChangedLinesRan;
  std::optional<evidence::Proof> proof;
  Doubt doubt;
  bool isFix = false;               // only the old revision faults, leaks or hangs
  std::vector<FunctionId> callers;  // all that reach it in the new revision, the nearest first

  // The new revision, if it has one.
  FunctionId function() const { return functions[kNew] ? *functions[kNew] : *functions[kOld]; }
};

}  // namespace saber::diff
