#include "profiler/driver/worker.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>

#include <csignal>
#include <system_error>

#include "core/wire.h"
#include "host/installation.h"
#include "profiler/protocol/channel.h"

namespace saber::profiler {
namespace {

// Fuel bounds every job to a few seconds. This catches only a loop in a library, so it can be generous.
constexpr timeval kWatchdog{.tv_sec = 60};

}  // namespace

void Worker::start() {
  if (process_ != 0) return;
  std::array<int, 2> ends{};
  if (::socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0) {
    throw std::system_error(errno, std::generic_category(), "cannot make a socket for a worker");
  }
  channel_ = host::Descriptor(ends[0]);
  const host::Descriptor theirs(ends[1]);
  ::setsockopt(channel_.get(), SOL_SOCKET, SO_RCVTIMEO, &kWatchdog, sizeof kWatchdog);
  // Writing to a worker that died must be an error, not the end of saber.
  std::signal(SIGPIPE, SIG_IGN);

  std::string path = host::installedPart("saber-worker");
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, theirs.get(), kWorkerChannel);
  for (const int standard : {0, 1, 2})
    posix_spawn_file_actions_addopen(&actions, standard, "/dev/null", O_RDWR, 0);
  // With no environment, nothing of the user's shell can change a result.
  const std::array<char*, 2> arguments = {path.data(), nullptr};
  const int error =
      ::posix_spawn(&process_, path.c_str(), &actions, nullptr, arguments.data(), &arguments[1]);
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0) throw std::system_error(error, std::generic_category(), "cannot start " + path);
  isBriefed_ = false;
}

void Worker::stop() {
  if (process_ == 0) return;
  ::kill(process_, SIGKILL);
  while (::waitpid(process_, nullptr, 0) < 0 && errno == EINTR) continue;
  process_ = 0;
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
  if (!std::exchange(isBriefed_, true) && !sendMessage(channel_.get(), codeBases_)) return std::nullopt;
  if (!sendMessage(channel_.get(), job)) return std::nullopt;
  try {
    while (const auto message = receiveMessage(channel_.get())) {
      auto reply = wire::decode<Reply>(*message);
      if (auto* done = std::get_if<Done>(&reply)) return std::move(*done);
      if (auto* failed = std::get_if<Failed>(&reply)) return std::move(*failed);
      if (!sendMessage(channel_.get(), supply(reply))) break;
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
