// The process in which user code runs. It does jobs until saber closes the channel.
#include <malloc.h>
#include <sys/prctl.h>
#include <unistd.h>

#include <csignal>
#include <cstdio>
#include <cstdlib>

#include "core/error.h"
#include "core/wire.h"
#include "host/channel.h"
#include "profiler/evidence/testimony.h"
#include "profiler/worker/jobs.h"
#include "runtime/guards/guards.h"

namespace saber::profiler {
namespace {

template <class Message>
Message receive() {
  const auto message = host::receiveMessage(host::kCompanionChannel);
  if (!message) ::_exit(0);
  return wire::decode<Message>(*message);
}

void send(const Reply& reply) {
  if (!host::sendMessage(host::kCompanionChannel, wire::encode(reply))) ::_exit(0);
}

std::string fetchObject(UnitId unit) {
  send(NeedObject{unit});
  auto object = receive<ObjectFile>();
  if (const auto* failed = std::get_if<Failed>(&object)) throw Unsupported(failed->reason);
  return std::move(std::get<Done>(object).answer);
}

class FetchedTestimony final : public Testimony {
public:
  std::vector<Testified> callsOf(FunctionId function) override {
    send(NeedCalls{function});
    return receive<std::vector<Testified>>();
  }

  std::vector<RecordedObject> objectsOf(const std::string& codeBase, const std::string& identity) override {
    send(NeedInstances{codeBase, identity});
    return receive<std::vector<RecordedObject>>();
  }
};

void sendHeat(Context& context) {
  Burned burned;
  for (const auto& [unit, fuel] : std::exchange(context.heat, {}))
    burned.heat.push_back({unit, static_cast<std::uint32_t>(std::min<std::int64_t>(fuel, UINT32_MAX))});
  if (!burned.heat.empty()) send(burned);
}

[[noreturn]] void serve() {
  guards::install();
  const Program program(receive<std::vector<CodeBase>>());
  Loader loader(program, fetchObject);
  guards::confine(host::kCompanionChannel);
  FetchedTestimony testimony;
  Context context(program, loader, testimony);
  if (!host::sendMessage(host::kCompanionChannel, "")) ::_exit(0);
  while (true) {
    const Job job = receive<Job>();
    try {
      Done done{perform(context, job)};
      sendHeat(context);
      send(std::move(done));
    } catch (const std::exception& error) {
      send(Failed{error.what()});
    }
  }
}

}  // namespace
}  // namespace saber::profiler

int main() {
  if (::write(saber::host::kCompanionChannel, "", 0) != 0) {
    std::fputs("saber-worker is started by saber, not by hand\n", stderr);
    return 2;
  }
  // A worker in a long call would otherwise outlive a saber that was killed.
  ::prctl(PR_SET_PDEATHSIG, SIGKILL);
  // Giving memory back after each large input, only to fault it in again, takes a tenth of the time.
  ::mallopt(M_TRIM_THRESHOLD, 32 << 20);
  ::mallopt(M_MMAP_THRESHOLD, 8 << 20);
  try {
    saber::profiler::serve();
  } catch (const std::exception& error) {
    std::fputs(error.what(), stderr);
    ::_exit(EXIT_FAILURE);
  }
}
