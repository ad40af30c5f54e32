#include "host/process.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/wait.h>

#include <algorithm>
#include <csignal>
#include <cstring>
#include <system_error>
#include <thread>

#include "host/descriptor.h"

namespace saber::host {
namespace {

// The streams are files in memory, so no pipe can fill up, and none is held open by a child's child.
Descriptor memoryFile(std::string_view contents = {}) {
  Descriptor file(::memfd_create("saber", MFD_CLOEXEC));
  if (!file || ::pwrite(file.get(), contents.data(), contents.size(), 0) < 0) {
    throw std::system_error(errno, std::generic_category(), "cannot make a file in memory");
  }
  return file;
}

std::string contentsOf(const Descriptor& file) {
  std::string bytes(::lseek(file.get(), 0, SEEK_END), '\0');
  bytes.resize(std::max<ssize_t>(0, ::pread(file.get(), bytes.data(), bytes.size(), 0)));
  return bytes;
}

std::vector<std::string> environmentFor(const Command& command) {
  std::vector<std::string> variables;
  for (char** variable = environ; *variable; ++variable) variables.emplace_back(*variable);
  for (const auto& [name, value] : command.environment) {
    const std::string prefix = name + '=';
    std::erase_if(variables, [&](const std::string& variable) { return variable.starts_with(prefix); });
    variables.push_back(prefix + value);
  }
  return variables;
}

std::vector<char*> pointersTo(const std::vector<std::string>& strings) {
  std::vector<char*> pointers;
  for (const std::string& text : strings) pointers.push_back(const_cast<char*>(text.c_str()));
  pointers.push_back(nullptr);
  return pointers;
}

// Leaves the child to be reaped.
bool endsWithin(pid_t child, std::chrono::milliseconds limit) {
  using namespace std::chrono_literals;
  const auto deadline = std::chrono::steady_clock::now() + limit;
  for (auto pause = 200us; std::chrono::steady_clock::now() < deadline;
       pause = std::min(pause * 5 / 4, 20'000us)) {
    siginfo_t info{};
    if (::waitid(P_PID, child, &info, WEXITED | WNOHANG | WNOWAIT) == 0 && info.si_pid != 0) return true;
    std::this_thread::sleep_for(pause);
  }
  return false;
}

struct SpawnSettings {
  posix_spawn_file_actions_t actions;
  posix_spawnattr_t attributes;

  SpawnSettings() {
    posix_spawn_file_actions_init(&actions);
    posix_spawnattr_init(&attributes);
  }
  ~SpawnSettings() {
    posix_spawn_file_actions_destroy(&actions);
    posix_spawnattr_destroy(&attributes);
  }
};

}  // namespace

Finished run(const Command& command) {
  const Descriptor input = memoryFile(command.input);
  const Descriptor output = memoryFile();
  const Descriptor errors = memoryFile();

  SpawnSettings spawn;
  const auto redirect = [&](int from, int to) { posix_spawn_file_actions_adddup2(&spawn.actions, from, to); };
  if (command.output != Output::Inherited) redirect(input.get(), STDIN_FILENO);
  if (command.output == Output::ToStderr) redirect(STDERR_FILENO, STDOUT_FILENO);
  if (command.output == Output::Captured) {
    redirect(output.get(), STDOUT_FILENO);
    redirect(errors.get(), STDERR_FILENO);
  }
  if (!command.directory.empty())
    posix_spawn_file_actions_addchdir_np(&spawn.actions, command.directory.c_str());
  // saber ignores SIGPIPE, which its children must not inherit.
  sigset_t defaults;
  sigemptyset(&defaults);
  sigaddset(&defaults, SIGPIPE);
  posix_spawnattr_setsigdefault(&spawn.attributes, &defaults);
  posix_spawnattr_setflags(&spawn.attributes,
                           POSIX_SPAWN_SETSIGDEF | (command.timeLimit ? POSIX_SPAWN_SETPGROUP : 0));

  Finished finished;
  pid_t child = 0;
  const std::vector<std::string> environment = environmentFor(command);
  if (const int error =
          ::posix_spawnp(&child, command.arguments.at(0).c_str(), &spawn.actions, &spawn.attributes,
                         pointersTo(command.arguments).data(), pointersTo(environment).data())) {
    finished.status = 127;
    finished.errors = fmt::format("cannot run {}: {}", command.arguments[0], std::strerror(error));
    return finished;
  }
  if (command.timeLimit) {
    finished.timedOut = !endsWithin(child, *command.timeLimit);
    ::kill(-child, SIGKILL);
  }
  int status = 0;
  while (::waitpid(child, &status, 0) < 0 && errno == EINTR) continue;
  finished.status = WIFSIGNALED(status) ? 128 + WTERMSIG(status) : WEXITSTATUS(status);
  finished.output = contentsOf(output);
  finished.errors = contentsOf(errors);
  return finished;
}

}  // namespace saber::host
