// Why something could not be done, as data. A worker process sends a Reason instead of a sentence, and
// report/wording/reasons.cpp has the sentence for each cause.
#pragma once

#include <cstdint>
#include <exception>
#include <string>
#include <vector>

#include "core/serialize.h"

namespace saber {

enum class Cause : std::uint8_t {
  None,

  // A text from a part of saber that runs outside the workers, or from a library. It is the one name.
  Message,

  // How a call ended. The name, where there is one, is a mangled type or symbol.
  Throws,
  ThrowsForeignException,
  ThrowsBadAlloc,
  ThrowsLengthError,
  CallsForbidden,
  UsesUndefined,
  UsesUnknownSymbol,
  ReadsNull,
  WritesNull,
  ReadsOutOfBounds,
  WritesOutOfBounds,
  WritesConstant,
  IndexesGlobalOutOfBounds,
  IndexesPastMember,
  FollowsBadPointer,
  ClassifiesNonCharacter,
  UsesClosedFile,
  FreesUnallocated,
  DividesByZero,
  ExecutesTrap,
  ReachesUnreachable,
  PrintsWithBadFormat,
  PrintsIntoItself,

  ScansWithBadFormat,
  CallsAbort,
  CallsExit,
  ExitsWithStatus,

  CallsTerminate,
  CallsPureVirtual,
  FailsAssertion,
  Overflows,
  RunsTooLong,
  OverflowsStack,
  AllocatesTooMuch,
  WritesTooMuch,
  PrintsTooMuch,
  KeepsCallingKernel,
  WaitsForever,
  TouchesTooMuchState,
  MakesTooManyThreadKeys,
  GetsNoObject,
  LeavesUnreadableOutput,
  DoesNotComplete,
  CannotTakeInput,

  // Why values of a type cannot be made. The first name is the type's, and the second that of a part of it.
  UnknownLayout,
  OnlyDeclared,
  FromLibcxx,
  ArrayOfUnknownLength,
  ArrayTooLong,
  PointsToUnknown,
  RefersToUnknown,
  RefersToHolder,
  IsUnion,
  IsLock,
  BitsetSize,
  UnknownDeleter,
  UnusableBase,
  HasVirtualFunctions,
  HasPrivateFields,
  HoldsUndefined,
  UnknownAllocator,
  UnknownHasher,
  UnknownComparator,
  NoValues,

  // Why a function cannot be run.
  CannotMakeParameter,
  TakesStreamByValue,
  TooManyParameters,
  UnsupportedFunctionObject,
  CannotPassArguments,
  ConstructsAbstractClass,
  NoConstructor,
  CannotCompile,
  CannotLink,
  FileTooLarge,
  NoCallCompleted,
  NeedsAssumedState,
  EndsWorker,
  DamagesWorker,
  StoppedBeforeItsTurn,

  // An output that a function writes and that cannot be compared.
  UnreadablePart,
  UnreadableGlobal,
  UnfollowedGlobals,
  MemoryShownToKernel,

  // Why the debug use case found no clone of a suspect.
  SuspectCannotRun,
  NoValidTest,
  NoFaultyCallRecorded,
  NoOtherFunction,
  NoValidCallReplayed,
  NoFunctionAgrees,
  NoCloneRan,
  StoppedBeforeItsClones,
  LessSuspicious,

  // Why a clone is no fix. The name, where there is one, is that of a test or an output.
  CloneFails,
  CloneFailsInTest,
  NotTried,
  OutputNotConvertible,
  OutputIsPrinted,
  OutputIsException,
  TooManyReruns,
  TestHasNoCommand,
  TestsKeepMakingCalls,
  DiffersOnlyInFlaggedTests,
  TestStillFails,
  ValidTestFails,
  TestIsSkipped,
  TestDidNotRun,
  TestPassesAnyway,
  RerunIsReadOnly,

  // Why `amplify` wrote no test.
  TestCannotMake,
  TestCannotName,
  NoPublicConstructor,
  ForCaller,
  EachInputThatArrived,
  EachCallThatArrived,
  NoInputArrives,
  FreesTestVariable,
  WhenFreed,
  LeaksObject,
  LeaksMemory,
  ResultsVary,
  NothingToCheck,
  InSandbox,
  NotCompiled,

  // Why `transplant` passed over a function or a test.
  ForTest,
  CannotRunForDonor,
};

struct Reason {
  Cause cause = Cause::None;
  std::vector<std::string> names;  // of the types, symbols, parameters or tests that it is about
  std::vector<Reason> inner;       // at most one: the reason behind this one
  std::uint64_t count = 0;

  explicit operator bool() const { return cause != Cause::None; }
  bool operator==(const Reason&) const = default;
  SABER_SERIALIZE(cause, names, inner, count)
};

// No reason if the text is empty.
inline Reason message(const std::string& text) {
  return text.empty() ? Reason{} : Reason{Cause::Message, {text}};
}

// Thrown when a function cannot be run or a piece of work cannot be done. It never ends the whole run.
class Unsupported : public std::exception {
public:
  explicit Unsupported(Reason why) : reason(std::move(why)) {}
  explicit Unsupported(const std::string& text) : reason(message(text)) {}

  Reason reason;
};

}  // namespace saber
