// Models of condition variables, semaphores, barriers and futures. No other thread runs while one waits (see
// threads.cpp). So a wait with a deadline times out, and one without ends the run.
#include <pthread.h>
#include <threads.h>

#include <cerrno>

#include "runtime/guards/access.h"
#include "runtime/guards/call.h"
#include "runtime/guards/libc_models/clocks.h"
#include "runtime/guards/libc_models/models.h"

namespace saber::guards {
namespace {

[[noreturn]] void waitForever() {
  endRun(Ending::OutOfFuel, Cause::WaitsForever);
}

int timeOut(const timespec* deadline) {
  return advanceClockTo(loadChecked(deadline)), ETIMEDOUT;
}

// A semaphore and a barrier both start with their count.
int setCount(unsigned* object, int /*attributes*/, unsigned count) {
  return storeChecked(object, count), 0;
}

int tryToTake(unsigned* semaphore) {
  if (loadChecked(semaphore) == 0) return errno = EAGAIN, -1;
  return storeChecked(semaphore, *semaphore - 1), 0;
}

int takeBefore(unsigned* semaphore, const timespec* deadline) {
  return tryToTake(semaphore) == 0 ? 0 : (errno = timeOut(deadline), -1);
}

void addSemaphores() {
  provide({"sem_init"}, setCount);
  provide(
      {"sem_post"},
      +[](unsigned* semaphore) { return storeChecked(semaphore, loadChecked(semaphore) + 1), 0; });
  provide(
      {"sem_getvalue"},
      +[](unsigned* semaphore, int* count) { return storeChecked(count, loadChecked(semaphore)), 0; });
  provide({"sem_trywait"}, tryToTake);
  provide(
      {"sem_wait"}, +[](unsigned* semaphore) { return tryToTake(semaphore) == 0 ? 0 : (waitForever(), -1); });
  provide({"sem_timedwait"}, takeBefore);
  provide(
      {"sem_clockwait"}, +[](unsigned* semaphore, clockid_t, const timespec* deadline) {
        return takeBefore(semaphore, deadline);
      });
}

// libstdc++ calls this when a future is not ready. It returns false for a timeout.
bool waitForFuture(void* /*self*/, unsigned* /*state*/, unsigned /*expected*/, bool hasDeadline, long seconds,
                   long nanoseconds) {
  if (!hasDeadline) waitForever();
  return advanceClockTo({seconds, nanoseconds}), false;
}

}  // namespace

void addWaiting() {
  provide({"pthread_cond_wait", "cnd_wait", "_ZNSt18condition_variable4waitERSt11unique_lockISt5mutexE"},
          waitForever);
  provide(
      {"pthread_cond_timedwait"}, +[](void*, void*, const timespec* deadline) { return timeOut(deadline); });
  provide(
      {"pthread_cond_clockwait"},
      +[](void*, void*, clockid_t, const timespec* deadline) { return timeOut(deadline); });
  provide(
      {"cnd_timedwait"},
      +[](void*, void*, const timespec* deadline) -> int { return timeOut(deadline), thrd_timedout; });
  addSemaphores();

  provide({"pthread_barrier_init"}, setCount);
  provide(
      {"pthread_barrier_wait"}, +[](const unsigned* barrier) {
        if (loadChecked(barrier) != 1) waitForever();
        return PTHREAD_BARRIER_SERIAL_THREAD;
      });

  provide({"_ZNSt28__atomic_futex_unsigned_base19_M_futex_wait_until"
           "EPjjbNSt6chrono8durationIlSt5ratioILl1ELl1EEEENS2_IlS3_ILl1ELl1000000000EEEE"},
          waitForFuture);
  provide({"_ZNSt28__atomic_futex_unsigned_base26_M_futex_wait_until_steady"
           "EPjjbNSt6chrono8durationIlSt5ratioILl1ELl1EEEENS2_IlS3_ILl1ELl1000000000EEEE"},
          waitForFuture);
  provide({"_ZNSt28__atomic_futex_unsigned_base19_M_futex_notify_allEPj"}, +[] {});
}

}  // namespace saber::guards
