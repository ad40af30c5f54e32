#include "host/process.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <cstring>
#include <system_error>
#include <thread>

#include "host/descriptor.h"

namespace saber::host {
namespace {

constexpr int kCannotRun = 127;  // as a shell gives it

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

// All that a child does before it becomes its program. It shares saber's memory until then, so this is made
// beforehand.
struct Launch {
  std::vector<char*> arguments;
  std::vector<char*> environment;
  std::array<int, 3> streams{STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO};
  const char* directory = "";
  std::optional<pid_t> group;  // 0 for a new one
  bool endsWithSaber = true;
  pid_t parent = ::getpid();
  int error = 0;  // set by the child
};

[[noreturn]] void become(Launch& launch, const sigset_t& mask) {
  // saber ignores SIGPIPE, which its children must not inherit, and its handlers are not for them.
  for (int number = 1; number < NSIG; ++number) {
    struct sigaction action{};
    const bool isHandled = ::sigaction(number, nullptr, &action) == 0 && action.sa_handler != SIG_IGN;
    if (isHandled || number == SIGPIPE) std::signal(number, SIG_DFL);
  }
  // Not SIGKILL, so that make, ninja and ctest can end their own children. posix_spawn cannot ask for this.
  if (launch.endsWithSaber) ::prctl(PR_SET_PDEATHSIG, SIGTERM);
  bool isReady = ::getppid() == launch.parent && (!launch.group || ::setpgid(0, *launch.group) == 0) &&
                 (*launch.directory == 0 || ::chdir(launch.directory) == 0);
  for (int stream = 0; isReady && stream < std::ssize(launch.streams); ++stream) {
    if (launch.streams[stream] != stream) isReady = ::dup2(launch.streams[stream], stream) >= 0;
  }
  ::sigprocmask(SIG_SETMASK, &mask, nullptr);
  if (isReady) ::execvpe(launch.arguments[0], launch.arguments.data(), launch.environment.data());
  launch.error = errno;
  ::_exit(kCannotRun);
}

int reap(pid_t child) {
  int status = 0;
  while (::waitpid(child, &status, 0) < 0 && errno == EINTR) continue;
  return WIFSIGNALED(status) ? 128 + WTERMSIG(status) : WEXITSTATUS(status);
}

// Unlike fork, vfork costs the same however much memory saber holds.
pid_t start(Launch& launch) {
  sigset_t all;
  sigset_t mask;
  sigfillset(&all);
  ::pthread_sigmask(SIG_SETMASK, &all, &mask);
  const pid_t child = ::vfork();
  if (child == 0) become(launch, mask);
  if (child < 0) launch.error = errno;
  ::pthread_sigmask(SIG_SETMASK, &mask, nullptr);
  if (child > 0 && launch.error != 0) reap(child);
  return child;
}

// A process group that does not outlive this, even if saber is killed: its leader waits for saber's end of a
// pipe to close, and then kills it.
class Group {
public:
  Group() {
    std::array<int, 2> ends{};
    if (::pipe2(ends.data(), O_CLOEXEC) != 0)
      throw std::system_error(errno, std::generic_category(), "cannot make a pipe");
    const Descriptor theirs(ends[0]);
    lifeline_ = Descriptor(ends[1]);
    const std::vector<std::string> words{"/bin/sh", "-c", "exec >&- 2>&-; read -r _; kill -KILL 0"};
    Launch launch{
        .arguments = pointersTo(words), .environment = {nullptr}, .group = 0, .endsWithSaber = false};
    launch.streams[STDIN_FILENO] = theirs.get();
    leader_ = start(launch);
    if (launch.error != 0)
      throw std::system_error(launch.error, std::generic_category(), "cannot run /bin/sh");
  }
  ~Group() {
    ::kill(-leader_, SIGKILL);
    reap(leader_);
  }
  Group(const Group&) = delete;
  Group& operator=(const Group&) = delete;

  pid_t id() const { return leader_; }

private:
  Descriptor lifeline_;
  pid_t leader_ = 0;
};

}  // namespace

Finished run(const Command& command) {
  const Descriptor input = memoryFile(command.input);
  const Descriptor output = memoryFile();
  const Descriptor errors = memoryFile();

  const std::string& program = command.arguments.at(0);
  const std::vector<std::string> environment = environmentFor(command);
  Launch launch{.arguments = pointersTo(command.arguments),
                .environment = pointersTo(environment),
                .directory = command.directory.c_str()};
  if (command.output == Output::ToStderr) launch.streams = {input.get(), STDERR_FILENO, STDERR_FILENO};
  if (command.output == Output::Captured) launch.streams = {input.get(), output.get(), errors.get()};
  std::optional<Group> group;
  if (command.timeLimit) launch.group = group.emplace().id();

  const pid_t child = start(launch);
  if (launch.error != 0) {
    return {.status = kCannotRun,
            .errors = fmt::format("cannot run {}: {}", program, std::strerror(launch.error))};
  }
  Finished finished;
  if (command.timeLimit) {
    finished.timedOut = !endsWithin(child, *command.timeLimit);
    // It may have made a group of its own, as `timeout` does.
    for (const pid_t target : {-child, child}) ::kill(target, SIGKILL);
    group.reset();
  }
  finished.status = reap(child);
  finished.output = contentsOf(output);
  finished.errors = contentsOf(errors);
  return finished;
}

}  // namespace saber::host
