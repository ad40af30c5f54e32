// Usage: saber-measure WORKSPACE FUNCTION CALLS
// Prints how many calls a second one worker makes in the generation loop: mutate, build, call, read.
#include <chrono>
#include <cstdio>

#include "driver/job_runner.h"

namespace {

using namespace saber;
using namespace saber::evidence;

double callsPerSecond(driver::JobRunner& runner, const Studied& subject, std::uint64_t calls) {
  const auto run = [&](std::uint64_t count) {
    return runner.run<MeasureJob>({"Measuring", 1}, [&](std::size_t) { return MeasureJob{subject, count}; })
        .front()
        .answer.value();
  };
  run(1);  // loads the code
  const auto started = std::chrono::steady_clock::now();
  const std::uint64_t made = run(calls);
  const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - started;
  return static_cast<double>(made) / taken.count();
}

}  // namespace

int main(int count, char** arguments) {
  if (count != 4) return std::fputs("usage: saber-measure WORKSPACE FUNCTION CALLS\n", stderr), 2;
  store::Workspace workspace(arguments[1], store::Opening::MustExist);
  const Program program(workspace.codeBases());
  driver::JobRunner runner(program, workspace, {});
  for (const FunctionId function : program.functions()) {
    if (program.function(function).name != arguments[2]) continue;
    const auto studies =
        runner.run<StudyJob>({"Studying", 1}, [&](std::size_t) { return StudyJob{function}; });
    const Studied subject{function, studies.front().answer.value().model};
    // The first round lets saber find out whether the code is hot.
    callsPerSecond(runner, subject, std::stoull(arguments[3]));
    std::printf("%.0f\n", callsPerSecond(runner, subject, std::stoull(arguments[3])));
    return 0;
  }
  std::fprintf(stderr, "the workspace has no function %s\n", arguments[2]);
  return 2;
}
