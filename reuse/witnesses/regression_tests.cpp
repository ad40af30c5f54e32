#include "reuse/witnesses/regression_tests.h"

#include <fmt/core.h>

#include <algorithm>

namespace saber::reuse {
namespace {

using diff::kNew;

constexpr std::string_view kHeading =
    "// Written by `saber diff`. Each test passes on the new code, and not on the old. The new behaviour "
    "may\n"
    "// be a bug: read each expectation before you keep it.";

void addWanted(const std::string& edited, const diff::Trial& trial, std::vector<WantedTest>& wanted) {
  const auto add = [&](const wire::Encoded<evidence::SidedInput>& input, const char* name,
                       std::string comment) {
    wanted.push_back({{trial.pair, trial.planning, trial.comparison.mapping, input.decode()},
                      kNew,
                      name,
                      std::move(comment)});
  };
  if (trial.comparison.witness)
    add(trial.comparison.witnessInput, "AfterEdit",
        fmt::format("The edit of {} changed this result.", edited));
  for (const evidence::SideIndex side : evidence::kSides) {
    for (const evidence::Caveat& caveat : trial.comparison.sides[side].caveats) {
      // The others are differences that an expectation cannot show.
      if (evidence::isFailure(caveat.kind))
        add(caveat.input, "NoLongerFails", fmt::format("Before the edit of {}, this call failed.", edited));
    }
  }
}

}  // namespace

RegressionTests writeRegressionTests(driver::Driver& driver, Sources& sources,
                                     std::span<const diff::Change> changes, const std::filesystem::path& path,
                                     std::optional<Framework> framework) {
  std::vector<WantedTest> wanted;
  std::vector<std::pair<FunctionId, std::size_t>> endOfTests;
  for (const diff::Change& change : changes) {
    if (change.status != diff::Status::Changed) continue;
    for (const auto* trial : {&change.trial, &change.publicCall}) {
      if (*trial) addWanted(sources.program.function(change.function()).name, **trial, wanted);
    }
    endOfTests.emplace_back(change.function(), wanted.size());
  }
  WitnessFile written = writeWitnessFile(driver, sources, wanted, {path, std::string(kHeading)}, framework);

  RegressionTests tests{std::move(written.file)};
  std::size_t start = 0;
  for (const auto& [function, end] : endOfTests) {
    const auto own = std::span(written.outcomes).subspan(start, end - start);
    start = end;
    if (std::ranges::any_of(own, &TestOutcome::passed)) continue;
    const auto rejected =
        std::ranges::find_if(own, [](const TestOutcome& each) { return each.rejection.has_value(); });
    tests.untested.push_back({function, own.empty()             ? TestOutcome{{Cause::NothingToCheck}}
                                        : rejected != own.end() ? *rejected
                                                                : own.back()});
  }
  return tests;
}

}  // namespace saber::reuse
