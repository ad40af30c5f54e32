#include "driver/worker.h"

#include <fmt/core.h>
#include <sys/resource.h>

#include "core/error.h"
#include "core/wire.h"
#include "host/installation.h"

namespace saber::driver {
namespace {

using namespace evidence;

// Fuel bounds every job to a few seconds. This catches only a loop in a library, so it can be generous.
constexpr std::chrono::seconds kWatchdog{60};
constexpr int kAttempts = 2;
// For the guards' region with its shadow memory and saved pages, for LLVM, and for the jobs.
constexpr rlim_t kGibibytesOfAddressSpace = 6;

std::string startUpAdvice() {
  rlimit limit{};
  if (::getrlimit(RLIMIT_AS, &limit) != 0 || limit.rlim_cur >= kGibibytesOfAddressSpace << 30U)
    return "`saber doctor` checks the set-up";
  return fmt::format(
      "it needs {} GiB of address space, though little memory, and `ulimit -v` allows {} MiB; raise that "
      "limit, and use --memory-limit instead",
      kGibibytesOfAddressSpace, limit.rlim_cur >> 20U);
}

}  // namespace

Worker::Worker(const StartUpMessages& startUp, ObjectFiles& objects, RecordingSource& recordings)
    : startUp_(startUp),
      objects_(objects),
      recordings_(recordings),
      process_({host::installedPart("saber-worker")}, kWatchdog) {}

void Worker::stop() {
  process_.stop();
  isReady_ = false;
}

bool Worker::initialise() {
  if (!isReady_)
    isReady_ = process_.send(startUp_.codeBases) && process_.send(startUp_.hints) && process_.receive();
  return isReady_;
}

std::string Worker::answerTo(const Reply& need) {
  if (const auto* calls = std::get_if<NeedCalls>(&need))
    return wire::encode(recordings_.callsOf(calls->function));
  if (const auto* instances = std::get_if<NeedInstances>(&need))
    return wire::encode(recordings_.objectsOf(instances->codeBase, instances->identity));
  return wire::encode(objects_.of(std::get<NeedObject>(need).unit));
}

std::optional<std::variant<Done, Failed>> Worker::runJob(const std::string& job) {
  lastFuel_.clear();
  if (!process_.send(job)) return std::nullopt;
  try {
    while (const auto message = process_.receive()) {
      auto reply = wire::decode<Reply>(*message);
      if (auto* done = std::get_if<Done>(&reply)) return std::move(*done);
      if (auto* failed = std::get_if<Failed>(&reply)) return std::move(*failed);
      if (const auto* profile = std::get_if<FuelProfile>(&reply)) {
        lastFuel_ = objects_.tiers.byFile(profile->unitFuel);
      } else if (!process_.send(answerTo(reply))) {
        break;
      }
    }
  } catch (const wire::Malformed&) {
    return std::nullopt;
  }
  return std::nullopt;
}

std::variant<Done, Failed> Worker::perform(const Job& job) {
  const std::string encoded = wire::encode(job);
  for (int attempt = 1; attempt <= kAttempts; ++attempt) {
    start();
    if (initialise()) {
      if (auto reply = runJob(encoded)) return std::move(*reply);
    } else if (attempt == kAttempts) {
      throw InputError(
          fmt::format("saber-worker cannot start: {}; {}", process_.stopAndExplain(), startUpAdvice()));
    }
    stop();
  }
  return Failed{{Cause::EndsWorker}};
}

}  // namespace saber::driver
