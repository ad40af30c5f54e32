#include "instrument/index/flags/driver_options.h"

// Only LLVM's headers are used. The compiler wrappers must start quickly, so they do not load its library.
#define LLVM_DISABLE_ABI_BREAKING_CHECKS_ENFORCING 1
#include <clang/Driver/Options.h>

#include <algorithm>
#include <string_view>
#include <unordered_map>

namespace saber::instrument {
namespace {

using namespace clang::driver::options;
using namespace llvm::opt;

// The names are those of Clang's table.
enum class OptionKind : std::uint8_t {
  Group,
  Input,
  Unknown,
  Flag,                 // -c
  Joined,               // -std=c11
  CommaJoined,          // -Wl,a,b
  Separate,             // -mllvm X
  JoinedOrSeparate,     // -Ifolder or -I folder
  JoinedAndSeparate,    // -Xarch_host X
  MultiArg,             // -sectalign A B C
  RemainingArgs,        // --
  RemainingArgsJoined,  // only in clang-cl
};

struct Entry {
  llvm::ArrayRef<llvm::StringLiteral> prefixes;  // the first is that of `spelling`
  std::string_view spelling;
  OptionKind kind;
  ID aliasOf;
  const char* aliasValue;
  unsigned visibility;
  unsigned valueCount;  // for MultiArg
};

#define PREFIX(NAME, VALUES) constexpr llvm::StringLiteral NAME[] = VALUES;
#include <clang/Driver/Options.inc>
#undef PREFIX

// In order of ID, which starts at 1.
constexpr Entry kEntries[] = {
#define OPTION(PREFIXES, SPELLING, ID, FORM, GROUP, ALIAS, ALIAS_VALUE, FLAGS, VISIBILITY, COUNT, ...) \
  {PREFIXES, SPELLING, OptionKind::FORM, OPT_##ALIAS, ALIAS_VALUE, VISIBILITY, COUNT},
#include <clang/Driver/Options.inc>
#undef OPTION
};

struct Spellings {
  std::unordered_multimap<std::string_view, const Entry*> byName;  // without the dashes
  std::size_t longest = 0;
};

const Spellings& spellings() {
  static const Spellings all = [] {
    Spellings found;
    found.byName.reserve(std::size(kEntries));
    for (const Entry& entry : kEntries) {
      if ((entry.visibility & ClangOption) == 0 || entry.kind < OptionKind::Flag) continue;
      found.byName.emplace(entry.spelling.substr(entry.prefixes.front().size()), &entry);
      found.longest = std::max(found.longest, entry.spelling.size());
    }
    return found;
  }();
  return all;
}

bool takesJoinedValue(OptionKind kind) {
  return kind == OptionKind::Joined || kind == OptionKind::CommaJoined ||
         kind == OptionKind::JoinedOrSeparate || kind == OptionKind::JoinedAndSeparate;
}

std::size_t separateValueCount(const Entry& entry, std::string_view joined) {
  if (entry.kind == OptionKind::MultiArg) return entry.valueCount;
  return entry.kind == OptionKind::Separate || entry.kind == OptionKind::JoinedAndSeparate ||
         (entry.kind == OptionKind::JoinedOrSeparate && joined.empty());
}

DriverOption optionOf(const Entry& entry, std::string_view joined, std::span<const std::string> words) {
  DriverOption option{.name = std::string((entry.aliasOf ? kEntries[entry.aliasOf - 1] : entry).spelling),
                      .value = std::string(entry.aliasValue ? entry.aliasValue : joined),
                      .wordCount = 1 + separateValueCount(entry, joined)};
  if (option.wordCount > 1 && words.size() > 1) option.value = words[1];
  return option;
}

}  // namespace

// As in Clang, the longest spelling that fits is taken.
DriverOption readDriverOption(std::span<const std::string> words) {
  const std::string_view word = words.front();
  const std::string_view dashes = word.starts_with("--") ? "--" : "-";
  const std::string_view rest = word.substr(dashes.size());
  for (std::size_t length = std::min(rest.size(), spellings().longest) + 1; length-- > 0;) {
    const std::string_view joined = rest.substr(length);
    for (auto [next, end] = spellings().byName.equal_range(rest.substr(0, length)); next != end; ++next) {
      const Entry& entry = *next->second;
      const bool hasPrefix = std::ranges::count(entry.prefixes, llvm::StringRef(dashes)) > 0;
      if (hasPrefix && (joined.empty() || takesJoinedValue(entry.kind)))
        return optionOf(entry, joined, words);
    }
  }
  return {.name = std::string(word)};
}

}  // namespace saber::instrument
