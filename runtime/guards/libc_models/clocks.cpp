// Models of the time functions. The time depends only on the variant and on how often it was read. The zone
// is always UTC.
#include <sys/time.h>

#include <ctime>

#include "runtime/guards/libc_models/checked_text.h"
#include "runtime/guards/libc_models/library_state.h"
#include "runtime/guards/libc_models/models.h"

namespace saber::guards {
namespace {

constexpr std::int64_t kBillion = 1'000'000'000;
constexpr std::uint64_t kFuelPerCalendarCall = 64;

// Two variants differ in every unit from years to nanoseconds, both in the time and in the interval between
// readings.
std::int64_t nanosecondsNow() {
  constexpr std::int64_t kEpoch = 1'000'000'000 * kBillion;
  constexpr std::int64_t kPerVariant = 34'563'661'123'456'789;  // 400 days, an hour, a minute and a second
  constexpr std::int64_t kPerReading = 1'001'001'001;
  const std::int64_t variant = call.conditions.variant % 128;
  return kEpoch + variant * kPerVariant + ++libraryState.clockReadings * (variant + 1) * kPerReading;
}

std::time_t secondsNow(std::time_t* result) {
  const std::time_t seconds = nanosecondsNow() / kBillion;
  if (result != nullptr) storeChecked(result, seconds);
  return seconds;
}

int readClock(clockid_t /*clock*/, timespec* result) {
  const std::int64_t now = nanosecondsNow();
  storeChecked(result, timespec{now / kBillion, now % kBillion});
  return 0;
}

int readTimeOfDay(timeval* result) {
  const std::int64_t now = nanosecondsNow();
  if (result != nullptr) storeChecked(result, timeval{now / kBillion, now % kBillion / 1000});
  return 0;
}

// The C library holds a lock in its calendar functions, so they must not fault.
void beforeCalendarCall() {
  requireStackSpace();
  burn(kFuelPerCalendarCall);
}

std::tm* toCalendar(const std::time_t* time, std::tm* result) {
  beforeCalendarCall();
  const std::time_t seconds = loadChecked(time);
  checkWrite(result, sizeof *result);
  return gmtime_r(&seconds, result);
}

std::time_t fromCalendar(std::tm* calendar) {
  beforeCalendarCall();
  checkRead(calendar, sizeof *calendar);
  checkWrite(calendar, sizeof *calendar);
  return timegm(calendar);
}

std::size_t formatTime(char* to, std::size_t capacity, const char* format, const std::tm* time) {
  beforeCalendarCall();
  const std::string_view pattern = readText(format);
  for (std::size_t at = pattern.find('%'); at != std::string_view::npos; at = pattern.find('%', at + 1)) {
    at = pattern.find_first_not_of("_-^#EO0123456789", at + 1);
    if (at == std::string_view::npos) break;
    if (pattern[at] == 's' || pattern[at] == 'Z') endAsForbidden("strftime for the time zone");
  }
  const std::tm calendar = loadChecked(time);
  char text[1024];
  const std::size_t size = std::strftime(text, std::min(capacity, sizeof text), format, &calendar);
  if (size != 0 || (pattern.empty() && capacity != 0)) writeText(to, {text, size});
  return size;
}

}  // namespace

void addClocks() {
  provide({"time"}, secondsNow);
  provide({"clock"}, +[] { return nanosecondsNow() / 1000 % kBillion; });
  provide({"clock_gettime"}, readClock);
  provide({"gettimeofday"}, readTimeOfDay);
  provide(
      {"timespec_get"}, +[](timespec* result, int base) { return readClock(CLOCK_REALTIME, result), base; });
  provide({"_ZNSt6chrono3_V212system_clock3nowEv", "_ZNSt6chrono3_V212steady_clock3nowEv"}, nanosecondsNow);

  static std::tm* const kShared = libraryVariable<std::tm>();
  const std::time_t epoch = 0;
  gmtime_r(&epoch, kShared);  // the first call reads files
  provide({"gmtime_r", "localtime_r"}, toCalendar);
  provide({"gmtime", "localtime"}, +[](const std::time_t* time) { return toCalendar(time, kShared); });
  provide({"timegm", "mktime"}, fromCalendar);
  provide({"strftime"}, formatTime);
}

}  // namespace saber::guards
