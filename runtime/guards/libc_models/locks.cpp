// Models of locks and once-flags, for a program in which only one thread runs at a time (see threads.cpp).
#include <pthread.h>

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

void addMutexes() {
  provide({"pthread_mutex_init", "mtx_init"}, initialise<pthread_mutex_t>);
  provide({"pthread_mutexattr_init"}, initialise<pthread_mutexattr_t>);
  provide({"pthread_rwlock_init"}, initialise<pthread_rwlock_t>);
  provide({"pthread_rwlockattr_init"}, initialise<pthread_rwlockattr_t>);
  provide({"pthread_condattr_init"}, initialise<pthread_condattr_t>);
  provide({"pthread_spin_init"}, initialise<int>);
  provide({"pthread_cond_init", "cnd_init", "_ZNSt18condition_variableC1Ev"}, initialise<pthread_cond_t>);
  provide({"pthread_mutex_lock", "pthread_mutex_trylock", "pthread_mutex_timedlock",
           "pthread_mutex_clocklock", "pthread_mutex_unlock", "pthread_mutex_destroy", "mtx_lock",
           "mtx_trylock", "mtx_timedlock", "mtx_unlock", "mtx_destroy"},
          succeedOn);
  provide({"pthread_rwlock_rdlock", "pthread_rwlock_wrlock", "pthread_rwlock_tryrdlock",
           "pthread_rwlock_trywrlock", "pthread_rwlock_timedrdlock", "pthread_rwlock_timedwrlock",
           "pthread_rwlock_clockrdlock", "pthread_rwlock_clockwrlock", "pthread_rwlock_unlock",
           "pthread_rwlock_destroy"},
          succeedOn);
  provide({"pthread_spin_lock", "pthread_spin_trylock", "pthread_spin_unlock", "pthread_spin_destroy",
           "pthread_barrier_destroy", "sem_destroy"},
          succeedOn);
  provide({"pthread_cond_signal", "pthread_cond_broadcast", "pthread_cond_destroy", "cnd_signal",
           "cnd_broadcast", "cnd_destroy", "_ZNSt18condition_variableD1Ev",
           "_ZNSt18condition_variable10notify_oneEv", "_ZNSt18condition_variable10notify_allEv"},
          succeedOn);
  provide({"pthread_mutexattr_settype", "pthread_mutexattr_setpshared", "pthread_mutexattr_setprotocol",
           "pthread_mutexattr_setrobust", "pthread_mutexattr_destroy", "pthread_rwlockattr_setkind_np",
           "pthread_rwlockattr_destroy", "pthread_condattr_setclock", "pthread_condattr_destroy"},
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

}  // namespace

void addLocks() {
  addMutexes();
  addOnce();
}

}  // namespace saber::guards
