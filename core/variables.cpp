#include "core/variables.h"

#include <algorithm>
#include <cctype>
#include <span>

namespace saber {
namespace {

// clang-format off
// docs/recording.md lists these.
constexpr std::string_view kStored[] = {
    "PATH", "LD_LIBRARY_PATH", "LD_PRELOAD", "TZ", "LANG", "LANGUAGE",
    "LC_ALL", "LC_COLLATE", "LC_CTYPE", "LC_MESSAGES", "LC_MONETARY", "LC_NUMERIC", "LC_TIME",
    "ASAN_OPTIONS", "LSAN_OPTIONS", "MSAN_OPTIONS", "TSAN_OPTIONS", "UBSAN_OPTIONS",
    "GTEST_ALSO_RUN_DISABLED_TESTS", "GTEST_CATCH_EXCEPTIONS", "GTEST_DEATH_TEST_STYLE", "GTEST_FILTER",
    "GTEST_RANDOM_SEED", "GTEST_REPEAT", "GTEST_SHARD_INDEX", "GTEST_SHUFFLE", "GTEST_TOTAL_SHARDS",
    "CTEST_PARALLEL_LEVEL", "OMP_NUM_THREADS", "srcdir", "top_srcdir", "builddir", "top_builddir"};
constexpr std::string_view kPublic[] = {
    "HOME", "USER", "LOGNAME", "HOSTNAME", "SHELL", "SHLVL", "PWD", "OLDPWD", "TMPDIR", "_",
    "TERM", "COLORTERM", "DEBIAN_FRONTEND", "XDG_SESSION_CLASS", "XDG_SESSION_TYPE",
    "CC", "CXX", "CFLAGS", "CXXFLAGS", "CPPFLAGS", "LDFLAGS", "LDLIBS", "TESTS", "GTEST_OUTPUT"};

// These count at the end of a word too, as in PGPASSWORD.
constexpr std::string_view kSecretEndings[] = {
    "password", "passwd", "passphrase", "passcode", "secret", "secrets", "token", "credential", "credentials",
    "apikey", "accesskey", "secretkey", "privatekey", "authorization", "cookie"};
constexpr std::string_view kSecretWords[] = {
    "pass", "sshpass", "pwd", "pw", "pat", "key", "auth", "bearer", "jwt", "creds", "otp", "pin"};
// A name that starts with one of these is an on/off setting, as in USE_TOKEN, and not a secret.
constexpr std::string_view kSwitchWords[] = {"no", "use", "with", "without", "skip", "enable", "disable", "ask"};
// A name that ends with one of these only describes a secret.
constexpr std::string_view kDescribingWords[] = {
    "file", "path", "dir", "sock", "url", "stdin", "type", "mode", "method", "format", "name", "enabled",
    "size", "length", "len", "bits", "count", "limit"};
// clang-format on

bool isAmong(std::span<const std::string_view> list, std::string_view word) {
  return std::ranges::find(list, word) != list.end();
}

// In lower case: "api" and "key" for both `API_KEY2` and `apiKey`.
std::vector<std::string> wordsOf(std::string_view name) {
  std::vector<std::string> words;
  unsigned char previous = 0;
  for (const unsigned char c : name) {
    if (std::isalpha(c)) {
      if (!std::isalpha(previous) || (std::islower(previous) && std::isupper(c))) words.emplace_back();
      words.back() += static_cast<char>(std::tolower(c));
    }
    previous = c;
  }
  return words;
}

}  // namespace

Environment environmentFrom(const char* const* variables) {
  Environment environment;
  for (; variables != nullptr && *variables != nullptr; ++variables) {
    const std::string_view text = *variables;
    if (const std::size_t equals = text.find('='); equals != std::string_view::npos)
      environment.emplace_back(text.substr(0, equals), text.substr(equals + 1));
  }
  std::ranges::sort(environment);
  return environment;
}

VariableKind kindOfVariable(std::string_view name) {
  if (isAmong(kStored, name)) return VariableKind::Stored;
  if (isAmong(kPublic, name)) return VariableKind::Public;
  return suggestsSecret(name) ? VariableKind::Secret : VariableKind::Private;
}

bool suggestsSecret(std::string_view name) {
  const std::vector<std::string> words = wordsOf(name);
  if (words.empty() || isAmong(kSwitchWords, words.front()) || isAmong(kDescribingWords, words.back()))
    return false;
  return std::ranges::any_of(words, [](const std::string& word) {
    return isAmong(kSecretWords, word) || std::ranges::any_of(kSecretEndings, [&](std::string_view ending) {
             return word.ends_with(ending);
           });
  });
}

}  // namespace saber
