// The process in which user code runs. It does jobs until saber closes the channel.
#include <malloc.h>
#include <sys/prctl.h>
#include <unistd.h>

#include <csignal>
#include <cstdio>
#include <cstdlib>

#include "core/reason.h"
#include "core/wire.h"
#include "evidence/recording_source.h"
#include "host/channel.h"
#include "profiler/worker/jobs.h"
#include "runtime/guards/guards.h"

namespace saber::profiler::worker {
namespace {

using namespace evidence;

template <class Message>
Message receive() {
  const auto message = host::receiveMessage(host::kHelperChannel);
  if (!message) ::_exit(0);
  return wire::decode<Message>(*message);
}

void send(const Reply& reply) {
  if (!host::sendMessage(host::kHelperChannel, wire::encode(reply))) ::_exit(0);
}

std::string fetchObject(UnitId unit) {
  send(NeedObject{unit});
  auto object = receive<ObjectFile>();
  if (const auto* failed = std::get_if<Failed>(&object)) throw Unsupported(failed->reason);
  return std::move(std::get<Done>(object).answer);
}

class RemoteRecordings final : public RecordingSource {
public:
  std::vector<TestCall> callsOf(FunctionId function) override {
    send(NeedCalls{function});
    return receive<std::vector<TestCall>>();
  }

  std::vector<RecordedObject> objectsOf(const std::string& codeBase, const std::string& identity) override {
    send(NeedInstances{codeBase, identity});
    return receive<std::vector<RecordedObject>>();
  }
};

void sendFuelProfile(execution::Context& context) {
  FuelProfile profile;
  for (const auto& [unit, fuel] : context.unitFuel)
    profile.unitFuel.push_back({unit, static_cast<std::uint32_t>(std::min<std::int64_t>(fuel, UINT32_MAX))});
  if (!profile.unitFuel.empty()) send(profile);
}

[[noreturn]] void serve() {
  guards::install();
  const Program program(receive<std::vector<CodeBase>>());
  jit::Loader loader(program, fetchObject);
  guards::confine(host::kHelperChannel);
  RemoteRecordings recordings;
  execution::Context context(program, loader, recordings, receive<InputHints>());
  if (!host::sendMessage(host::kHelperChannel, "")) ::_exit(0);
  while (true) {
    const Job job = receive<Job>();
    context.unitFuel.clear();
    loader.beginJob();
    try {
      Done done{perform(context, job)};
      sendFuelProfile(context);
      send(std::move(done));
    } catch (const Unsupported& error) {
      send(Failed{error.reason});
    } catch (const std::exception& error) {
      send(Failed{message(error.what())});
    }
  }
}

}  // namespace
}  // namespace saber::profiler::worker

int main() {
  if (::write(saber::host::kHelperChannel, "", 0) != 0) {
    std::fputs("saber-worker is started by saber, not by hand\n", stderr);
    return 2;
  }
  // A worker in a long call would otherwise outlive a saber that was killed.
  ::prctl(PR_SET_PDEATHSIG, SIGKILL);
  // Returning memory to the system after each large input, only to fault it in again, takes a tenth of the
  // time.
  ::mallopt(M_TRIM_THRESHOLD, 32 << 20);
  ::mallopt(M_MMAP_THRESHOLD, 8 << 20);
  try {
    saber::profiler::worker::serve();
  } catch (const std::exception& error) {
    std::fputs(error.what(), stderr);
    ::_exit(EXIT_FAILURE);
  }
}
