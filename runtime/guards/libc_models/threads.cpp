// Models of the functions that start and end threads. A new thread runs at once, to its end, on the stack of
// the thread that starts it.
#include <pthread.h>
#include <threads.h>

#include <array>
#include <cerrno>
#include <csetjmp>
#include <utility>

#include "runtime/guards/access.h"
#include "runtime/guards/call.h"
#include "runtime/guards/libc_models/jumps.h"
#include "runtime/guards/libc_models/library_state.h"
#include "runtime/guards/libc_models/models.h"
#include "runtime/guards/scratch.h"

namespace saber::guards {

constexpr std::size_t kMostKeys = 32;

struct Thread {
  pthread_t id = 0;
  Thread* older = nullptr;  // the thread that was started before this one
  bool isJoinable = false;
  bool hasEnded = false;
  void* result = nullptr;
  std::jmp_buf exit;
  __pthread_unwind_buf_t* cleanup = nullptr;  // the innermost pthread_cleanup_push
  std::array<void*, kMostKeys> values{};
};

namespace {

constexpr std::uint64_t kFuelPerThread = 100;

struct Keys {
  pthread_key_t count;
  std::array<void (*)(void*), kMostKeys> destructors;
};
Keys* keys = nullptr;

// What a pthread_attr_t holds.
struct Attributes {
  std::size_t stackSize;
  int detachState;
};
static_assert(sizeof(Attributes) <= sizeof(pthread_attr_t));

Thread& addThread() {
  Thread* older = libraryState.newestThread;
  const pthread_t id = older != nullptr ? older->id + 1 : 1 + call.conditions.variant;
  return *(libraryState.newestThread = makeInScratch<Thread>(id, older));
}

Thread& currentThread() {
  if (libraryState.currentThread == nullptr) libraryState.currentThread = &addThread();
  return *libraryState.currentThread;
}

Thread* findThread(pthread_t id) {
  currentThread();
  Thread* thread = libraryState.newestThread;
  while (thread != nullptr && thread->id != id) burn(1), thread = thread->older;
  return thread;
}

void destroyValues(Thread& thread) {
  for (std::size_t key = 0; key < kMostKeys; ++key) {
    void* value = std::exchange(thread.values[key], nullptr);
    if (value != nullptr && keys->destructors[key] != nullptr) keys->destructors[key](value);
  }
}

// An exception that leaves a thread calls std::terminate.
void runThread(Thread& thread, void* (*function)(void*), void* argument) noexcept {
  if (_setjmp(thread.exit) == 0) thread.result = function(argument);
  destroyValues(thread);
}

int startThread(pthread_t* id, const Attributes* attributes, void* (*function)(void*), void* argument) {
  requireStackSpace();
  burn(kFuelPerThread);
  Thread& starter = currentThread();
  Thread& thread = addThread();
  thread.isJoinable =
      attributes == nullptr || loadChecked(&attributes->detachState) != PTHREAD_CREATE_DETACHED;
  storeChecked(id, thread.id);
  const int error = std::exchange(errno, 0);
  libraryState.currentThread = &thread;
  runThread(thread, function, argument);
  thread.hasEnded = true;
  libraryState.currentThread = &starter;
  errno = error;
  return 0;
}

int detachThread(pthread_t id) {
  Thread* thread = findThread(id);
  return thread == nullptr ? ESRCH : std::exchange(thread->isJoinable, false) ? 0 : EINVAL;
}

template <class Result>
int joinThread(pthread_t id, Result* result) {
  const Thread* thread = findThread(id);
  if (thread == &currentThread()) return EDEADLK;
  // A thread that has not ended is one of those that started the current one.
  if (thread != nullptr && !thread->hasEnded) endRun(Ending::OutOfFuel, Cause::WaitsForever);
  if (const int error = detachThread(id); error != 0) return error;
  if (result != nullptr) storeChecked(result, addressOf(thread->result));
  return 0;
}

// C code passes a jump buffer to pthread_cleanup_push. A jump to it runs the handler, which then calls this
// function again.
[[noreturn]] void continueExit() {
  Thread& thread = currentThread();
  if (__pthread_unwind_buf_t* cleanup = thread.cleanup) {
    thread.cleanup = static_cast<__pthread_unwind_buf_t*>(loadChecked(cleanup).__pad[0]);
    longJump(cleanup, 1);
  }
  if (thread.older == nullptr) endRun(Ending::Aborted, Cause::CallsExit);
  _longjmp(thread.exit, 1);
}

[[noreturn]] void exitThread(void* result) {
  currentThread().result = result;
  continueExit();
}

int toC11(int error) {
  return error == 0 ? thrd_success : thrd_error;
}

void addLifetimes() {
  provide({"pthread_create"}, startThread);
  provide({"pthread_join", "pthread_tryjoin_np", "pthread_timedjoin_np"}, joinThread<Address>);
  provide({"pthread_detach"}, detachThread);
  provide({"pthread_exit", "thrd_exit"}, exitThread);
  // The ABI returns the `int` of a C11 thread in the same register as a pointer.
  provide(
      {"thrd_create"}, +[](pthread_t* id, void* (*function)(void*), void* argument) {
        return toC11(startThread(id, nullptr, function, argument));
      });
  provide({"thrd_join"}, +[](pthread_t id, int* result) { return toC11(joinThread(id, result)); });
  provide({"thrd_detach"}, +[](pthread_t id) { return toC11(detachThread(id)); });

  provide(
      {"__pthread_register_cancel"}, +[](__pthread_unwind_buf_t* cleanup) {
        storeChecked(&cleanup->__pad[0], std::exchange(currentThread().cleanup, cleanup));
      });
  provide(
      {"__pthread_unregister_cancel"}, +[](__pthread_unwind_buf_t* cleanup) {
        currentThread().cleanup = static_cast<__pthread_unwind_buf_t*>(loadChecked(&cleanup->__pad[0]));
      });
  provide({"__pthread_unwind_next"}, continueExit);
  // Any other thread has ended or is waiting for this one, so a request to cancel it changes nothing.
  provide({"pthread_cancel"}, +[](pthread_t id) { return findThread(id) != nullptr ? 0 : ESRCH; });
  provide(
      {"pthread_setcancelstate", "pthread_setcanceltype"}, +[](int /*wanted*/, int* old) {
        if (old != nullptr) storeChecked(old, 0);
        return 0;
      });

  provide({"pthread_self", "thrd_current"}, +[] { return currentThread().id; });
  provide(
      {"pthread_equal", "thrd_equal"}, +[](pthread_t left, pthread_t right) -> int { return left == right; });
  provide(
      {"sched_yield", "thrd_yield", "pthread_testcancel", "pthread_setname_np", "pthread_atfork"},
      +[] { return 0; });
}

template <auto kField>
void provideAttribute(std::string_view setter, std::string_view getter) {
  using Value = std::remove_reference_t<decltype(Attributes().*kField)>;
  provide(
      {setter},
      +[](Attributes* attributes, Value value) { return storeChecked(&(attributes->*kField), value), 0; });
  provide(
      {getter}, +[](const Attributes* attributes, Value* value) {
        return storeChecked(value, loadChecked(&(attributes->*kField))), 0;
      });
}

void addAttributes() {
  provide(
      {"pthread_attr_init"}, +[](Attributes* attributes) {
        setChecked(attributes, 0, sizeof(pthread_attr_t));
        attributes->stackSize = 8 * kMebibyte;
        return 0;
      });
  provideAttribute<&Attributes::stackSize>("pthread_attr_setstacksize", "pthread_attr_getstacksize");
  provideAttribute<&Attributes::detachState>("pthread_attr_setdetachstate", "pthread_attr_getdetachstate");
  provide(
      {"pthread_attr_destroy", "pthread_attr_setguardsize", "pthread_attr_setscope",
       "pthread_attr_setinheritsched", "pthread_attr_setschedpolicy", "pthread_attr_setschedparam"},
      +[](const char* attributes) { return checkRead(attributes, 1), 0; });
}

void addSpecificValues() {
  keys = libraryVariable<Keys>();
  provide(
      {"pthread_key_create", "tss_create"}, +[](pthread_key_t* key, void (*destructor)(void*)) {
        if (keys->count + 1 >= kMostKeys) endRun(Ending::OutOfMemory, Cause::MakesTooManyThreadKeys);
        keys->destructors[++keys->count] = destructor;
        return storeChecked(key, keys->count), 0;
      });
  provide(
      {"pthread_key_delete", "tss_delete"},
      +[](pthread_key_t key) { return keys->destructors[key % kMostKeys] = nullptr, 0; });
  provide(
      {"pthread_getspecific", "tss_get"},
      +[](pthread_key_t key) { return currentThread().values[key % kMostKeys]; });
  provide(
      {"pthread_setspecific", "tss_set"},
      +[](pthread_key_t key, void* value) { return currentThread().values[key % kMostKeys] = value, 0; });
}

}  // namespace

void addThreads() {
  addLifetimes();
  addAttributes();
  addSpecificValues();
  // Only one thread runs at a time, so the C++ library needs no atomic instructions.
  provide({"__libc_single_threaded"}, libraryVariable<bool>(true));
}

}  // namespace saber::guards
