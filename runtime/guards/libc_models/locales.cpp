// Models of <locale.h>, <langinfo.h> and the conversions between multibyte and wide characters. The only
// locale is "C", in which each character is one byte and a conversion has no state.
#include <langinfo.h>

#include <cerrno>
#include <clocale>
#include <cwchar>
#include <cwctype>

#include "runtime/guards/libc_models/checked_text.h"
#include "runtime/guards/libc_models/models.h"

namespace saber::guards {
namespace {

constexpr std::size_t kInvalid = -1;
constexpr std::size_t kIncomplete = -2;

// The empty name selects the locale of the environment, which is empty too.
bool namesCLocale(const char* text) {
  const std::string_view name = readText(text);
  return name.empty() || name == "C" || name == "POSIX";
}

const char* cLocaleName = nullptr;

const char* setLocale(int category, const char* name) {
  if (category < 0 || category > LC_IDENTIFICATION) return errno = EINVAL, nullptr;
  return name == nullptr || namesCLocale(name) ? cLocaleName : (errno = ENOENT, nullptr);
}

// Converts one character in either direction. Returns false if the other type has no such character.
template <class To, class From>
bool convert(From from, To& to) {
  const int converted =
      sizeof(From) == 1 ? static_cast<int>(std::btowc(static_cast<unsigned char>(from))) : std::wctob(from);
  if (converted == EOF) return errno = EILSEQ, false;
  to = static_cast<To>(converted);
  return true;
}

template <class Wide>
std::size_t decode(Wide* to, const char* from, std::size_t size) {
  if (from == nullptr) return 0;
  if (size == 0) return kIncomplete;
  Wide character{};
  if (!convert(loadChecked(from), character)) return kInvalid;
  if (to != nullptr) storeChecked(to, character);
  return character != 0 ? 1 : 0;
}

int decodeWithoutState(wchar_t* to, const char* from, std::size_t size) {
  return std::max(static_cast<int>(decode(to, from, size)), -1);
}

template <class Wide>
std::size_t encode(char* to, Wide character) {
  if (to == nullptr) return 1;
  char byte = 0;
  return convert(character, byte) ? (storeChecked(to, byte), 1) : kInvalid;
}

// Works like mbsnrtowcs and wcsnrtombs, but `from` is the model's own variable.
template <class To, class From>
std::size_t convertText(To* to, const From*& from, std::size_t limit, std::size_t capacity) {
  if (to != nullptr) limit = std::min(limit, capacity);
  for (std::size_t count = 0; count < limit; ++count, ++from) {
    burn(1);
    To character{};
    if (!convert(loadChecked(from), character)) return kInvalid;
    if (to != nullptr) storeChecked(to + count, character);
    if (character == 0) return from = nullptr, count;
  }
  return limit;
}

template <class To, class From>
void provideTextConversions(Symbols plain, Symbols restartable, Symbols limited) {
  static constexpr auto kLimited = +[](To* to, const From** place, std::size_t limit, std::size_t capacity) {
    const From* from = loadChecked(place);
    const std::size_t count = convertText(to, from, limit, capacity);
    if (to != nullptr) storeChecked(place, from);
    return count;
  };
  provide(
      plain, +[](To* to, const From* from, std::size_t capacity) {
        return convertText(to, from, kUnbounded, capacity);
      });
  provide(
      restartable, +[](To* to, const From** place, std::size_t capacity) {
        return kLimited(to, place, kUnbounded, capacity);
      });
  provide(limited, kLimited);
}

void addConversions() {
  provide({"mbrtowc", "__mbrtowc", "mbrtoc32"}, decode<wchar_t>);
  provide({"mbrtoc16"}, decode<char16_t>);
  provide(
      {"mbrlen", "__mbrlen"},
      +[](const char* from, std::size_t size) { return decode<wchar_t>(nullptr, from, size); });
  provide({"mbtowc"}, decodeWithoutState);
  provide(
      {"mblen"}, +[](const char* from, std::size_t size) { return decodeWithoutState(nullptr, from, size); });
  provide({"wcrtomb", "__wcrtomb_chk", "c32rtomb"}, encode<wchar_t>);
  provide({"c16rtomb"}, encode<char16_t>);
  provide(
      {"wctomb", "__wctomb_chk"}, +[](char* to, wchar_t character) {
        return to != nullptr ? static_cast<int>(encode(to, character)) : 0;
      });
  provide({"mbsinit"}, +[] { return 1; });
  provideTextConversions<wchar_t, char>({"mbstowcs", "__mbstowcs_chk"}, {"mbsrtowcs", "__mbsrtowcs_chk"},
                                        {"mbsnrtowcs", "__mbsnrtowcs_chk"});
  provideTextConversions<char, wchar_t>({"wcstombs", "__wcstombs_chk"}, {"wcsrtombs", "__wcsrtombs_chk"},
                                        {"wcsnrtombs", "__wcsnrtombs_chk"});
}

// The real wctype and wctrans return addresses, which differ between workers. These return an index from 1.
constexpr const char* kClasses[] = {"alnum", "alpha", "blank", "cntrl", "digit", "graph",
                                    "lower", "print", "punct", "space", "upper", "xdigit"};
constexpr const char* kMappings[] = {"tolower", "toupper"};

template <const auto& kNames>
std::size_t numberOfName(const char* name) {
  const auto found = std::find(std::begin(kNames), std::end(kNames), readText(name));
  return found != std::end(kNames) ? found - std::begin(kNames) + 1 : 0;
}

void addWideClasses() {
  provide({"wctype", "wctype_l"}, numberOfName<kClasses>);
  provide({"wctrans", "wctrans_l"}, numberOfName<kMappings>);
  provide(
      {"iswctype", "iswctype_l"}, +[](wint_t character, std::size_t number) {
        return number - 1 < std::size(kClasses) ? std::iswctype(character, std::wctype(kClasses[number - 1]))
                                                : 0;
      });
  provide(
      {"towctrans", "towctrans_l"}, +[](wint_t character, std::size_t number) {
        return number - 1 < std::size(kMappings)
                   ? std::towctrans(character, std::wctrans(kMappings[number - 1]))
                   : character;
      });
  provide(
      {"wcswidth"},
      +[](const wchar_t* text, std::size_t limit) { return wcswidth(text, readText(text, limit).size()); });
}

}  // namespace

void addLocales() {
  cLocaleName = libraryText("C");
  provide({"setlocale"}, setLocale);
  provide({"nl_langinfo", "nl_langinfo_l"}, nl_langinfo);
  // The models of the functions that take a locale ignore it, so any address can stand for it.
  static void* const kLocale = libraryBuffer(1);
  provide(
      {"newlocale"}, +[](int /*categories*/, const char* name) {
        return namesCLocale(name) ? kLocale : (errno = ENOENT, nullptr);
      });
  provide({"duplocale"}, +[] { return kLocale; });
  provide({"uselocale"}, +[] { return LC_GLOBAL_LOCALE; });
  provide({"freelocale"}, +[] {});
  addConversions();
  addWideClasses();
}

}  // namespace saber::guards
