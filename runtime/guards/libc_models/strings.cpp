// Models of the str* and wcs* functions. Each reads no further than the real one must, so an array without a
// terminator is accepted wherever the standard allows it.
#include <libgen.h>

#include <cstdlib>

#include "runtime/guards/libc_models/checked_text.h"
#include "runtime/guards/libc_models/library_state.h"
#include "runtime/guards/libc_models/models.h"

namespace saber::guards {
namespace {

enum class Case : std::uint8_t { Matters, Ignored };

template <Case kCase, class Char>
auto folded(Char character) {
  const std::int64_t code = std::is_same_v<Char, char> ? static_cast<unsigned char>(character) : character;
  return kCase == Case::Ignored && code >= 'A' && code <= 'Z' ? code - 'A' + 'a' : code;
}

template <Case kCase, class Char>
bool same(Char left, Char right) {
  return folded<kCase>(left) == folded<kCase>(right);
}

template <class Char>
struct Strings {
  using View = std::basic_string_view<Char>;

  static std::size_t length(const Char* text) { return readText(text).size(); }
  static std::size_t lengthUpTo(const Char* text, std::size_t limit) { return readText(text, limit).size(); }

  static Char* copyToEnd(Char* to, const Char* from) { return writeText(to, readText(from)); }
  static Char* copy(Char* to, const Char* from) { return copyToEnd(to, from), to; }

  static Char* copyPaddedToEnd(Char* to, const Char* from, std::size_t count) {
    const View text = readText(from, count);
    checkWrite(to, bytesOf<Char>(count));
    burnForBytes(bytesOf<Char>(count));
    View::traits_type::move(to, from, text.size());
    View::traits_type::assign(to + text.size(), count - text.size(), Char{});
    return to + text.size();
  }
  static Char* copyPadded(Char* to, const Char* from, std::size_t count) {
    return copyPaddedToEnd(to, from, count), to;
  }

  static std::size_t copyTruncated(Char* to, const Char* from, std::size_t capacity) {
    const View text = readText(from);
    if (capacity != 0) writeText(to, text.substr(0, capacity - 1));
    return text.size();
  }

  static Char* appendUpTo(Char* to, const Char* from, std::size_t limit) {
    Char* end = to + length(to);
    return writeText(end, readText(from, limit)), to;
  }
  static Char* append(Char* to, const Char* from) { return appendUpTo(to, from, kUnbounded); }

  static std::size_t appendTruncated(Char* to, const Char* from, std::size_t capacity) {
    const std::size_t used = lengthUpTo(to, capacity);
    return used + copyTruncated(to + used, from, capacity - used);
  }

  static Char* duplicateUpTo(const Char* from, std::size_t limit) {
    const View text = readText(from, limit);
    if (allocationFails()) return nullptr;
    auto* to = static_cast<Char*>(std::malloc((text.size() + 1) * sizeof(Char)));
    return writeText(to, text), to;
  }
  static Char* duplicate(const Char* from) { return duplicateUpTo(from, kUnbounded); }

  template <Case kCase>
  static int compareUpTo(const Char* left, const Char* right, std::size_t limit) {
    const View first = peekText(left, limit);
    const View second = peekText(right, limit);
    tellObserver(&Observer::comparedBytes, asBytes(first), asBytes(second));
    const std::size_t index =
        std::mismatch(first.begin(), first.end(), second.begin(), second.end(), same<kCase, Char>).first -
        first.begin();
    checkReadThrough(left, index, limit);
    checkReadThrough(right, index, limit);
    if (index == limit) return 0;
    const std::int64_t difference = folded<kCase>(left[index]) - folded<kCase>(right[index]);
    // As in glibc, the narrow functions return the difference, and the wide ones its sign.
    return static_cast<int>(std::is_same_v<Char, char> ? difference
                                                       : std::clamp<std::int64_t>(difference, -1, 1));
  }
  template <Case kCase>
  static int compare(const Char* left, const Char* right) {
    return compareUpTo<kCase>(left, right, kUnbounded);
  }

  // Returns the index that a search of `text` found, or the text's end, and checks the read up to there.
  static std::size_t stoppedAt(View text, std::size_t found) {
    const std::size_t index = std::min(found, text.size());
    checkReadThrough(text.data(), index);
    return index;
  }

  static const Char* findOrEnd(const Char* text, int character) {
    const View view = peekText(text);
    return text + stoppedAt(view, view.find(static_cast<Char>(character)));
  }
  static const Char* find(const Char* text, int character) {
    const Char* found = findOrEnd(text, character);
    return *found == static_cast<Char>(character) ? found : nullptr;
  }
  static const Char* findLast(const Char* text, int character) {
    const std::size_t index = View(text, length(text) + 1).rfind(static_cast<Char>(character));
    return index != View::npos ? text + index : nullptr;
  }

  template <Case kCase>
  static const Char* findText(const Char* haystack, const Char* needle) {
    const View part = readText(needle);
    const View whole = readText(haystack);
    tellObserver(&Observer::comparedBytes, asBytes(whole), asBytes(part));
    burn(whole.size() * part.size() / 256);  // the search is quadratic at worst
    const auto found = std::search(whole.begin(), whole.end(), part.begin(), part.end(), same<kCase, Char>);
    return found != whole.end() || part.empty() ? haystack + (found - whole.begin()) : nullptr;
  }

  static std::size_t spanOf(const Char* text, const Char* set) {
    const View view = peekText(text);
    return stoppedAt(view, view.find_first_not_of(readText(set)));
  }
  static std::size_t spanUntil(const Char* text, const Char* set) {
    const View view = peekText(text);
    return stoppedAt(view, view.find_first_of(readText(set)));
  }
  static const Char* findAny(const Char* text, const Char* set) {
    const Char* found = text + spanUntil(text, set);
    return *found != Char{} ? found : nullptr;
  }

  static Char* cutToken(Char* text, const Char* separators, Char*& next) {
    next = text += spanOf(text, separators);
    if (*text == Char{}) return nullptr;
    next += spanUntil(text, separators);
    if (*next != Char{}) storeChecked(next++, 0);
    return text;
  }
  static Char* tokenise(Char* text, const Char* separators, Char** place) {
    Char* next = nullptr;
    Char* token = cutToken(text != nullptr ? text : loadChecked(place), separators, next);
    storeChecked(place, next);
    return token;
  }
};

using Narrow = Strings<char>;
using Wide = Strings<wchar_t>;

char* tokeniseStatically(char* text, const char* separators) {
  return Narrow::cutToken(text != nullptr ? text : libraryState.nextToken, separators,
                          libraryState.nextToken);
}

char* separate(char** place, const char* separators) {
  char* text = loadChecked(place);
  if (text == nullptr) return nullptr;
  char* end = text + Narrow::spanUntil(text, separators);
  storeChecked(place, *end != '\0' ? end + 1 : nullptr);
  if (*end != '\0') storeChecked(end, 0);
  return text;
}

template <char* (*kPart)(char*)>
char* cutPath(char* path) {
  if (path != nullptr) checkWrite(path, Narrow::length(path));
  return kPart(path);
}

template <class NarrowFunction, class WideFunction>
void provideBoth(Symbols narrowNames, NarrowFunction* narrow, Symbols wideNames, WideFunction* wide) {
  provide(narrowNames, narrow);
  provide(wideNames, wide);
}

}  // namespace

void addStringFunctions() {
  using enum Case;
  provideBoth({"strlen"}, Narrow::length, {"wcslen"}, Wide::length);
  provideBoth({"strnlen"}, Narrow::lengthUpTo, {"wcsnlen"}, Wide::lengthUpTo);
  provideBoth({"strcpy", "__strcpy_chk"}, Narrow::copy, {"wcscpy", "__wcscpy_chk"}, Wide::copy);
  provideBoth({"stpcpy", "__stpcpy", "__stpcpy_chk"}, Narrow::copyToEnd, {"wcpcpy", "__wcpcpy_chk"},
              Wide::copyToEnd);
  provideBoth({"strncpy", "__strncpy_chk"}, Narrow::copyPadded, {"wcsncpy", "__wcsncpy_chk"},
              Wide::copyPadded);
  provideBoth({"stpncpy", "__stpncpy_chk"}, Narrow::copyPaddedToEnd, {"wcpncpy", "__wcpncpy_chk"},
              Wide::copyPaddedToEnd);
  provideBoth({"strlcpy", "__strlcpy_chk"}, Narrow::copyTruncated, {"wcslcpy", "__wcslcpy_chk"},
              Wide::copyTruncated);
  provideBoth({"strcat", "__strcat_chk"}, Narrow::append, {"wcscat", "__wcscat_chk"}, Wide::append);
  provideBoth({"strncat", "__strncat_chk"}, Narrow::appendUpTo, {"wcsncat", "__wcsncat_chk"},
              Wide::appendUpTo);
  provideBoth({"strlcat", "__strlcat_chk"}, Narrow::appendTruncated, {"wcslcat", "__wcslcat_chk"},
              Wide::appendTruncated);
  provideBoth({"strdup", "__strdup"}, Narrow::duplicate, {"wcsdup"}, Wide::duplicate);
  provideBoth({"strcmp", "strcoll", "strcoll_l"}, Narrow::compare<Matters>,
              {"wcscmp", "wcscoll", "wcscoll_l"}, Wide::compare<Matters>);
  provideBoth({"strncmp"}, Narrow::compareUpTo<Matters>, {"wcsncmp"}, Wide::compareUpTo<Matters>);
  provideBoth({"strcasecmp", "strcasecmp_l"}, Narrow::compare<Ignored>, {"wcscasecmp"},
              Wide::compare<Ignored>);
  provideBoth({"strncasecmp", "strncasecmp_l"}, Narrow::compareUpTo<Ignored>, {"wcsncasecmp"},
              Wide::compareUpTo<Ignored>);
  provideBoth({"strchr", "index"}, Narrow::find, {"wcschr"}, Wide::find);
  provideBoth({"strchrnul"}, Narrow::findOrEnd, {"wcschrnul"}, Wide::findOrEnd);
  provideBoth({"strrchr", "rindex"}, Narrow::findLast, {"wcsrchr"}, Wide::findLast);
  provideBoth({"strstr"}, Narrow::findText<Matters>, {"wcsstr", "wcswcs"}, Wide::findText<Matters>);
  provideBoth({"strspn"}, Narrow::spanOf, {"wcsspn"}, Wide::spanOf);
  provideBoth({"strcspn"}, Narrow::spanUntil, {"wcscspn"}, Wide::spanUntil);
  provideBoth({"strpbrk"}, Narrow::findAny, {"wcspbrk"}, Wide::findAny);
  provideBoth({"strtok_r", "__strtok_r"}, Narrow::tokenise, {"wcstok"}, Wide::tokenise);
  provideBoth({"strxfrm", "strxfrm_l"}, Narrow::copyTruncated, {"wcsxfrm"}, Wide::copyTruncated);
  provide({"strndup", "__strndup"}, Narrow::duplicateUpTo);
  provide({"strcasestr"}, Narrow::findText<Ignored>);
  provide({"strtok"}, tokeniseStatically);
  provide({"strsep"}, separate);
  provide(
      {"strverscmp"}, +[](const char* left, const char* right) {
        return readText(left), readText(right), strverscmp(left, right);
      });
  provide({"dirname"}, cutPath<dirname>);
  provide({"__xpg_basename"}, cutPath<__xpg_basename>);
  provide(
      {"basename"}, +[](const char* path) {
        const char* slash = Narrow::findLast(path, '/');
        return slash != nullptr ? slash + 1 : path;
      });
}

}  // namespace saber::guards
