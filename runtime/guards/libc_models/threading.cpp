// Models of locks, once-flags and thread-specific values, for a program that has one thread and can start no
// other.
#include <pthread.h>

#include <array>

#include "runtime/guards/access.h"
#include "runtime/guards/call.h"
#include "runtime/guards/libc_models/models.h"

namespace saber::guards {
namespace {

// A lock is always free, and its bytes never change, so that taking one does not count as an output.
int succeedOn(const char* object) {
  return checkRead(object, 1), 0;
}

template <class Object>
int initialise(Object* object) {
  return setChecked(object, 0, sizeof *object), 0;
}

int runOnce(pthread_once_t* flag, void (*function)()) {
  if (loadChecked(flag) != PTHREAD_ONCE_INIT) return 0;
  function();
  storeChecked(flag, PTHREAD_ONCE_INIT + 1);
  return 0;
}

void addLocks() {
  provide({"pthread_mutex_init"}, initialise<pthread_mutex_t>);
  provide({"pthread_mutexattr_init"}, initialise<pthread_mutexattr_t>);
  provide({"pthread_rwlock_init"}, initialise<pthread_rwlock_t>);
  provide({"pthread_spin_init"}, initialise<int>);
  provide({"pthread_cond_init", "_ZNSt18condition_variableC1Ev"}, initialise<pthread_cond_t>);
  provide({"pthread_mutex_lock",
           "pthread_mutex_trylock",
           "pthread_mutex_unlock",
           "pthread_mutex_destroy",
           "pthread_mutexattr_settype",
           "pthread_mutexattr_destroy",
           "pthread_rwlock_rdlock",
           "pthread_rwlock_wrlock",
           "pthread_rwlock_tryrdlock",
           "pthread_rwlock_trywrlock",
           "pthread_rwlock_unlock",
           "pthread_rwlock_destroy",
           "pthread_spin_lock",
           "pthread_spin_trylock",
           "pthread_spin_unlock",
           "pthread_spin_destroy",
           "pthread_cond_signal",
           "pthread_cond_broadcast",
           "pthread_cond_destroy",
           "_ZNSt18condition_variableD1Ev",
           "_ZNSt18condition_variable10notify_oneEv",
           "_ZNSt18condition_variable10notify_allEv"},
          succeedOn);
}

// std::call_once passes its function through two thread-locals, which the instrumentation has made plain
// variables.
void addOnce() {
  static auto* const kOnceCall = libraryVariable<void (*)()>();
  provide({"pthread_once", "call_once"}, runOnce);
  provide({"_ZSt15__once_callable"}, libraryVariable<void*>());
  provide({"_ZSt11__once_call"}, kOnceCall);
  provide({"__once_proxy"}, +[] { (*kOnceCall)(); });
}

void addSpecificValues() {
  struct Keys {
    pthread_key_t count;
    std::array<void*, 32> values;
  };
  static Keys* const kKeys = libraryVariable<Keys>();
  provide(
      {"pthread_key_create"}, +[](pthread_key_t* key) {
        if (kKeys->count + 1 >= kKeys->values.size())
          endRun(Ending::OutOfMemory, Cause::MakesTooManyThreadKeys);
        return storeChecked(key, ++kKeys->count), 0;
      });
  provide({"pthread_key_delete"}, +[] { return 0; });
  provide(
      {"pthread_getspecific"}, +[](pthread_key_t key) { return kKeys->values[key % kKeys->values.size()]; });
  provide(
      {"pthread_setspecific"}, +[](pthread_key_t key, void* value) {
        kKeys->values[key % kKeys->values.size()] = value;
        return 0;
      });
}

}  // namespace

void addThreading() {
  addLocks();
  addOnce();
  addSpecificValues();
  provide({"__libc_single_threaded"}, libraryVariable<bool>(true));
  provide({"pthread_self"}, +[] { return pthread_t{1} + call.conditions.variant; });
  provide(
      {"pthread_equal"}, +[](pthread_t left, pthread_t right) { return static_cast<int>(left == right); });
  provide({"sched_yield"}, +[] { return 0; });
}

}  // namespace saber::guards
