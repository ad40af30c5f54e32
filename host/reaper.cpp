#include "host/reaper.h"

#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/select.h>
#include <sys/wait.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <charconv>
#include <chrono>
#include <csignal>
#include <span>
#include <thread>

#include "host/descriptor.h"

namespace saber::host {

const int kKillAll = SIGUSR1;

namespace {

using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;

// The time that make and ninja get to remove their half-written outputs.
constexpr auto kGrace = 2s;

int shellStatus(int status) {
  return WIFSIGNALED(status) ? kSignalled + WTERMSIG(status) : WEXITSTATUS(status);
}

// Stores as many ids of this thread's children as fit into `buffer`, and returns the filled part.
std::span<pid_t> childrenInto(std::span<pid_t> buffer) {
  std::array<char, 4096> text;
  const Descriptor file(::open("/proc/thread-self/children", O_RDONLY));
  const char* end = text.data() + std::max<ssize_t>(0, ::read(file.get(), text.data(), text.size()));
  std::size_t count = 0;
  for (const char* next = text.data(); next < end && count < buffer.size(); ++next, ++count) {
    next = std::from_chars(next, end, buffer[count]).ptr;
    if (next == end) break;  // the number is truncated: a complete one is followed by a space
  }
  return buffer.first(count);
}

void end(std::span<const pid_t> children, Clock::time_point deadline) {
  for (const pid_t child : children) ::kill(child, Clock::now() < deadline ? SIGTERM : SIGKILL);
  for (const pid_t child : children) {
    if (!waitWhile(child, [&] { return Clock::now() < deadline; })) ::kill(child, SIGKILL);
    reap(child);
  }
}

// Works one generation at a time: when a process ends, the reaper adopts its children.
void endDescendants(Clock::time_point deadline) {
  std::array<pid_t, 256> buffer;
  for (auto children = childrenInto(buffer); !children.empty(); children = childrenInto(buffer))
    end(children, deadline);
}

// An inherited copy of a pipe or a lock would keep it open for as long as the command runs.
void closeDescriptors() {
  if (::close_range(0, ~0U, 0) == 0) return;
  for (int number = 0; number < FD_SETSIZE; ++number) ::close(number);
}

int supervise(pid_t child, Leftovers leftovers) {
  sigset_t awaited;
  sigemptyset(&awaited);
  for (const int number : {SIGCHLD, SIGTERM, kKillAll}) sigaddset(&awaited, number);
  while (true) {
    if (const int number = ::sigwaitinfo(&awaited, nullptr); number == SIGTERM || number == kKillAll) {
      const Clock::time_point deadline = Clock::now() + (number == SIGTERM ? kGrace : 0s);
      // Kill the whole group at once, so that no process sees another end and goes on to its next step.
      if (number == kKillAll) ::kill(-child, SIGKILL);
      end({&child, 1}, deadline);
      endDescendants(deadline);
      return kSignalled + (number == SIGTERM ? SIGTERM : SIGKILL);
    }
    int status = 0;
    for (pid_t ended = 0; (ended = ::waitpid(-1, &status, WNOHANG)) > 0;) {
      if (ended != child) continue;
      if (leftovers == Leftovers::Killed) {
        ::kill(-child, SIGKILL);
        endDescendants(Clock::now());
      } else if (WIFSIGNALED(status)) {
        // A shell that was ended by Ctrl-C leaves its background jobs running, because they ignore SIGINT.
        endDescendants(Clock::now() + kGrace);
      }
      return shellStatus(status);
    }
  }
}

}  // namespace

pid_t forkReaper(FunctionRef<pid_t()> start, Leftovers leftovers) {
  const pid_t parent = ::getpid();
  if (const pid_t reaper = ::fork(); reaper != 0) return reaper;
  ::prctl(PR_SET_NAME, "saber-reaper");
  ::prctl(PR_SET_CHILD_SUBREAPER, 1);
  ::prctl(PR_SET_PDEATHSIG, SIGTERM);
  std::signal(SIGCHLD, SIG_DFL);
  const pid_t child = ::getppid() == parent ? start() : -1;
  if (child < 0) ::_exit(EXIT_FAILURE);
  // The command may stay in the terminal's process group. The reaper leaves it, so that it survives a signal
  // that is sent to saber's whole group.
  ::setpgid(0, 0);
  closeDescriptors();
  ::_exit(supervise(child, leftovers));
}

int reap(pid_t child) {
  int status = 0;
  while (::waitpid(child, &status, 0) < 0 && errno == EINTR) continue;
  return shellStatus(status);
}

bool waitWhile(pid_t child, FunctionRef<bool()> keepWaiting) {
  for (auto pause = 200us; keepWaiting(); pause = std::min(pause * 5 / 4, 20'000us)) {
    siginfo_t info{};
    if (::waitid(P_PID, child, &info, WEXITED | WNOHANG | WNOWAIT) == 0 && info.si_pid != 0) return true;
    std::this_thread::sleep_for(pause);
  }
  return false;
}

}  // namespace saber::host
