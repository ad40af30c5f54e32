#include <coroutine>

struct Task {
  struct promise_type {
    unsigned value = 0;
    Task get_return_object() { return {std::coroutine_handle<promise_type>::from_promise(*this)}; }
    std::suspend_always initial_suspend() { return {}; }
    std::suspend_always final_suspend() noexcept { return {}; }
    void return_value(unsigned result) { value = result; }
    void unhandled_exception() {}
  };
  std::coroutine_handle<promise_type> handle;
};

Task later(unsigned x) {
  co_return x * 19 + 3;
}

unsigned coroutine(unsigned x) {
  const Task task = later(x);
  task.handle.resume();
  const unsigned value = task.handle.promise().value;
  task.handle.destroy();
  return value;
}

unsigned plain_coroutine(unsigned x) {
  return 3 + 19 * x;
}
