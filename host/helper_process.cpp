#include "host/helper_process.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <spawn.h>
#include <sys/socket.h>

#include <array>
#include <csignal>
#include <cstring>
#include <system_error>

#include "host/budget.h"
#include "host/channel.h"
#include "host/memory_file.h"
#include "host/process.h"
#include "host/reaper.h"

namespace saber::host {

void HelperProcess::start() {
  if (isStarted()) return;
  errors_ = memoryFile();
  std::array<int, 2> ends{};
  if (::socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0)
    throw std::system_error(errno, std::generic_category(), "cannot make a socket for " + arguments_[0]);
  channel_ = Descriptor(ends[0]);
  const Descriptor theirs(ends[1]);
  const timeval replyTimeout{.tv_sec = replyTimeout_.count()};
  ::setsockopt(channel_.get(), SOL_SOCKET, SO_RCVTIMEO, &replyTimeout, sizeof replyTimeout);
  // Writing to a process that has died must return an error instead of killing saber.
  std::signal(SIGPIPE, SIG_IGN);

  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, theirs.get(), kHelperChannel);
  posix_spawn_file_actions_adddup2(&actions, errors_.get(), STDERR_FILENO);
  for (const int standard : {STDIN_FILENO, STDOUT_FILENO})
    posix_spawn_file_actions_addopen(&actions, standard, "/dev/null", O_RDWR, 0);
  sigset_t blocked;
  sigemptyset(&blocked);
  sigaddset(&blocked, SIGINT);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setsigmask(&attributes, &blocked);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK);

  const std::vector<char*> words = pointersTo(arguments_);
  // The environment is empty, so that no variable of the user's shell can change a result.
  const int error = ::posix_spawn(&process_, words[0], &actions, &attributes, words.data(), &words.back());
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  if (error == 0) return;
  process_ = 0;
  throw std::system_error(error, std::generic_category(), "cannot start " + arguments_[0]);
}

void HelperProcess::stop() {
  if (!isStarted()) return;
  ::kill(process_, SIGKILL);
  reap(std::exchange(process_, 0));
}

std::string HelperProcess::stopAndExplain() {
  if (!isStarted()) return "it was not started";
  // If the process has already begun to exit, this does not change its exit status.
  ::kill(process_, SIGKILL);
  const int status = reap(std::exchange(process_, 0));
  constexpr off_t kLongestLine = 1000;
  const std::string errors = startOf(errors_, kLongestLine);
  if (!errors.empty()) return errors.substr(0, errors.find('\n'));
  if (status <= kSignalled) return fmt::format("it ended with status {}", status);
  return fmt::format("it was ended by signal {} ({})", status - kSignalled, ::strsignal(status - kSignalled));
}

std::uint64_t HelperProcess::memory() const {
  return isStarted() ? privateMemory(process_) : 0;
}

bool HelperProcess::send(std::string_view message) {
  return sendMessage(channel_.get(), message);
}

std::optional<std::string> HelperProcess::receive() {
  return receiveMessage(channel_.get());
}

}  // namespace saber::host
