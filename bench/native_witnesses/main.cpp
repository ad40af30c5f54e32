// Usage: saber-witnesses WORKSPACE FILE [ID ID]...
// Finds the witness of each pair of functions, writes it to FILE as a test of each of the two, and compiles
// and runs those tests. Prints one line for each pair: `shown`, `unwritten`, `uncompiled` or `wrong`, a tab,
// and why.
#include <fmt/core.h>

#include "analysis/function_lookup.h"
#include "core/text.h"
#include "host/parallel.h"
#include "report/wording/reasons.h"
#include "reuse/witnesses/witness_file.h"

namespace {

using namespace saber;
using evidence::kSides;
using reuse::Rejection;

// A pair is shown if both of its tests pass: each checks a value in which the two calls differ.
std::string lineFor(std::span<const reuse::TestOutcome> pair) {
  for (const reuse::TestOutcome& outcome : pair) {
    if (outcome.rejection && outcome.rejection->kind != Rejection::Kind::DoesNotCompile)
      return "wrong\t" + reuse::forComment(outcome.rejection->detail + " in " + outcome.rejection->source);
  }
  for (const reuse::TestOutcome& outcome : pair) {
    if (outcome.whyNotWritten) return "unwritten\t" + report::describe(outcome.whyNotWritten);
    if (outcome.rejection) return "uncompiled\t" + reuse::forComment(outcome.rejection->detail);
  }
  return "shown\t";
}

}  // namespace

int main(int count, char** words) {
  if (count < 3 || count % 2 == 0)
    return fmt::print(stderr, "usage: saber-witnesses WORKSPACE FILE [ID ID]...\n"), 2;
  store::Workspace workspace(words[1], store::Opening::MustExist);
  const Program program(workspace.codeBases());
  driver::Driver driver(program, workspace, {.jobs = host::coreCount()});

  std::vector<FunctionId> functions;
  for (const char* id : std::span(words, count).subspan(3))
    functions.push_back(analysis::findFunction(program, id));
  driver.study(functions);

  std::vector<reuse::WantedTest> wanted;
  std::vector<bool> hasWitness;
  for (std::size_t i = 0; i < functions.size(); i += 2) {
    const auto [first, second] = std::minmax(functions[i], functions[i + 1]);
    const driver::CompareRequest request{.pair = {first, second}};
    const bool canRun = driver.studyOf(first).analysed() && driver.studyOf(second).analysed();
    const evidence::Comparison comparison =
        canRun ? driver.compare({&request, 1}).front() : evidence::Comparison();
    hasWitness.push_back(comparison.witness.has_value());
    if (!comparison.witness) continue;
    for (const evidence::SideIndex side : kSides) {
      wanted.push_back(
          {{request.pair, request.planning, comparison.mapping, comparison.witnessInput.decode()},
           side,
           "Witness",
           program.function(request.pair[1 - side]).name + " differs on this input.",
           true});
    }
  }
  reuse::Sources sources(program, workspace);
  const reuse::WitnessFile written =
      reuse::writeWitnessFile(driver, sources, wanted, {words[2], "// Witnesses."}, Framework::GoogleTest);
  host::writeFile(words[2], written.file.text);
  std::size_t next = 0;
  for (const bool isFound : hasWitness) {
    fmt::print("{}\n", isFound ? lineFor(std::span(written.outcomes).subspan(2 * next++, 2))
                               : "unwritten\tthe pair has no witness when it is compared alone");
  }
}
