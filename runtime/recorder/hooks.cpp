// The recorder's entry points. A library's constructor may call them before the recorder's own static
// constructors would have run, so nothing in the recorder has one.
#include "runtime/recorder/hooks.h"

#include <pthread.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>

#include "runtime/recorder/process.h"
#include "runtime/recorder/stack.h"

namespace saber::recorder {
namespace {

constinit Process* process = nullptr;
constinit pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
constinit thread_local bool isInside = false;
constinit thread_local bool holdsForFork = false;

// Runs `work` under the recorder's lock, keeping errno and with thread cancellation off. Does nothing if this
// thread is already in the recorder, as in a signal handler or in the program's own version of a C library
// function.
template <class Work>
void exclusively(Work work) {
  if (isInside) return;
  isInside = true;
  const int error = errno;
  int cancelling = 0;
  pthread_setcancelstate(PTHREAD_CANCEL_DISABLE, &cancelling);
  pthread_mutex_lock(&mutex);
  work();
  pthread_mutex_unlock(&mutex);
  pthread_setcancelstate(cancelling, nullptr);
  errno = error;
  isInside = false;
}

void beforeFork() {
  if (isInside) return;
  isInside = holdsForFork = true;
  pthread_mutex_lock(&mutex);
}

void afterFork() {
  if (!holdsForFork) return;
  pthread_mutex_unlock(&mutex);
  isInside = holdsForFork = false;
}

void afterForkInChild() {
  if (holdsForFork) process->forked();
  afterFork();
}

void noteExit(int status, void* /*unused*/) {
  if (process != nullptr) exclusively([&] { process->exited(status); });
}

std::uint64_t enter(Module* module, std::uint64_t function, void** arguments, void* result) {
  const void* frame = __builtin_frame_address(0);
  std::uint64_t ticket = kNotWatched;
  // Re-arm the countdown, so that a call which the recorder itself causes does not stop the recording of that
  // function.
  if (isInside) module->countdowns[function] = 1;
  exclusively([&] { ticket = process->enter(*module, function, arguments, result, stack::liveFrom(frame)); });
  return ticket;
}

void leave(std::uint64_t ticket, void** arguments, void* result) {
  const void* frame = __builtin_frame_address(0);
  exclusively([&] { process->leave(ticket, arguments, result, stack::liveFrom(frame)); });
}

void beginTest(void* fixture, std::uint64_t framework, const char* suite, const char* name) {
  exclusively([&] {
    process->beginTest(fixture, static_cast<Framework>(framework), suite == nullptr ? "" : suite, name);
  });
}

void endTest(void* fixture, std::uint64_t outcome) {
  exclusively([&] { process->endTest(fixture, static_cast<TestOutcome>(outcome)); });
}

void detach(Module* module) {
  exclusively([&] { process->detach(*module); });
}

constexpr Hooks kHooks{enter, leave, stack::noteLocals, stack::forgetLocals, beginTest, endTest, detach};

void attach(Module& module) {
  if (process == nullptr) {
    const char* folder = std::getenv(kFolderVariable);
    if (folder != nullptr) process = Process::start(folder);
    if (process == nullptr) return;
    pthread_atfork(beforeFork, afterFork, afterForkInChild);
    on_exit(noteExit, nullptr);
  }
  // Set the hooks first: another thread may run a probe as soon as it is armed.
  module.hooks = &kHooks;
  if (!process->attach(module)) module.hooks = nullptr;
}

}  // namespace
}  // namespace saber::recorder

extern "C" {

void __saber_attach(saber::recorder::Module* module) {
  saber::recorder::exclusively([&] { saber::recorder::attach(*module); });
}

const saber::recorder::Hooks* __saber_hooks(std::uint64_t version) {
  using namespace saber::recorder;
  return process != nullptr && version == kHooksVersion ? &kHooks : nullptr;
}

void _exit(int status) {
  saber::recorder::noteExit(status, nullptr);
  for (;;) syscall(SYS_exit_group, status);
}

void _Exit(int status) noexcept {
  _exit(status);
}
}
