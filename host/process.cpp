#include "host/process.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/prctl.h>

#include <array>
#include <csignal>
#include <cstring>
#include <limits>
#include <tuple>

#include "host/budget.h"
#include "host/descriptor.h"
#include "host/memory_file.h"
#include "host/reaper.h"

namespace saber::host {
namespace {

// The most bytes that are captured from each stream of a command with a time limit, which may print
// endlessly.
constexpr off_t kMostCaptured = 64 << 20;

// Frees the memory beyond kMostCaptured but keeps the file's size, so that the writer notices nothing.
void dropExcess(const Descriptor& file) {
  if (const off_t size = sizeOf(file); size > kMostCaptured)
    ::fallocate(file.get(), FALLOC_FL_PUNCH_HOLE | FALLOC_FL_KEEP_SIZE, kMostCaptured, size - kMostCaptured);
}

// Everything that the child needs before exec. After vfork it shares saber's memory and must not allocate, so
// this is prepared beforehand.
struct SpawnSetup {
  std::vector<char*> arguments;
  std::vector<char*> environment;
  std::array<int, 3> streams{STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO};
  const char* directory = "";
  bool leadsGroup = false;
  int error = 0;  // set by the child
};

[[noreturn]] void execInChild(SpawnSetup& setup, pid_t parent, const sigset_t& mask) {
  // Children must inherit neither saber's ignoring of SIGPIPE nor its signal handlers.
  for (int number = 1; number < NSIG; ++number) {
    struct sigaction action{};
    const bool isHandled = ::sigaction(number, nullptr, &action) == 0 && action.sa_handler != SIG_IGN;
    if (isHandled || number == SIGPIPE) std::signal(number, SIG_DFL);
  }
  // SIGTERM rather than SIGKILL, so that make, ninja and ctest can end their own children. posix_spawn has no
  // option for this.
  ::prctl(PR_SET_PDEATHSIG, SIGTERM);
  bool isReady = ::getppid() == parent && (!setup.leadsGroup || ::setpgid(0, 0) == 0) &&
                 (*setup.directory == 0 || ::chdir(setup.directory) == 0);
  for (int stream = 0; isReady && stream < std::ssize(setup.streams); ++stream) {
    if (setup.streams[stream] != stream) isReady = ::dup2(setup.streams[stream], stream) >= 0;
  }
  ::sigprocmask(SIG_SETMASK, &mask, nullptr);
  if (isReady) ::execvpe(setup.arguments[0], setup.arguments.data(), setup.environment.data());
  setup.error = errno;
  ::_exit(kCannotRun);
}

// Unlike fork, vfork costs the same however much memory saber holds.
pid_t spawn(SpawnSetup& setup, const sigset_t& mask) {
  const pid_t parent = ::getpid();
  const pid_t child = ::vfork();
  if (child == 0) execInChild(setup, parent, mask);
  if (child < 0) setup.error = errno;
  return child;
}

// Returns the id of the child, or that of its reaper if `leftovers` is set. If the command cannot start,
// `failure` holds its errno once that process has ended.
pid_t start(SpawnSetup& setup, std::optional<Leftovers> leftovers, const Descriptor& failure) {
  sigset_t all;
  sigset_t mask;
  sigfillset(&all);
  const auto spawnAndTell = [&] {
    const pid_t child = spawn(setup, mask);
    std::ignore = ::pwrite(failure.get(), &setup.error, setup.error != 0 ? sizeof setup.error : 0, 0);
    return child;
  };
  ::pthread_sigmask(SIG_SETMASK, &all, &mask);
  const pid_t started = leftovers ? forkReaper(spawnAndTell, *leftovers) : spawnAndTell();
  if (started < 0) setup.error = errno;
  ::pthread_sigmask(SIG_SETMASK, &mask, nullptr);
  return started;
}

// Returns nothing if the command needs no reaper. saber's own tools are single processes, and are run too
// often to pay for a reaper each.
std::optional<Leftovers> leftoversOf(const Command& command) {
  if (command.descendants == Descendants::None) return std::nullopt;
  if (command.timeLimit) return Leftovers::Killed;
  // A build may deliberately leave a compiler server running.
  return command.output == Output::ToStderr ? std::optional(Leftovers::LeftRunning) : std::nullopt;
}

}  // namespace

std::vector<char*> pointersTo(const std::vector<std::string>& strings) {
  std::vector<char*> pointers;
  for (const std::string& text : strings) pointers.push_back(const_cast<char*>(text.c_str()));
  pointers.push_back(nullptr);
  return pointers;
}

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
  SpawnSetup setup{.arguments = pointersTo(command.arguments),
                   .environment = pointersTo(environment),
                   .directory = command.directory.c_str(),
                   .leadsGroup = command.timeLimit.has_value()};
  if (command.output == Output::ToStderr) setup.streams = {input.get(), STDERR_FILENO, STDERR_FILENO};
  if (command.output == Output::Captured) setup.streams = {input.get(), output.get(), errors.get()};

  const pid_t child = start(setup, leftoversOf(command), failure);
  Finished finished;
  if (child > 0 && command.timeLimit) {
    const auto deadline = std::chrono::steady_clock::now() + *command.timeLimit;
    // Ctrl-C does not reach the command's own process group, so it is checked here.
    finished.timedOut = !waitWhile(child, [&] {
      dropExcess(output);
      dropExcess(errors);
      return std::chrono::steady_clock::now() < deadline && !wasInterrupted();
    });
    if (finished.timedOut) ::kill(child, leftoversOf(command) ? kKillAll : SIGKILL);
  }
  if (child > 0) finished.status = reap(child);
  std::ignore = ::pread(failure.get(), &setup.error, sizeof setup.error, 0);
  if (setup.error != 0) {
    return {.status = kCannotRun,
            .errors = fmt::format("cannot run {}: {}", program, std::strerror(setup.error))};
  }
  const off_t most = command.timeLimit ? kMostCaptured : std::numeric_limits<off_t>::max();
  finished.output = startOf(output, most);
  finished.errors = startOf(errors, most);
  return finished;
}

}  // namespace saber::host
