// A thread runs at once when it is started, and a wait never blocks the worker.
#include <semaphore.h>
#include <threads.h>

#include <thread>

#include "tests/guards/guarded.h"

namespace saber::testing {
namespace {

using Threads = Guarded;

TEST_F(Threads, RunAtOnceAndAreJoinedOnce) {
  auto* thread = inArena<pthread_t>();
  int* number = inArena(20);
  const auto increment = +[](int* value) { return ++*value, value; };
  EXPECT_EQ(call<int>("pthread_create", thread, nullptr, increment, number), 0);
  EXPECT_EQ(*number, 21);
  EXPECT_NE(*thread, call<pthread_t>("pthread_self"));
  auto* result = inArena<void*>();
  EXPECT_EQ(call<int>("pthread_join", *thread, result), 0);
  EXPECT_EQ(*result, number);
  EXPECT_EQ(call<int>("pthread_join", *thread, result), EINVAL);
  EXPECT_EQ(call<int>("pthread_join", *thread + 1, result), ESRCH);

  EXPECT_EQ(call<int>("thrd_create", thread, +[] { return -7; }, nullptr), thrd_success);
  EXPECT_EQ(call<int>("thrd_join", *thread, number), thrd_success);
  EXPECT_EQ(*number, -7);
}

TEST_F(Threads, HaveTheirOwnSpecificValues) {
  static auto* const kGet = model<void*(pthread_key_t)>("pthread_getspecific");
  static auto* const kSet = model<int(pthread_key_t, void*)>("pthread_setspecific");
  static int destroyed;
  destroyed = 0;
  auto* key = inArena<pthread_key_t>();
  call("pthread_key_create", key, +[](void*) { ++destroyed; });
  call("pthread_setspecific", *key, &destroyed);
  const auto setIfUnset = +[](pthread_key_t* own) { return kGet(*own) == nullptr && kSet(*own, own) == 0; };
  call("pthread_create", inArena<pthread_t>(), nullptr, setIfUnset, key);
  EXPECT_EQ(destroyed, 1);
  EXPECT_EQ(call<void*>("pthread_getspecific", *key), &destroyed);
}

TEST_F(Threads, OfTheStandardLibraryRunAtOnce) {
  confined([] {
    int number = 1;
    EXPECT_EQ(outcomeOf([&] {
                std::thread thread([&] { number *= 10; });
                ++number;
                thread.join();
              }),
              "returns");
    EXPECT_EQ(number, 11);
    EXPECT_EQ(guards::run([] { std::thread([] { throw 1; }).join(); }).cause, Cause::CallsTerminate);
  });
}

TEST_F(Threads, NeverBlock) {
  constexpr const char* kWaitsForever = "waits for another thread that never acts";
  auto* condition = inArena<pthread_cond_t>();
  auto* mutex = inArena<pthread_mutex_t>();
  EXPECT_EQ(outcomeOfCall("pthread_cond_wait", condition, mutex), kWaitsForever);

  constexpr std::time_t kDay = 86400;
  const std::time_t start = call("time", nullptr);
  EXPECT_EQ(call<int>("pthread_cond_timedwait", condition, mutex, inArena(timespec{start + kDay})),
            ETIMEDOUT);
  EXPECT_EQ(call<int>("sleep", kDay), 0);
  EXPECT_GE(call("time", nullptr), start + 2 * kDay);

  auto* semaphore = inArena<sem_t>();
  call("sem_init", semaphore, 0, 1);
  EXPECT_EQ(call<int>("sem_wait", semaphore), 0);
  EXPECT_EQ(call<int>("sem_trywait", semaphore), -1);
  EXPECT_EQ(outcomeOfCall("sem_wait", semaphore), kWaitsForever);
}

}  // namespace
}  // namespace saber::testing
