#include "report/wording/evidence.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/text.h"
#include "report/wording/reasons.h"

namespace saber::report {
namespace {

using namespace evidence;

std::string valueText(const PortValue& port) {
  if (port.pointsInto.empty()) return print(port.value);
  const std::uint64_t offset = port.value.value.bits;
  return port.pointsInto + (offset == 0 ? "" : " + " + counted(offset, "byte"));
}

std::string assignments(std::span<const PortValue> ports, std::string_view ifNone) {
  std::vector<std::string> parts;
  for (const PortValue& port : ports) parts.push_back(expressionOf({port.path}) + " = " + valueText(port));
  return parts.empty() ? std::string(ifNone) : join(parts, ", ");
}

std::string argumentText(const ArgumentSource& source) {
  const std::string names = join(namesOf(source.ports), ", ");
  const std::string value = source.ports.empty()       ? "/* " + source.parameter + " */ {}"
                            : source.ports.size() == 1 ? names
                                                       : "{" + names + "}";
  constexpr std::string_view kForms[] = {"{}", "size({})", "end({})", "size({}[0])", ""};
  return fmt::format(fmt::runtime(kForms[static_cast<std::size_t>(source.kind)]), value);
}

std::string whyNoMapping(const Comparison& comparison, SideIndex first,
                         const std::array<std::string, 2>& functions) {
  if (comparison.failure == MappingFailure::WorkerFailed)
    return "they cannot be run together: " + describe(comparison.workerFailure);
  const bool lacksInputs = comparison.failure == MappingFailure::NoInputsPaired;
  std::vector<std::string> parts;
  for (const SideIndex index : kSides) {
    const Side& side = comparison.sides[index];
    const std::string names =
        join(lacksInputs ? namesOf(side.unmatchedInputs) : unmatchedOutputsOf(side), ", ");
    if (!names.empty())
      parts.push_back(
          fmt::format("the {} {} of {}", lacksInputs ? "input" : "output", names, functions[index ^ first]));
  }
  if (!parts.empty()) return "no partner for " + join(parts, " or ");
  return lacksInputs ? "neither has an input that affects an output"
                     : "no input converts to one that both complete";
}

}  // namespace

std::string nameOf(const Port& port) {
  constexpr std::string_view kForms[] = {"{}",
                                         "{}",
                                         "{} if the result is true",
                                         "the string at the result",
                                         "{} without its newline",
                                         "the number in {}"};
  return fmt::format(fmt::runtime(kForms[static_cast<std::size_t>(port.view)]), expressionOf(port));
}

std::vector<std::string> namesOf(std::span<const Port> ports) {
  std::vector<std::string> names;
  for (const Port& port : ports) names.push_back(nameOf(port));
  return names;
}

std::vector<std::string> unmatchedOutputsOf(const Side& side) {
  std::vector<std::string> names = namesOf(side.unmatchedOutputs);
  if (side.unreadableOutput) names.push_back(describe(side.unreadableOutput));
  return names;
}

std::string inputText(const CallRecord& call) {
  return assignments(call.inputs, call.ending.cause == Cause::CannotTakeInput ? "..." : "no input");
}

std::string outputText(const CallRecord& call) {
  if (call.ending)
    return describe(call.ending) + (call.outputs.empty() ? "" : ", " + assignments(call.outputs, ""));
  const bool isOnlyResult = call.outputs.size() == 1 && call.outputs[0].path.role == SlotRole::Result &&
                            call.outputs[0].path.isWholeVariable();
  return isOnlyResult ? valueText(call.outputs[0]) : assignments(call.outputs, "returns");
}

std::string caveatText(CaveatKind kind, std::string_view function, std::string_view other) {
  constexpr std::string_view kForms[] = {
      "{0} faults where {1} does not",
      "{0} overflows where {1} does not",
      "{0} does not finish where {1} does",
      "{0} and {1} differ when arguments share memory",
      "{0} faults when an allocation fails, and {1} does not",
      "{0} and {1} differ in who owns memory",
      "{0} and {1} write different messages",
      "{0} and {1} round differently",
      "{0} and {1} leave different bytes after a string",
      "{0} depends on the locale that the program sets, and {1} does not; in the \"C\" locale both give"};
  return fmt::format(fmt::runtime(kForms[static_cast<std::size_t>(kind)]), function, other);
}

std::string conditionText(const Condition& condition, SideIndex side) {
  // In the order of InputTest::Kind.
  constexpr std::string_view kForms[] = {"{0} >= {2}",
                                         "{0} > {2}",
                                         "{0} <= {2}",
                                         "{0} != {2}",
                                         "isfinite({0})",
                                         "{0} != NULL",
                                         "{0}.size() >= {2}",
                                         "{0}.size() <= {2}",
                                         "every item of {0} >= {2}",
                                         "{0} is sorted",
                                         "{0} has no item twice",
                                         "{0} has only digits",
                                         "{0} has only lowercase letters",
                                         "{0} has only letters",
                                         "{0} has only printable ASCII",
                                         "{0} has only ASCII",
                                         "{0} <= {1}",
                                         "{0} < {1}",
                                         "{0} != {1}",
                                         "{0}.size() == {1}.size()"};
  static_assert(std::size(kForms) == indexOf(InputTest::Kind::IsAsLongAsOther) + 1);
  std::vector<std::string> clauses;
  for (const auto& [test, ports] : condition.clauses) {
    const bool isNotEmpty = test.kind == InputTest::Kind::SizeAtLeast && test.bound == 1;
    clauses.push_back(fmt::format(fmt::runtime(isNotEmpty ? "!{0}.empty()" : kForms[indexOf(test.kind)]),
                                  nameOf(ports[side][0]), nameOf(ports[side][1]), test.bound));
  }
  return join(clauses, " && ");
}

std::string boundText(const Proof& proof) {
  return proof.isComplete() ? "" : "loops of up to " + counted(proof.iterations, "round");
}

std::string proofText(const Proof& proof) {
  constexpr std::string_view kHow[] = {"to be the same code", "by trying every input", "by the solver"};
  return fmt::format("proved {}{}{}", kHow[indexOf(proof.kind)], proof.isComplete() ? "" : " for ",
                     boundText(proof));
}

std::string callText(const Program& program, FunctionId id, const Substitution& substitution) {
  const Function& function = program.function(id);
  std::string callee = function.name;
  if (function.kind == FunctionKind::Method) {
    const std::string& owner = program.type(id, function.owner)->name;
    if (callee.starts_with(owner + "::")) callee.erase(0, owner.size() + 2);
    const std::vector<Port>& object = substitution.object;
    const bool isSameObject =
        object.size() == 1 && object[0].path.role == SlotRole::This && object[0].path.isDereferenced;
    if (!isSameObject) callee = fmt::format("{}({}).{}", owner, join(namesOf(object), ", "), callee);
  }
  std::vector<std::string> arguments;
  std::ranges::transform(substitution.arguments, std::back_inserter(arguments), &argumentText);
  return callee + "(" + join(arguments, ", ") + ")";
}

std::string describe(const MissingEvidence& missing, const Comparison& comparison, SideIndex first,
                     const std::array<std::string, 2>& names) {
  const std::string& which = names[missing.side];
  const Side& side = comparison.sides[missing.side ^ first];
  const std::string branches =
      withCommas(missing.coverage.covered) + " of " + counted(missing.coverage.total, "branch", "branches");
  switch (missing.kind) {
    using enum MissingEvidence::Kind;
    case Nondeterministic:
      return which + " gives different results for identical calls";
    case LowReach:
      return "only " + branches + " of " + which + " and its callees were reached";
    case UnmatchedInput:
      return which + " has an input with no partner: " + join(namesOf(side.unmatchedInputs), ", ");
    case UnmatchedOutput:
      return which + " has an output with no partner: " + join(unmatchedOutputsOf(side), ", ");
    case LowOwnCoverage:
      return "they agreed on only " + branches + " of " + which;
    case LowSharedCoverage:
      return "they agreed on only " + branches + " that " + which + " and its callees take";
    case UntakenBranch:
      return which + " has a branch that no call took";
    case UntakenCalleeBranch:
      return "calls took only " + branches + " in the callees that only " + which + " runs";
    case UntakenBranchForConstants:
      return "they differ in constants, and calls took only " + branches + " in the callees of " + which;
    case NoMapping:
      return whyNoMapping(comparison, first, names);
    case DifferentOutsideCalls:
      return "they differ in effects that saber cannot follow: which outside functions they call, or what "
             "they have written by then or before a throw";
    case Unstable:
      return "they gave different results that did not repeat, as from uninitialised memory";
    case FaultsOfBoth:
      return "each faults on a state that the other handles, so they seem to use different data";
    case ChanceAgreement:
      return comparison.distinctOutputs < 2
                 ? "the outputs never changed"
                 : "on the inputs that both take, they hardly do more than hand back an input";
    case FewInputs:
      return "both completed on only " + counted(comparison.distinctInputs, "input");
    case UnfinishedSearch:
      return "the search for a difference did not finish";
    case OnlyRecordedInputs:
      break;
  }
  return "they were compared only on recorded inputs";
}

}  // namespace saber::report
