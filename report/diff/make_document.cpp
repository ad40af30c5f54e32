#include "report/diff/make_document.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "core/text.h"
#include "host/paths.h"
#include "report/excerpt.h"
#include "report/wording/cures.h"
#include "report/wording/evidence.h"
#include "report/wording/reasons.h"

namespace saber::report {
namespace {

using diff::Change;
using diff::Doubt;
using diff::kNew;
using diff::kOld;
using diff::Trial;
using evidence::kSides;
using evidence::SideIndex;

const std::array<std::string, 2> kSideNames = {"the old code", "the new code"};

std::string shownPath(const DiffDocument& document, const std::filesystem::path& file) {
  return host::isWithin(file, document.project) ? file.lexically_relative(document.project) : file;
}

bool haveSameParameterNames(const Program& program, evidence::FunctionPair pair) {
  return std::ranges::equal(program.function(pair[kOld]).parameters, program.function(pair[kNew]).parameters,
                            {}, &Parameter::name, &Parameter::name);
}

// Both calls got the same input, but each lists only the parts that mattered to it.
void mergeInputs(evidence::Example& example) {
  std::vector<evidence::PortValue>& inputs = example[kOld].inputs;
  for (const evidence::PortValue& input : example[kNew].inputs) {
    if (std::ranges::count(inputs, input.path, &evidence::PortValue::path) == 0) inputs.push_back(input);
  }
  example[kNew].inputs = inputs;
}

ShownDifference showDifference(const Program& program, const Trial& trial,
                               const evidence::StoredExample& stored) {
  evidence::Example example = stored.decode();
  if (haveSameParameterNames(program, trial.pair)) mergeInputs(example);
  return {.function = program.function(trial.pair[kNew]).name,
          .call = {{inputText(example[kOld]), inputText(example[kNew])},
                   {outputText(example[kOld]), outputText(example[kNew])}},
          .isAssumed = trial.isAssumed};
}

std::vector<ShownDifference> showCaveats(const Program& program, const Trial& trial) {
  std::vector<ShownDifference> shown;
  for (const SideIndex side : kSides) {
    for (const evidence::Caveat& caveat : trial.comparison.sides[side].caveats) {
      ShownDifference& difference = shown.emplace_back(showDifference(program, trial, caveat.example));
      difference.caveat = caveat.kind;
      difference.summary = caveatText(caveat.kind, kSideNames[side], kSideNames[evidence::otherSide(side)]);
      difference.isAssumed = evidence::needsAssumedState(caveat);
    }
  }
  return shown;
}

std::string whySame(const Program& program, const Change& change) {
  switch (change.grounds) {
    case diff::Grounds::Proof:
      return proofText(*change.proof);
    case diff::Grounds::ChangedLinesRan:
      return "every changed line ran, and " + counted(change.trial->comparison.agreed, "call") + " agreed";
    case diff::Grounds::RanThroughOthers:
      return change.trial->pair[kNew] == change.function()
                 ? "every changed line ran, and it and the functions that use it agreed"
                 : "every changed line ran, and the functions that use it agreed, such as " +
                       program.function(change.trial->pair[kNew]).name;
    case diff::Grounds::CallersUnaffected:
      break;
  }
  return "it differs only on inputs that its callers were not seen to pass, and they agreed on all their "
         "branches";
}

std::string whyUnchecked(const Change& change) {
  const Doubt& doubt = change.doubt;
  const std::string line = fmt::format("line {}{}", doubt.line, doubt.side == kOld ? " of the old code" : "");
  switch (doubt.kind) {
    using enum Doubt::Kind;
    case Stopped:
      return "saber was stopped before its turn";
    case CannotRun:
      return kSideNames[doubt.side] + " cannot be run: " + describe(doubt.reason);
    case MissingEvidence:
      return describe(doubt.missing, change.trial->comparison, kOld, kSideNames);
    case NoCallAgreed:
      return "no call completed in both revisions";
    case LineNotRun:
      return "no input ran " + line;
    case BranchNotTaken:
      return "no input took one of the branches on " + line;
    case InitialValueChanged:
      return "the initial value of " + doubt.name + " has changed, and no input showed an effect";
    case ParametersChanged:
      return "its parameters have changed, and its callers could not stand in for it";
    case FieldsChanged:
      break;
  }
  return "the fields of " + doubt.name +
         " have changed, and public calls did not build and show enough of it";
}

std::string cureOf(const Doubt& doubt) {
  switch (doubt.kind) {
    using enum Doubt::Kind;
    case Stopped:
      return "run it again to go on from there";
    case CannotRun:
      return std::string(cureFor(doubt.reason));
    case LineNotRun:
    case BranchNotTaken:
      return "record a test that gets there with `saber record`, or give --samples";
    case FieldsChanged:
      return "name the functions that make such objects with --factories";
    default:
      return "";
  }
}

ShownRevision showRevision(const DiffDocument& document, const Function& function) {
  return {function.name, shownPath(document, function.file), function.line};
}

ShownChange showChange(const DiffDocument& document, const Program& program, const Change& change,
                       const diff::TextOfRevision& textOf) {
  ShownChange shown{.status = change.status, .proof = change.proof, .isFix = change.isFix};
  for (const SideIndex side : kSides) {
    if (!change.functions[side]) continue;
    const Function& function = program.function(*change.functions[side]);
    ShownRevision& revision = shown.revisions[side].emplace(showRevision(document, function));
    if (change.status > diff::Status::Unchecked) continue;
    const std::string text = textOf(side, function.file);
    Excerpt excerpt = excerptOf(splitLines(text), function.line, function.endLine);
    revision.firstSourceLine = excerpt.firstLine;
    revision.source = std::move(excerpt.lines);
  }
  const Function& latest = program.function(change.function());
  const bool isInside = change.editedLine >= latest.line && change.editedLine <= latest.endLine;
  shown.editedLine = isInside ? change.editedLine : latest.line;
  std::set<std::string_view> names;  // overloads share one
  for (const FunctionId caller : change.callers) {
    if (const std::string& name = program.function(caller).name; names.insert(name).second)
      shown.callers.push_back(name);
  }

  if (change.status == diff::Status::Same) shown.reason = whySame(program, change);
  if (change.status == diff::Status::Unchecked) {
    shown.reason = whyUnchecked(change);
    shown.cure = cureOf(change.doubt);
  }
  if (change.status != diff::Status::Changed) return shown;

  const evidence::Comparison& comparison = change.trial->comparison;
  if (comparison.witness) shown.witness = showDifference(program, *change.trial, *comparison.witness);
  shown.caveats = showCaveats(program, *change.trial);
  if (comparison.agreeWhen) shown.agreeWhen = conditionText(*comparison.agreeWhen, kNew);
  if (const std::optional<Trial>& call = change.publicCall) {
    shown.throughCaller = call->comparison.witness ? showDifference(program, *call, *call->comparison.witness)
                                                   : showCaveats(program, *call).front();
  }
  shown.reason = shown.witness ? "the results differ" : shown.caveats.front().summary;
  return shown;
}

}  // namespace

void addChanges(DiffDocument& document, const Program& program, const diff::Result& result,
                const diff::TextOfRevision& textOf) {
  for (const Change& change : result.changes)
    document.changes.push_back(showChange(document, program, change, textOf));
  std::ranges::stable_sort(document.changes, {}, &ShownChange::status);
  if (result.leftOut > 0) {
    document.notes.push_back(
        counted(result.leftOut, "edited function is", "edited functions are") +
        " in test, generated, vendored or excluded code; --with takes in the first three");
  }
}

void addFailedFile(DiffDocument& document, SideIndex side, const FailedFile& failure) {
  const std::string file = shownPath(document, failure.file);
  ShownChange change{.editedLine = 1,
                     .reason = fmt::format("it does not compile in {}: {}", document.revisions[side],
                                           lineOf(failure.reason, 1)),
                     .cure = "fix it, give its flags with -p or after `--`, or leave it out with --exclude"};
  change.revisions[side] = {file, file, 1};
  std::erase_if(document.changes, [&](const ShownChange& known) { return known.latest().name == file; });
  document.changes.insert(std::ranges::upper_bound(document.changes, change.status, {}, &ShownChange::status),
                          change);
}

}  // namespace saber::report
