// Models of the mem* and wmem* functions.

#include "runtime/guards/libc_models/checked_text.h"
#include "runtime/guards/libc_models/models.h"

namespace saber::guards {
namespace {

template <class Char>
Char* copy(Char* to, const Char* from, std::size_t count) {
  copyChecked(to, from, bytesOf<Char>(count));
  return to;
}

template <class Char>
Char* copyToEnd(Char* to, const Char* from, std::size_t count) {
  return copy(to, from, count) + count;
}

template <class Char>
Char* set(Char* to, int character, std::size_t count) {
  checkWrite(to, bytesOf<Char>(count));
  burnForAllocation(bytesOf<Char>(count));
  return std::char_traits<Char>::assign(to, count, static_cast<Char>(character));
}

template <class Char>
int compare(const Char* left, const Char* right, std::size_t count) {
  const auto first = readArray(left, count);
  const auto second = readArray(right, count);
  tellObserver(&Observer::comparedBytes, asBytes(first), asBytes(second));
  return std::char_traits<Char>::compare(left, right, count);
}

template <class Char>
const Char* find(const Char* array, int character, std::size_t count) {
  return findChecked(array, static_cast<Char>(character), count);
}

const void* findLast(const char* array, int character, std::size_t count) {
  return memrchr(readArray(array, count).data(), character, count);
}

const void* findArray(const char* haystack, std::size_t haystackSize, const char* needle,
                      std::size_t needleSize) {
  const auto whole = readArray(haystack, haystackSize);
  const auto part = readArray(needle, needleSize);
  tellObserver(&Observer::comparedBytes, whole, part);
  return memmem(haystack, haystackSize, needle, needleSize);
}

char* copyUntil(char* to, const char* from, int character, std::size_t count) {
  const char* last = find(from, character, count);
  char* end = copyToEnd(to, from, last != nullptr ? last - from + 1 : count);
  return last != nullptr ? end : nullptr;
}

void swapPairs(const char* from, char* to, ssize_t size) {
  const std::size_t count = size > 0 ? size & ~1 : 0;
  copy(to, from, count);
  for (std::size_t index = 0; index < count; index += 2) std::swap(to[index], to[index + 1]);
}

}  // namespace

void addMemoryFunctions() {
  provide({"memcpy", "memmove", "__memcpy_chk", "__memmove_chk"}, copy<char>);
  provide({"wmemcpy", "wmemmove", "__wmemcpy_chk", "__wmemmove_chk"}, copy<wchar_t>);
  provide({"mempcpy", "__mempcpy", "__mempcpy_chk"}, copyToEnd<char>);
  provide({"wmempcpy", "__wmempcpy_chk"}, copyToEnd<wchar_t>);
  provide({"memccpy"}, copyUntil);
  provide({"bcopy"}, +[](const char* from, char* to, std::size_t count) { copy(to, from, count); });
  provide({"memset", "__memset_chk"}, set<char>);
  provide({"wmemset", "__wmemset_chk"}, set<wchar_t>);
  provide(
      {"bzero", "explicit_bzero", "__explicit_bzero_chk"},
      +[](char* to, std::size_t count) { set(to, 0, count); });
  provide({"memcmp", "bcmp", "__memcmpeq"}, compare<char>);
  provide({"wmemcmp"}, compare<wchar_t>);
  provide({"memchr"}, find<char>);
  provide({"wmemchr"}, find<wchar_t>);
  provide(
      {"rawmemchr"}, +[](const char* array, int character) { return find(array, character, kUnbounded); });
  provide({"memrchr"}, findLast);
  provide({"memmem"}, findArray);
  provide({"swab"}, swapPairs);
  provide(
      {"_ZSt11_Hash_bytesPKvmm"}, +[](const char* array, std::size_t count, std::size_t seed) {
        return std::_Hash_bytes(readArray(array, count).data(), count, seed);
      });
}

}  // namespace saber::guards
