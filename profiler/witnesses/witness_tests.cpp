#include "profiler/witnesses/witness_tests.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/demangle.h"
#include "profiler/pairs/revision_mapping.h"
#include "profiler/witnesses/expectations.h"

namespace saber::profiler::witnesses {
namespace {

using namespace evidence;
using Statements = std::vector<std::string>;

std::string withName(std::string statement, const std::string& name) {
  for (std::size_t at = 0; (at = statement.find(kVariable, at)) != std::string::npos;)
    statement.replace(at, kVariable.size(), name);
  return statement;
}

// The test of one of the two functions.
class TestDraft {
public:
  // Throws Unsupported.
  TestDraft(study::PreparedFunction& function, const study::Run& run, const ApiSurface& surface)
      : harness_(function.harness),
        call_(run.call),
        literals_(harness_.context(), surface),
        writer_(harness_.context(), literals_) {
    if (call_.assumed.isUsed) throw Unsupported(Reason{Cause::NeedsAssumedState});
    if (!call_.completed()) throw Unsupported(call_.whyNotReturned());
    writer_.write(harness_, run.input);
    sequences::ApiModel api(harness_.context(), surface, literals_);
    expectations_ = expectationsOf(harness_, run.input, writer_.variables, api, literals_);
  }

  // What the test expects of a slot. The slot of assumed memory stands for all that the call wrote.
  Statements expectationsFor(std::size_t slot) const {
    if (harness_.slots()[slot].role != SlotRole::Memory) return expectations_.bySlot[slot];
    Statements all;
    for (const Statements& some : expectations_.bySlot) all.insert(all.end(), some.begin(), some.end());
    return all;
  }

  GeneratedTest finish(bool checksErrno) {
    Statements statements = writer_.statements;
    call_.returned() ? addCallAndExpectations(checksErrno, statements) : addThrowingCall(statements);
    GeneratedTest test{.lastCallee = harness_.function().name,
                       .statements = std::move(statements),
                       .functions = {writer_.functions.begin(), writer_.functions.end()},
                       .names = {literals_.namesUsed.begin(), literals_.namesUsed.end()}};
    test.functions.insert(test.functions.end(), expectations_.getters.begin(), expectations_.getters.end());
    return test;
  }

private:
  void addThrowingCall(Statements& statements) {
    const std::string type = demangled(call_.detail);
    if (literals_.canName(type)) literals_.namesUsed.insert(type);
    const bool canName =
        literals_.canName(type) || (type.starts_with("std::") && !type.starts_with("std::_"));
    statements.push_back(canName ? fmt::format("EXPECT_THROW(({}), {});", writer_.call, type)
                                 : fmt::format("EXPECT_ANY_THROW(({}));", writer_.call));
  }

  void addCallAndExpectations(bool checksErrno, Statements& statements) const {
    const Function& function = harness_.function();
    const bool hasResult = function.result != TypeId::Void || function.kind == FunctionKind::Constructor;
    Statements afterwards;
    if (checksErrno) afterwards.push_back(fmt::format("EXPECT_EQ(errno, {});", call_.errorNumber));
    for (std::size_t slot = 0; slot < writer_.variables.size(); ++slot) {
      const SlotRole role = harness_.slots()[slot].role;
      const std::string name = role == SlotRole::Result   ? "result"
                               : role == SlotRole::Stream ? "testing::internal::GetCapturedStdout()"
                                                          : writer_.variables[slot].handle.name;
      for (const std::string& expectation : expectations_.bySlot[slot]) {
        if (role == SlotRole::Stream) statements.emplace_back("testing::internal::CaptureStdout();");
        afterwards.push_back(withName(expectation, name));
      }
    }
    if (checksErrno) statements.emplace_back("errno = 0;");
    statements.push_back(afterwards.empty() ? fmt::format("EXPECT_NO_THROW(({}));", writer_.call)
                         : hasResult        ? fmt::format("auto&& result = {};", writer_.call)
                                            : writer_.call + ";");
    statements.insert(statements.end(), afterwards.begin(), afterwards.end());
  }

  execution::Harness& harness_;
  const execution::Call& call_;
  sequences::Literals literals_;
  CallWriter writer_;
  Expectations expectations_;
};

}  // namespace

WitnessTestJob::Answer writeTests(study::PreparedFunction& first, study::PreparedFunction& second,
                                  const WitnessTestJob& job) {
  WitnessTestJob::Answer answer;
  if (job.input.circumstances != Circumstances{}) {
    answer.fill({.whyNone = message(
                     "it needs more than one ordinary call, such as earlier calls or a failing allocation")});
    return answer;
  }
  pairs::PairRunner runner(first, second);
  runner.use(runner.comparesRevisions() ? pairs::mapRevisions(runner) : job.mapping);
  runner.runBoth(job.input);
  const std::array calls{&runner.run(0).call, &runner.run(1).call};
  const bool bothReturn = calls[0]->returned() && calls[1]->returned();
  std::vector<std::array<std::size_t, 2>> differingSlots;
  for (std::size_t link = 0; bothReturn && link < runner.mapping().outputs.size(); ++link) {
    const PortPair& ports = runner.mapping().outputs[link];
    if (!runner.outputAgrees(link))
      differingSlots.push_back({first.outputs[ports[0]].path.slot, second.outputs[ports[1]].path.slot});
  }

  std::array<std::optional<TestDraft>, 2> drafts;
  for (const SideIndex side : kSides) {
    try {
      drafts[side].emplace(runner[side], runner.run(side), job.surfaces[side]);
    } catch (const Unsupported& error) {
      answer[side].whyNone = error.reason;
    }
  }
  const bool differInErrno =
      bothReturn && runner.comparesErrno() && calls[0]->errorNumber != calls[1]->errorNumber;
  const bool endDifferently =
      calls[0]->ending != calls[1]->ending || (!bothReturn && calls[0]->detail != calls[1]->detail);
  for (const SideIndex side : kSides) {
    if (!drafts[side]) continue;
    const std::optional<TestDraft>& other = drafts[otherSide(side)];
    const auto showsDifference = [&](const std::array<std::size_t, 2>& slots) {
      const Statements own = drafts[side]->expectationsFor(slots[side]);
      return !own.empty() && (!other || own != other->expectationsFor(slots[otherSide(side)]));
    };
    if (endDifferently || differInErrno || std::ranges::any_of(differingSlots, showsDifference)) {
      answer[side].test = drafts[side]->finish(differInErrno);
    } else {
      answer[side].whyNone = {Cause::NothingToCheck};
    }
  }
  return answer;
}

}  // namespace saber::profiler::witnesses
