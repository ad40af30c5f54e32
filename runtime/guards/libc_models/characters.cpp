// Models of <ctype.h>. Its macros index tables, so those are copied to where an index outside -128..255
// faults.
#include <cctype>

#include "runtime/guards/call.h"
#include "runtime/guards/libc_models/models.h"

namespace saber::guards {
namespace {

constexpr int kFirst = -128;
constexpr int kLast = 255;
// The margin is so large that no Unicode code point, used as an index, reaches the next table.
constexpr std::size_t kTableMargin = 5 * kMebibyte;

template <auto kLocate>
void provideTable(std::string_view symbol) {
  const auto* original = *kLocate();
  constexpr std::size_t kSize = (kLast - kFirst + 1) * sizeof *original;
  void* copy = std::memcpy(allocateLibraryData(kSize, Access::Read, kTableMargin), original + kFirst, kSize);
  static auto* const kPlace =
      libraryVariable<decltype(original)>(static_cast<decltype(original)>(copy) - kFirst);
  provide({symbol}, +[] { return kPlace; });
}

template <int (*kFunction)(int)>
int withinDomain(int character) {
  if (character < kFirst || character > kLast) endRun(Ending::BadAccess, Cause::ClassifiesNonCharacter);
  return kFunction(character);
}

}  // namespace

void addCharacterClasses() {
  provideTable<__ctype_b_loc>("__ctype_b_loc");
  provideTable<__ctype_tolower_loc>("__ctype_tolower_loc");
  provideTable<__ctype_toupper_loc>("__ctype_toupper_loc");
  provide({"isalnum", "isalnum_l"}, withinDomain<isalnum>);
  provide({"isalpha", "isalpha_l"}, withinDomain<isalpha>);
  provide({"isblank", "isblank_l"}, withinDomain<isblank>);
  provide({"iscntrl", "iscntrl_l"}, withinDomain<iscntrl>);
  provide({"isdigit", "isdigit_l"}, withinDomain<isdigit>);
  provide({"isgraph", "isgraph_l"}, withinDomain<isgraph>);
  provide({"islower", "islower_l"}, withinDomain<islower>);
  provide({"isprint", "isprint_l"}, withinDomain<isprint>);
  provide({"ispunct", "ispunct_l"}, withinDomain<ispunct>);
  provide({"isspace", "isspace_l"}, withinDomain<isspace>);
  provide({"isupper", "isupper_l"}, withinDomain<isupper>);
  provide({"isxdigit", "isxdigit_l"}, withinDomain<isxdigit>);
  provide({"tolower", "tolower_l"}, withinDomain<tolower>);
  provide({"toupper", "toupper_l"}, withinDomain<toupper>);
}

}  // namespace saber::guards
