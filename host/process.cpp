#include "host/process.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/prctl.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <cstring>
#include <limits>
#include <tuple>

#include "host/budget.h"
#include "host/descriptor.h"
#include "host/keeper.h"
#include "host/memory_file.h"

namespace saber::host {
namespace {

constexpr int kCannotRun = 127;  // as a shell gives it
// Of each stream of a command with a time limit, which may print without end.
constexpr off_t kMostKept = 64 << 20;

// Frees the memory and leaves the size, so that the writer notices nothing.
void dropExcess(const Descriptor& file) {
  if (const off_t size = sizeOf(file); size > kMostKept)
    ::fallocate(file.get(), FALLOC_FL_PUNCH_HOLE | FALLOC_FL_KEEP_SIZE, kMostKept, size - kMostKept);
}

std::vector<char*> pointersTo(const std::vector<std::string>& strings) {
  std::vector<char*> pointers;
  for (const std::string& text : strings) pointers.push_back(const_cast<char*>(text.c_str()));
  pointers.push_back(nullptr);
  return pointers;
}

// All that a child does before it becomes its program. It shares saber's memory until then, so this is made
// beforehand.
struct Launch {
  std::vector<char*> arguments;
  std::vector<char*> environment;
  std::array<int, 3> streams{STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO};
  const char* directory = "";
  bool leadsGroup = false;
  int error = 0;  // set by the child
};

[[noreturn]] void become(Launch& launch, pid_t parent, const sigset_t& mask) {
  // saber ignores SIGPIPE, which its children must not inherit, and its handlers are not for them.
  for (int number = 1; number < NSIG; ++number) {
    struct sigaction action{};
    const bool isHandled = ::sigaction(number, nullptr, &action) == 0 && action.sa_handler != SIG_IGN;
    if (isHandled || number == SIGPIPE) std::signal(number, SIG_DFL);
  }
  // Not SIGKILL, so that make, ninja and ctest can end their own children. posix_spawn cannot ask for this.
  ::prctl(PR_SET_PDEATHSIG, SIGTERM);
  bool isReady = ::getppid() == parent && (!launch.leadsGroup || ::setpgid(0, 0) == 0) &&
                 (*launch.directory == 0 || ::chdir(launch.directory) == 0);
  for (int stream = 0; isReady && stream < std::ssize(launch.streams); ++stream) {
    if (launch.streams[stream] != stream) isReady = ::dup2(launch.streams[stream], stream) >= 0;
  }
  ::sigprocmask(SIG_SETMASK, &mask, nullptr);
  if (isReady) ::execvpe(launch.arguments[0], launch.arguments.data(), launch.environment.data());
  launch.error = errno;
  ::_exit(kCannotRun);
}

// Unlike fork, vfork costs the same however much memory saber holds.
pid_t spawn(Launch& launch, const sigset_t& mask) {
  const pid_t parent = ::getpid();
  const pid_t child = ::vfork();
  if (child == 0) become(launch, parent, mask);
  if (child < 0) launch.error = errno;
  return child;
}

// Gives the child, or its keeper. If it cannot start, the reason is in `failure` once that has ended.
pid_t start(Launch& launch, std::optional<Leftovers> kept, const Descriptor& failure) {
  sigset_t all;
  sigset_t mask;
  sigfillset(&all);
  const auto spawnAndTell = [&] {
    const pid_t child = spawn(launch, mask);
    std::ignore = ::pwrite(failure.get(), &launch.error, launch.error != 0 ? sizeof launch.error : 0, 0);
    return child;
  };
  ::pthread_sigmask(SIG_SETMASK, &all, &mask);
  const pid_t started = kept ? forkKeeper(spawnAndTell, *kept) : spawnAndTell();
  if (started < 0) launch.error = errno;
  ::pthread_sigmask(SIG_SETMASK, &mask, nullptr);
  return started;
}

// saber's own tools are single processes, and too many to pay for a keeper each.
std::optional<Leftovers> keepingOf(const Command& command) {
  if (command.timeLimit) return Leftovers::Killed;
  // A build may mean to leave a compiler's server running.
  return command.output == Output::ToStderr ? std::optional(Leftovers::Spared) : std::nullopt;
}

}  // namespace

std::vector<std::string> environmentOf(const Command& command) {
  std::vector<std::string> variables;
  for (char** variable = environ; *variable; ++variable) variables.emplace_back(*variable);
  for (const auto& [name, value] : command.environment) {
    const std::string prefix = name + '=';
    std::erase_if(variables, [&](const std::string& variable) { return variable.starts_with(prefix); });
    variables.push_back(prefix + value);
  }
  return variables;
}

Finished run(const Command& command) {
  const Descriptor input = memoryFile(command.input);
  const Descriptor output = memoryFile();
  const Descriptor errors = memoryFile();
  const Descriptor failure = memoryFile();

  const std::string& program = command.arguments.at(0);
  const std::vector<std::string> environment = environmentOf(command);
  Launch launch{.arguments = pointersTo(command.arguments),
                .environment = pointersTo(environment),
                .directory = command.directory.c_str(),
                .leadsGroup = command.timeLimit.has_value()};
  if (command.output == Output::ToStderr) launch.streams = {input.get(), STDERR_FILENO, STDERR_FILENO};
  if (command.output == Output::Captured) launch.streams = {input.get(), output.get(), errors.get()};

  const pid_t child = start(launch, keepingOf(command), failure);
  Finished finished;
  if (child > 0 && command.timeLimit) {
    const auto deadline = std::chrono::steady_clock::now() + *command.timeLimit;
    // Ctrl-C does not reach the command's own group.
    finished.timedOut = !endsWhile(child, [&] {
      dropExcess(output);
      dropExcess(errors);
      return std::chrono::steady_clock::now() < deadline && !wasInterrupted();
    });
    if (finished.timedOut) ::kill(child, kKillAll);
  }
  if (child > 0) finished.status = reap(child);
  std::ignore = ::pread(failure.get(), &launch.error, sizeof launch.error, 0);
  if (launch.error != 0) {
    return {.status = kCannotRun,
            .errors = fmt::format("cannot run {}: {}", program, std::strerror(launch.error))};
  }
  const off_t most = command.timeLimit ? kMostKept : std::numeric_limits<off_t>::max();
  finished.output = startOf(output, most);
  finished.errors = startOf(errors, most);
  return finished;
}

}  // namespace saber::host
