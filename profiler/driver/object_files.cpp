#include "profiler/driver/object_files.h"

#include <algorithm>
#include <cerrno>
#include <csignal>
#include <cstring>

#include "core/error.h"
#include "host/files.h"
#include "host/installation.h"
#include "host/process.h"
#include "profiler/driver/job_log.h"

namespace saber::profiler {
namespace {

// Optimising takes several times as long as compiling, and pays only where the code is small for the calls
// that it gets. Both tiers behave alike, so this changes no result.
constexpr std::size_t kBitcodeWorthOptimising = 24 << 10;  // bytes for each function that will be studied

bool isWorthOptimising(const Unit& unit, std::size_t bitcodeSize) {
  const auto studied = std::count_if(
      unit.functions.begin(), unit.functions.end(),
      [](const Function& function) { return function.trivial.empty() && function.refusal.empty(); });
  return bitcodeSize <= kBitcodeWorthOptimising * studied;
}

// Such a failure says nothing of the code, so no answer that is cached may rest on it.
void refuseOutsideFault(const host::Finished& finished) {
  constexpr int kSignalled = 128;
  if (finished.status == kSignalled + SIGXFSZ ||
      finished.errors.find(std::strerror(ENOSPC)) != std::string::npos)
    throw InputError("the folder for temporary files is full; free some space, or set TMPDIR to another");
  for (const int signal : {SIGKILL, SIGTERM, SIGINT}) {
    if (finished.status == kSignalled + signal)
      throw InputError("saber-ir was killed, perhaps for lack of memory; run saber again, with a lower -j");
  }
}

}  // namespace

ObjectFile ObjectFiles::compile(const Unit& unit) const {
  const LoggedJob logged("compile " + unit.source);
  const host::ScratchFolder scratch;
  const std::string bitcode = workspace_.bitcode(unit.digest);
  host::writeFile(scratch / "unit.bc", bitcode);
  host::Command command{
      {host::installedPart("saber-ir"), "compile", scratch / "unit.bc", scratch / "unit.o"}};
  if (isWorthOptimising(unit, bitcode.size())) command.arguments.emplace_back("--optimise");
  host::Finished finished = host::run(command);
  // Being killed from outside says nothing of the file.
  if (finished.status == 128 + SIGKILL || finished.status == 128 + SIGTERM) finished = host::run(command);
  if (finished.succeeded()) return Done{host::readFile(scratch / "unit.o")};
  refuseOutsideFault(finished);
  return Failed{"its file cannot be compiled for the JIT: " +
                finished.errors.substr(0, finished.errors.find('\n'))};
}

ObjectFile ObjectFiles::of(UnitId id) {
  const std::lock_guard lock(compiling_.at(indexOf(id)));
  const Unit& unit = program_.unit(id);
  if (auto cached = workspace_.cached(store::CacheKind::Object, unit.digest)) return Done{std::move(*cached)};
  ObjectFile object = compile(unit);
  if (const auto* done = std::get_if<Done>(&object))
    workspace_.cache(store::CacheKind::Object, unit.digest, done->answer);
  return object;
}

}  // namespace saber::profiler
