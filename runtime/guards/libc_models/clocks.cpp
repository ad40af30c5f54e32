// Models of the time functions. The time depends only on the variant, on how often it was read, and on how
// long the call has slept. Sleeping takes no real time. The zone is UTC, unless the conditions give another.
#include "runtime/guards/libc_models/clocks.h"

#include <sys/time.h>

#include <array>
#include <cerrno>
#include <ctime>
#include <cwchar>

#include "runtime/guards/libc_models/checked_text.h"
#include "runtime/guards/libc_models/library_state.h"
#include "runtime/guards/libc_models/models.h"

namespace saber::guards {
namespace {

constexpr std::int64_t kBillion = 1'000'000'000;
constexpr std::uint64_t kFuelPerCalendarCall = 64;
constexpr std::uint64_t kFuelPerSleep = 16;

// Two variants differ in every unit from years to nanoseconds, both in the time and in the interval between
// readings.
std::int64_t lastReading() {
  constexpr std::int64_t kEpoch = 1'000'000'000 * kBillion;
  constexpr std::int64_t kPerVariant = 34'563'661'123'456'789;  // 400 days, an hour, a minute and a second
  constexpr std::int64_t kPerReading = 1'001'001'001;
  const std::int64_t variant = call.conditions.variant % 128;
  return kEpoch + variant * kPerVariant + libraryState.clockReadings * (variant + 1) * kPerReading +
         libraryState.nanosecondsSlept;
}

std::int64_t nanosecondsNow() {
  return ++libraryState.clockReadings, lastReading();
}

void advanceClockBy(__int128 nanoseconds) {
  constexpr std::int64_t kLongestSleep = 1'000'000'000 * kBillion;  // so that the time cannot overflow
  burn(kFuelPerSleep);
  std::int64_t& slept = libraryState.nanosecondsSlept;
  slept += static_cast<std::int64_t>(std::clamp<__int128>(nanoseconds, 0, kLongestSleep - slept));
}

__int128 nanosecondsOf(const timespec& time) {
  return __int128{time.tv_sec} * kBillion + time.tv_nsec;
}

int sleepOnClock(clockid_t /*clock*/, int flags, const timespec* request) {
  const timespec time = loadChecked(request);
  if (time.tv_sec < 0 || time.tv_nsec < 0 || time.tv_nsec >= kBillion) return EINVAL;
  (flags & TIMER_ABSTIME) != 0 ? advanceClockTo(time) : advanceClockBy(nanosecondsOf(time));
  return 0;
}

int sleepFor(const timespec* request) {
  return sleepOnClock(CLOCK_REALTIME, 0, request) == 0 ? 0 : (errno = EINVAL, -1);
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

std::time_t zoneSeconds() {
  return std::time_t{call.conditions.zoneMinutes} * 60;
}

std::tm* toLocalCalendar(const std::time_t* time, std::tm* result) {
  beforeCalendarCall();
  std::time_t seconds = 0;
  if (__builtin_add_overflow(loadChecked(time), zoneSeconds(), &seconds)) return errno = EOVERFLOW, nullptr;
  checkWrite(result, sizeof *result);
  if (gmtime_r(&seconds, result) == nullptr) return nullptr;
  result->tm_gmtoff = zoneSeconds();
  return result;
}

std::time_t fromLocalCalendar(std::tm* calendar) {
  const std::time_t seconds = fromCalendar(calendar);
  calendar->tm_gmtoff = zoneSeconds();
  return seconds - zoneSeconds();
}

template <class Char, std::size_t (*kFormat)(Char*, std::size_t, const Char*, const std::tm*)>
std::size_t formatTime(Char* to, std::size_t capacity, const Char* format, const std::tm* time) {
  beforeCalendarCall();
  const bool isEmpty = readText(format).empty();
  std::tm calendar = loadChecked(time);
  calendar.tm_zone = "UTC";  // standard C has no such field, so it may hold anything
  Char text[1024];
  const std::size_t size = kFormat(text, std::min(capacity, std::size(text)), format, &calendar);
  if (size != 0 || (isEmpty && capacity != 0)) writeText(to, {text, size});
  return size;
}

char* parseTime(const char* text, const char* format, std::tm* result) {
  beforeCalendarCall();
  burn(readText(text).size() + readText(format).size());
  std::tm calendar = loadChecked(result);
  char* end = strptime(text, format, &calendar);
  // The real function points this at memory that user code may not read.
  if (calendar.tm_zone != result->tm_zone) calendar.tm_zone = "UTC";
  return storeChecked(result, calendar), end;
}

constexpr std::size_t kDateSize = sizeof "Thu Jan  1 00:00:00 1970\n";

char* printCalendar(const std::tm* time, char* to) {
  beforeCalendarCall();
  const std::tm calendar = loadChecked(time);
  char text[kDateSize];
  return asctime_r(&calendar, text) != nullptr ? (writeText(to, std::string_view(text)), to) : nullptr;
}

char* printTime(const std::time_t* time, char* to) {
  std::tm calendar{};
  return toLocalCalendar(time, &calendar) != nullptr ? printCalendar(&calendar, to) : nullptr;
}

void addSleeping() {
  provide({"sleep"}, +[](unsigned seconds) { return advanceClockBy(__int128{seconds} * kBillion), 0; });
  provide(
      {"usleep"}, +[](unsigned microseconds) { return advanceClockBy(__int128{microseconds} * 1000), 0; });
  provide({"nanosleep", "thrd_sleep"}, sleepFor);
  provide({"clock_nanosleep"}, sleepOnClock);
}

void addTimeZone() {
  tzset();  // the first call reads files
  provide({"tzset"}, +[] {});
  provide({"timezone", "__timezone"}, libraryVariable<long>());
  provide({"daylight", "__daylight"}, libraryVariable<int>());
  provide({"tzname", "__tzname"}, libraryVariable<std::array<const char*, 2>>(std::array{"UTC", "UTC"}));
}

}  // namespace

void advanceClockTo(const timespec& deadline) {
  advanceClockBy(nanosecondsOf(deadline) - lastReading());
}

void addClocks() {
  addSleeping();
  addTimeZone();
  provide({"time"}, secondsNow);
  provide({"clock"}, +[] { return nanosecondsNow() / 1000 % kBillion; });
  provide({"clock_gettime"}, readClock);
  provide(
      {"clock_getres"}, +[](clockid_t /*clock*/, timespec* result) {
        if (result != nullptr) storeChecked(result, timespec{0, 1});
        return 0;
      });
  provide({"gettimeofday"}, readTimeOfDay);
  provide(
      {"timespec_get"}, +[](timespec* result, int base) { return readClock(CLOCK_REALTIME, result), base; });
  provide({"_ZNSt6chrono3_V212system_clock3nowEv", "_ZNSt6chrono3_V212steady_clock3nowEv"}, nanosecondsNow);

  static std::tm* const kShared = libraryVariable<std::tm>();
  provide({"gmtime_r"}, toCalendar);
  provide({"localtime_r"}, toLocalCalendar);
  provide({"gmtime"}, +[](const std::time_t* time) { return toCalendar(time, kShared); });
  provide({"localtime"}, +[](const std::time_t* time) { return toLocalCalendar(time, kShared); });
  provide({"timegm"}, fromCalendar);
  provide({"mktime", "timelocal"}, fromLocalCalendar);
  provide({"strftime", "strftime_l", "__strftime_l"}, formatTime<char, std::strftime>);
  provide({"wcsftime", "wcsftime_l", "__wcsftime_l"}, formatTime<wchar_t, std::wcsftime>);
  provide({"strptime", "strptime_l"}, parseTime);

  static char* const kDate = libraryBuffer(kDateSize);
  provide({"asctime_r"}, printCalendar);
  provide({"asctime"}, +[](const std::tm* time) { return printCalendar(time, kDate); });
  provide({"ctime_r"}, printTime);
  provide({"ctime"}, +[](const std::time_t* time) { return printTime(time, kDate); });
}

}  // namespace saber::guards
