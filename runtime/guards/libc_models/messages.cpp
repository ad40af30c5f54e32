// Models of the functions that describe an error or a signal. Nothing is translated.
#include "runtime/guards/libc_models/messages.h"

#include <netdb.h>

#include <array>
#include <cerrno>

#include "runtime/guards/libc_models/checked_text.h"
#include "runtime/guards/libc_models/models.h"

namespace saber::guards {
namespace {

constexpr std::size_t kLongestUnknown = sizeof "Unknown signal -2147483648";
char* unknownText = nullptr;
std::array<const char*, EHWPOISON + 1> errorTexts;

const char* knownErrorText(int number) {
  return static_cast<std::size_t>(number) < errorTexts.size() ? errorTexts[number] : nullptr;
}

const char* describe(const char* known, const char* kind, int number) {
  if (known != nullptr) return known;
  requireStackSpace();
  std::snprintf(unknownText, kLongestUnknown, "Unknown %s %d", kind, number);
  return unknownText;
}

// Returns whether the whole text fits.
bool copyErrorText(int number, char* to, std::size_t capacity) {
  const std::string_view text = errorText(number);
  if (capacity != 0) writeText(to, text.substr(0, capacity - 1));
  return text.size() < capacity;
}

const char* gnuErrorText(int number, char* to, std::size_t capacity) {
  const char* known = knownErrorText(number);
  return known != nullptr ? known : (copyErrorText(number, to, capacity), to);
}

int posixErrorText(int number, char* to, std::size_t capacity) {
  const bool fits = copyErrorText(number, to, capacity);
  return knownErrorText(number) == nullptr ? EINVAL : fits ? 0 : ERANGE;
}

// The C library holds a lock while it looks for a translation.
template <const char* (*kDescribe)(int)>
const char* describeUnderLock(int number) {
  return requireStackSpace(), kDescribe(number);
}

const char* choosePlural(const char* singular, const char* plural, unsigned long count) {
  return count == 1 ? singular : plural;
}

}  // namespace

const char* errorText(int number) {
  return describe(knownErrorText(number), "error", number);
}

void addMessages() {
  unknownText = libraryBuffer(kLongestUnknown);
  for (std::size_t number = 0; number < errorTexts.size(); ++number) {
    if (const char* text = strerrordesc_np(static_cast<int>(number))) errorTexts[number] = libraryText(text);
  }
  provide({"strerror", "strerror_l"}, errorText);
  provide({"strerror_r"}, gnuErrorText);
  provide({"__xpg_strerror_r"}, posixErrorText);
  provide({"strsignal"}, +[](int number) { return describe(sigdescr_np(number), "signal", number); });
  provide({"gai_strerror"}, describeUnderLock<gai_strerror>);
  provide({"hstrerror"}, describeUnderLock<hstrerror>);

  using Text = const char*;
  provide({"gettext", "textdomain"}, +[](Text text) { return text; });
  provide(
      {"dgettext", "dcgettext", "bindtextdomain", "bind_textdomain_codeset"},
      +[](Text /*domain*/, Text text) { return text; });
  provide({"ngettext"}, choosePlural);
  provide(
      {"dngettext", "dcngettext"}, +[](Text /*domain*/, Text singular, Text plural, unsigned long count) {
        return choosePlural(singular, plural, count);
      });
}

}  // namespace saber::guards
