// Usage: saber-measure WORKSPACE FUNCTION CALLS
// Prints how many calls a second one worker makes in the generation loop: mutate, build, call, read, hash.
#include <chrono>
#include <cstdio>
#include <string>

#include "profiler/driver/pool.h"
#include "profiler/evidence/study.h"

namespace {

using namespace saber;
using namespace saber::profiler;

class NoTestimony final : public Testimony {
public:
  std::vector<Testified> callsOf(FunctionId /*function*/) override { return {}; }
  std::vector<RecordedObject> objectsOf(const std::string& /*codeBase*/,
                                        const std::string& /*identity*/) override {
    return {};
  }
};

double callsPerSecond(Worker& worker, FunctionId function, std::uint64_t calls) {
  // This also loads it.
  const Study study = std::get<Study>(ask<Study>(worker, StudyJob{function}));
  const auto started = std::chrono::steady_clock::now();
  const auto made =
      std::get<std::uint64_t>(ask<std::uint64_t>(worker, MeasureJob{{function, study.notes}, calls}));
  const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - started;
  return static_cast<double>(made) / taken.count();
}

}  // namespace

int main(int count, char** arguments) {
  if (count != 4) return std::fputs("usage: saber-measure WORKSPACE FUNCTION CALLS\n", stderr), 2;
  store::Workspace workspace(arguments[1], store::Opening::MustExist);
  const Program program(workspace.codeBases());
  NoTestimony testimony;
  Pool pool(program, workspace, testimony, 1);
  for (const FunctionId function : program.functions()) {
    if (program.function(function).name != arguments[2]) continue;
    double speed = 0;
    // The first round lets saber find out whether the code is hot.
    for (const char* round : {"Warming up", "Measuring"}) {
      pool.forEach(round, 1, [&](std::size_t /*item*/, Worker& worker) {
        speed = callsPerSecond(worker, function, std::stoull(arguments[3]));
      });
    }
    std::printf("%.0f\n", speed);
    return 0;
  }
  std::fprintf(stderr, "the workspace has no function %s\n", arguments[2]);
  return 2;
}
