#include "profiler/driver/worker.h"

#include "core/wire.h"
#include "host/installation.h"

namespace saber::profiler {
namespace {

// Fuel bounds every job to a few seconds. This catches only a loop in a library, so it can be generous.
constexpr std::chrono::seconds kWatchdog{60};

}  // namespace

Worker::Worker(const std::string& codeBases, ObjectFiles& objects, Testimony& testimony)
    : codeBases_(codeBases),
      objects_(objects),
      testimony_(testimony),
      process_({host::installedPart("saber-worker")}, kWatchdog) {}

void Worker::stop() {
  process_.stop();
  isBriefed_ = false;
}

std::string Worker::supply(const Reply& need) {
  if (const auto* calls = std::get_if<NeedCalls>(&need))
    return wire::encode(testimony_.callsOf(calls->function));
  if (const auto* instances = std::get_if<NeedInstances>(&need)) {
    return wire::encode(testimony_.objectsOf(instances->codeBase, instances->identity));
  }
  return wire::encode(objects_.of(std::get<NeedObject>(need).unit));
}

std::optional<std::variant<Done, Failed>> Worker::converse(const std::string& job) {
  if (!std::exchange(isBriefed_, true) && !process_.send(codeBases_)) return std::nullopt;
  if (!process_.send(job)) return std::nullopt;
  try {
    while (const auto message = process_.receive()) {
      auto reply = wire::decode<Reply>(*message);
      if (auto* done = std::get_if<Done>(&reply)) return std::move(*done);
      if (auto* failed = std::get_if<Failed>(&reply)) return std::move(*failed);
      if (const auto* burned = std::get_if<Burned>(&reply)) {
        objects_.tiers.noteHeat(burned->heat);
      } else if (!process_.send(supply(reply))) {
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
  for (int attempt = 0; attempt < 2; ++attempt) {
    start();
    if (auto reply = converse(encoded)) return std::move(*reply);
    stop();
  }
  return Failed{"it crashes or hangs its worker"};
}

}  // namespace saber::profiler
