// Models of the process's environment variables, ids and limits. Each call starts with no variables, or with
// the one that its conditions give. Whatever differs between machines follows the variant, so saber sees that
// a function depends on it.
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <climits>
#include <cstdlib>

#include "runtime/guards/libc_models/checked_text.h"
#include "runtime/guards/libc_models/library_state.h"
#include "runtime/guards/libc_models/models.h"

namespace saber::guards {
namespace {

char*** userEnviron = nullptr;

std::array<std::string, 4> namesAskedFor;

void noteName(std::string_view name) {
  const std::span known = variablesAskedFor();
  if (known.size() < namesAskedFor.size() && std::ranges::count(known, name) == 0)
    callWorker([&] { return (namesAskedFor[libraryState.variablesAskedFor++] = name).size(); });
}

bool isValidName(const char* name) {
  const bool isValid = name != nullptr && !readText(name).empty() && std::strchr(name, '=') == nullptr;
  if (!isValid) errno = EINVAL;
  return isValid;
}

// Returns the place in `environ` that holds this variable, or else the null at its end. User code may have
// set `environ` itself to null, and then so is the result.
char** placeOf(std::string_view name) {
  char** place = *userEnviron;
  for (; place != nullptr && loadChecked(place) != nullptr; ++place) {
    const std::string_view variable = readText(*place);
    if (variable.starts_with(name) && variable.substr(name.size()).starts_with('=')) break;
  }
  return place;
}

char* getVariable(const char* text) {
  const std::string_view name = readText(text);
  char** place = placeOf(name);
  if (place != nullptr && *place != nullptr) return *place + name.size() + 1;
  noteName(name);
  const std::string_view given = call.conditions.variable;
  if (!given.starts_with(name) || !given.substr(name.size()).starts_with('=')) return nullptr;
  const std::string_view value = given.substr(name.size() + 1);
  auto* copy = reinterpret_cast<char*>(allocate(value.size() + 1));
  if (copy != nullptr) std::ranges::copy(value, copy);
  return copy;
}

void removeVariable(std::string_view name) {
  for (char** place = placeOf(name); place != nullptr && *place != nullptr; ++place)
    storeChecked(place, loadChecked(place + 1));
}

int putVariable(char* variable) {
  const std::string_view text = readText(variable);
  const std::string_view name = text.substr(0, text.find('='));
  if (name.size() == text.size()) return removeVariable(name), 0;
  char** place = placeOf(name);
  if (place != nullptr && *place != nullptr) return storeChecked(place, variable), 0;
  const std::size_t count = place - *userEnviron;
  auto** longer = static_cast<char**>(std::calloc(count + 2, sizeof(char*)));
  std::copy_n(*userEnviron, count, longer)[0] = variable;
  *userEnviron = longer;
  return 0;
}

int setVariable(const char* name, const char* value, int overwrites) {
  if (!isValidName(name)) return -1;
  if (overwrites == 0 && getVariable(name) != nullptr) return 0;
  const std::string_view key = readText(name);
  const std::string_view text = readText(value);
  auto* variable = static_cast<char*>(std::malloc(key.size() + text.size() + 2));
  char* end = writeText(variable, key);
  *end = '=';
  writeText(end + 1, text);
  return putVariable(variable);
}

int processorCount() {
  return 2 + call.conditions.variant % 3;
}

long resourceLimit() {
  return 1024L << (call.conditions.variant % 4);
}

long systemSetting(int name) {
  switch (name) {
    case _SC_PAGESIZE:
      return kPageSize;
    case _SC_CLK_TCK:
      return 100;
    case _SC_IOV_MAX:
      return IOV_MAX;
    case _SC_HOST_NAME_MAX:
      return HOST_NAME_MAX;
    case _SC_LOGIN_NAME_MAX:
      return LOGIN_NAME_MAX;
    case _SC_LINE_MAX:
      return LINE_MAX;
    case _SC_GETPW_R_SIZE_MAX:
    case _SC_GETGR_R_SIZE_MAX:
      return 1024;
    case _SC_LEVEL1_DCACHE_LINESIZE:
      return 64;
    case _SC_NPROCESSORS_CONF:
    case _SC_NPROCESSORS_ONLN:
      return processorCount();
    case _SC_OPEN_MAX:
    case _SC_CHILD_MAX:
      return resourceLimit();
    case _SC_ARG_MAX:
    case _SC_PHYS_PAGES:
    case _SC_AVPHYS_PAGES:
      return 1024 * resourceLimit();
    case _SC_THREAD_STACK_MIN:
      return 4 * kPageSize;
    default:
      endAsForbidden("sysconf for an unusual setting");
  }
}

int getLimit(int /*resource*/, rlimit* result) {
  const rlim_t limit = resourceLimit();
  return storeChecked(result, rlimit{limit, 4 * limit}), 0;
}

}  // namespace

std::span<const std::string> variablesAskedFor() {
  return std::span(namesAskedFor).first(libraryState.variablesAskedFor);
}

void addEnvironment() {
  // The models of getopt, fnmatch and the calendar call real functions, which read these.
  unsetenv("POSIXLY_CORRECT");
  setenv("TZ", "UTC0", 1);

  provide({"environ", "__environ"}, userEnviron = libraryVariable<char**>(libraryVariable<char*>()));
  provide({"getenv", "secure_getenv"}, getVariable);
  provide({"setenv"}, setVariable);
  provide({"putenv"}, putVariable);
  provide({"unsetenv"}, +[](const char* name) { return isValidName(name) ? (removeVariable(name), 0) : -1; });
  provide({"clearenv"}, +[] { return *userEnviron = nullptr, 0; });
  provide({"program_invocation_name", "program_invocation_short_name", "__progname"},
          libraryVariable<const char*>("program"));

  provide({"getpid", "getppid", "gettid"}, +[] { return 4000 + 37 * call.conditions.variant; });
  provide({"sysconf", "__sysconf"}, systemSetting);
  provide({"get_nprocs", "get_nprocs_conf"}, processorCount);
  provide({"getdtablesize"}, resourceLimit);
  provide({"getrlimit", "getrlimit64"}, getLimit);
}

}  // namespace saber::guards
