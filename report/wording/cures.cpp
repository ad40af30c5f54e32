#include "report/wording/cures.h"

#include <utility>

namespace saber::report {
namespace {

constexpr std::string_view kRunsWhenCalled = "nothing is needed, because it runs when other code calls it";
constexpr std::string_view kCallFromWrapper =
    "call it from a small function with plain parameters, which saber can run";

// Indexing stores a refusal as text, so each one is recognised by a part of its text.
constexpr std::pair<std::string_view, std::string_view> kRefusalCures[] = {
    {"since it was compiled", "update the code base, in the way that the reason says"},
    {"is the program's entry point",
     "nothing is needed, because the functions that it calls are run by themselves"},
    {"is a lambda", kRunsWhenCalled},

    {"is only compiled to build the base", kRunsWhenCalled},
    {"is a coroutine", "call it from an ordinary function that runs it to its end"},
    {"is written in assembly", "saber cannot run it, so leave it out with a `saber: ignore` comment"},
    {"which this processor lacks",
     "run saber on a processor that has the feature, or index the code without the flag that enables it"},
    {"debug information does not describe", kCallFromWrapper},
};

std::string_view cureForMessage(std::string_view text) {
  for (const auto& [part, cure] : kRefusalCures) {
    if (text.find(part) != std::string_view::npos) return cure;
  }
  return "this may be a bug in saber; leave the function out with a `saber: ignore` comment";
}

std::string_view cureForInner(const Reason& reason, Cause ifNone) {
  const std::string_view cure = reason.inner.empty() ? "" : cureFor(reason.inner[0]);
  return cure.empty() ? cureFor({ifNone}) : cure;
}

}  // namespace

std::string_view cureFor(const Reason& reason) {
  switch (reason.cause) {
    using enum Cause;
    case Message:
      return cureForMessage(reason.names.empty() ? std::string_view() : reason.names[0]);
    case NoCallCompleted:
      return cureForInner(reason, DoesNotComplete);
    case CannotMakeParameter:
      return cureForInner(reason, NoValues);

    case Throws:
    case ThrowsForeignException:
    case ReadsNull:
    case WritesNull:
    case ReadsOutOfBounds:
    case WritesOutOfBounds:
    case WritesConstant:
    case IndexesGlobalOutOfBounds:
    case FollowsBadPointer:
    case ClassifiesNonCharacter:
    case UsesClosedFile:
    case FreesUnallocated:
    case DividesByZero:
    case IndexesPastMember:
    case PrintsWithBadFormat:
    case PrintsIntoItself:
    case ScansWithBadFormat:
    case CallsPureVirtual:
    case FailsAssertion:
    case Overflows:
    case LeavesUnreadableOutput:
    case DoesNotComplete:
    case NeedsAssumedState:
    case CannotTakeInput:
      return "supply valid inputs: record your tests with `saber record`, or name `factories` or `samples` "
             "in .saber.yaml";

    case ExecutesTrap:
    case ReachesUnreachable:
    case CallsAbort:
    case CallsExit:
    case ExitsWithStatus:
    case CallsTerminate:
      return "nothing is needed if it never returns; otherwise record your tests with `saber record`";

    case ThrowsBadAlloc:
    case ThrowsLengthError:
    case RunsTooLong:
    case OverflowsStack:
    case AllocatesTooMuch:
    case WritesTooMuch:
    case PrintsTooMuch:
    case TouchesTooMuchState:
      return "record tests that call it on small inputs with `saber record`, or leave it out with a "
             "`saber: ignore` comment";

    case CallsForbidden:
    case KeepsCallingKernel:
    case WaitsForever:
    case MakesTooManyThreadKeys:
      return "move what it computes into a function of its own, or leave it out with a `saber: ignore` "
             "comment";

    case UsesUndefined:
    case UsesUnknownSymbol:
      return "index the sources that define the symbol, in the same code base";

    case OnlyDeclared:
    case HoldsUndefined:
      return "index the sources that define the type, in the same code base";

    case FromLibcxx:
      return "index the code with the flag -stdlib=libstdc++";

    case GetsNoObject:
    case UnknownLayout:
    case ArrayOfUnknownLength:
    case ArrayTooLong:
    case PointsToUnknown:
    case RefersToUnknown:
    case RefersToHolder:
    case IsUnion:
    case IsLock:
    case BitsetSize:
    case UnknownDeleter:
    case UnusableBase:
    case HasVirtualFunctions:
    case HasPrivateFields:
    case UnknownAllocator:
    case UnknownHasher:
    case UnknownComparator:
    case NoValues:
    case NoConstructor:
      return "name a function that makes the object under `factories` in .saber.yaml, or record your tests "
             "with `saber record`";

    case TakesStreamByValue:
    case TooManyParameters:
    case UnsupportedFunctionObject:
    case CannotPassArguments:
      return kCallFromWrapper;

    case ConstructsAbstractClass:
      return kRunsWhenCalled;

    case CannotCompile:
    case CannotLink:
    case FileTooLarge:
      return "move the function to another file, or leave its file out with --exclude";

    case EndsWorker:
    case DamagesWorker:
      return "check the set-up with `saber doctor`, or leave the function out with a `saber: ignore` comment";

    case StoppedBeforeItsTurn:
      return "run the command again, which continues where this run stopped";

    default:
      return "";
  }
}

}  // namespace saber::report
