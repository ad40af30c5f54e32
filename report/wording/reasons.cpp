#include "report/wording/reasons.h"

#include <fmt/format.h>

#include "core/demangle.h"
#include "core/text.h"

namespace saber::report {
namespace {

// {0} and {1} stand for the names. {type} and {symbol} stand for the first name, demangled.
std::string_view formOf(Cause cause) {
  // clang-format off
  switch (cause) {
    using enum Cause;
    case None: break;
    case Message: return "{0}";
    case Throws: return "throws {type}";
    case ThrowsForeignException: return "throws a foreign exception";
    case ThrowsBadAlloc: return "throws std::bad_alloc";
    case ThrowsLengthError: return "throws std::length_error";
    case CallsForbidden: return "calls {symbol}, which is not allowed";
    case UsesUndefined: return "uses {symbol}, which nothing defines";
    case UsesUnknownSymbol: return "uses a symbol, which nothing defines";
    case ReadsNull: return "reads through a null pointer";
    case WritesNull: return "writes through a null pointer";
    case ReadsOutOfBounds: return "reads out of bounds";
    case WritesOutOfBounds: return "writes out of bounds";
    case WritesConstant: return "writes to a constant";
    case IndexesGlobalOutOfBounds: return "indexes a global out of bounds";
    case FollowsBadPointer: return "follows a bad pointer";
    case ClassifiesNonCharacter: return "classifies a value that is no character";
    case UsesClosedFile: return "uses a FILE that is not open";
    case FreesUnallocated: return "frees memory that is not allocated";
    case DividesByZero: return "divides by zero";
    case ExecutesTrap: return "executes a trap";
    case ReachesUnreachable: return "reaches unreachable code";
    case PrintsWithBadFormat: return "prints with a bad format";
    case ScansWithBadFormat: return "scans with a bad format";
    case CallsAbort: return "calls abort";
    case CallsExit: return "calls exit";
    case ExitsWithStatus: return "calls exit({0})";
    case PrintsIntoItself: return "prints a buffer into itself";
    case CallsTerminate: return "calls std::terminate";
    case CallsPureVirtual: return "calls a pure virtual function";
    case FailsAssertion: return "fails an assertion";
    case Overflows: return "overflows";
    case RunsTooLong: return "runs too long";
    case OverflowsStack: return "overflows the stack";
    case AllocatesTooMuch: return "allocates too much";
    case WritesTooMuch: return "writes more than there is room for";
    case PrintsTooMuch: return "prints too much";
    case KeepsCallingKernel: return "keeps calling the kernel";
    case WaitsForever: return "waits for another thread that never acts";
    case TouchesTooMuchState: return "reads more state than saber fills in for one call";
    case MakesTooManyThreadKeys: return "makes too many thread keys";
    case GetsNoObject: return "gets no object from its constructors and factories";
    case LeavesUnreadableOutput: return "leaves an output that is broken, cyclic or too large";
    case DoesNotComplete: return "does not complete";
    case CannotTakeInput: return "cannot take this input";
    case UnknownLayout: return "{0} has a layout that is not known";
    case OnlyDeclared: return "{0} is declared but never defined";
    case FromLibcxx: return "{0} is from libc++, and only the layouts of libstdc++ are known";
    case ArrayOfUnknownLength: return "{0} is an array of unknown length";
    case ArrayTooLong: return "{0} is too long to be a value";
    case PointsToUnknown: return "{0} points to something that is not known";
    case RefersToUnknown: return "{0} refers to something that is not known";
    case RefersToHolder: return "{0} refers to an object that holds it";
    case IsUnion: return "{0} is a union, and its live member is not known";
    case IsLock: return "{0} is a lock";
    case BitsetSize: return "{0} is not of 1 to 64 bits";
    case UnknownDeleter: return "{0} has a deleter that is not known";
    case UnusableBase: return "{0} has a base that is virtual or never defined";
    case HasVirtualFunctions: return "{0} has virtual functions";
    case HasPrivateFields: return "{0} has constructors and private fields";
    case HoldsUndefined: return "{0} holds {1}, which is never defined";
    case UnknownAllocator: return "{0} has the allocator {1}, which is not known";
    case UnknownHasher: return "{0} has the hasher {1}, which is not known";
    case UnknownComparator: return "{0} has the comparator {1}, which is not known";
    case NoValues: return "values of {0} cannot be made";
    case CannotMakeParameter: return "cannot make `{0}`: {inner}";
    case TakesStreamByValue: return "takes a stream by value";
    case TooManyParameters: return "has more than {count} parameters";
    case UnsupportedFunctionObject: return "{0} has no stand-in";
    case CannotPassArguments: return "its arguments cannot be passed";
    case ConstructsAbstractClass: return "constructs an abstract class";
    case NoConstructor: return "no constructor or factory gives a {0}";
    case CannotCompile: return "its file cannot be compiled for the JIT: {0}";
    case CannotLink: return "its file cannot be linked: {0}";
    case FileTooLarge: return "its file needs {count} MiB for code or globals, which is more than there is room for";
    case NoCallCompleted: return "no call completed: it {inner}";
    case EndsWorker: return "it crashes or hangs its worker";
    case DamagesWorker: return "it damages its worker";
    case StoppedBeforeItsTurn: return "the run was stopped before its turn";
    case UnreadablePart: return "a part of `{0}` that cannot be read";
    case UnreadableGlobal: return "`{0}`, which cannot be read";
    case UnfollowedGlobals: return "globals that were not followed";
    case MemoryShownToKernel: return "the memory that it shows the kernel";
    case SuspectCannotRun: return "it cannot be run";
    case NoValidTest: return "no valid test calls it, so nothing shows what it should do";
    case NoFaultyCallRecorded: return "none of its calls in the faulty tests could be recorded";
    case NoOtherFunction: return "there is no other function to compare it with";
    case NoValidCallReplayed: return "none of its calls in the valid tests could be made again";
    case NoFunctionAgrees: return "no function agrees with it on {count} valid input{s}";
    case NoCloneRan: return "no clone could be run on the inputs of the faulty tests";
    case StoppedBeforeItsClones: return "the run was stopped before its clones were tried";
    case LessSuspicious: return "other suspects are likelier; name this one with --subject to try its clones";
    case NeedsAssumedState: return "it needs a state that no constructor or factory makes";
    case IndexesPastMember: return "indexes past the end of a member array";
    case CloneFails: return "it {inner}";
    case CloneFailsInTest: return "in {0} it {inner}";
    case NotTried: return "not tried: {inner}";
    case OutputNotConvertible: return "its value for {0} cannot be converted";
    case OutputIsPrinted: return "printed text cannot be replaced in a test";
    case OutputIsException: return "an exception cannot be put into a test";
    case TooManyReruns: return "the tests were run {count} times for clones that score higher";
    case TestHasNoCommand: return "it differs on {0}, which has no command to run";
    case TestsKeepMakingCalls: return "the tests still made new calls after {count} runs with its outputs";
    case DiffersOnlyInFlaggedTests: return "it differs only in flagged tests, whose assertions are ignored";
    case TestStillFails: return "{0} still fails";
    case ValidTestFails: return "{0} then fails";
    case TestIsSkipped: return "{0} is now skipped";
    case TestDidNotRun: return "{0} did not run again; set the variables that it needs, or record it again";
    case TestPassesAnyway: return "{0} now passes even with the subject's own outputs; record it again";
    case RerunIsReadOnly: return "{inner}, perhaps because a rerun may not write files here (see `saber doctor`)";
    case TestCannotMake: return "a test cannot make `{0}`, of type {1}";
    case TestCannotName: return "a test cannot name {0}";
    case NoPublicConstructor: return "no public constructor or factory that runs in the sandbox gives a {0}";
    case ForCaller: return "for its caller {0}, {inner}";
    case EachInputThatArrived: return "each input that got there {inner}";
    case EachCallThatArrived: return "each call that got there {inner}";
    case NoInputArrives: return "no input was found that gets there";
    case FreesTestVariable: return "frees what the test holds in a variable";
    case WhenFreed: return "{inner} when its objects are freed";
    case LeaksObject: return "leaves a {0} that a test cannot free";
    case LeaksMemory: return "leaves memory that a test cannot free";
    case ResultsVary: return "gives results that depend on addresses, the time, chance, files or uninitialised memory";
    case NothingToCheck: return "leaves nothing that a test can see";
    case InSandbox: return "in the sandbox it {inner}";
    case NotCompiled: return "was not compiled";
    case ForTest: return "{0}: {inner}";
    case CannotRunForDonor: return "it cannot be run to find a donor: {inner}";
  }
  // clang-format on
  return "";
}

}  // namespace

std::string describe(const Reason& reason) {
  std::vector<std::string> names = reason.names;
  names.resize(2);
  // The demangler would read a C function called `f` as the type float.
  const bool isMangled = reason.cause == Cause::Throws || names[0].starts_with("_Z");
  const std::string plain = isMangled ? demangled(names[0]) : names[0];
  return fmt::format(
      fmt::runtime(formOf(reason.cause)), names[0], names[1], fmt::arg("type", plain),
      fmt::arg("symbol", plain), fmt::arg("inner", reason.inner.empty() ? "" : describe(reason.inner[0])),
      fmt::arg("count", withCommas(reason.count)), fmt::arg("s", reason.count == 1 ? "" : "s"));
}

}  // namespace saber::report
