// Models of fnmatch and <regex.h>. They check the pointers, and call the real functions.
#include <fnmatch.h>
#include <regex.h>

#include <cstdlib>
#include <vector>

#include "runtime/guards/libc_models/checked_text.h"
#include "runtime/guards/libc_models/models.h"

namespace saber::guards {
namespace {

// The real functions burn fuel only when they allocate, so their other work is charged in advance.
constexpr std::uint64_t kFuelPerCompilation = 500;

// The real functions follow the pointers in a regex_t unchecked. So the user's regex_t only points to this
// block, and `self` proves that regcomp made it.
struct Compiled {
  const Compiled* self;
  regex_t real;
  std::size_t patternSize;
  bool reportsMatches;
};

Compiled* compiledOf(const regex_t* pattern) {
  auto* compiled = reinterpret_cast<Compiled*>(loadChecked(&pattern->buffer));
  if (compiled != nullptr && loadChecked(&compiled->self) != compiled)
    endRun(Ending::BadAccess, Cause::FollowsBadPointer);
  return compiled;
}

int matchName(const char* pattern, const char* name, int flags) {
  requireStackSpace();
  burn(1 + readText(pattern).size() * (1 + readText(name).size() / 4));
  // The extended patterns can take exponential time.
  if ((flags & FNM_EXTMATCH) != 0 && std::strchr(pattern, '(') != nullptr)
    endAsForbidden("fnmatch with FNM_EXTMATCH");
  return fnmatch(pattern, name, flags);
}

int compile(regex_t* pattern, const char* text, int flags) {
  const std::size_t size = readText(text).size();
  burn(kFuelPerCompilation + 16 * size);
  storeChecked(pattern, regex_t{});
  auto* compiled = new Compiled{.patternSize = size, .reportsMatches = (flags & REG_NOSUB) == 0};
  if (const int error = regcomp(&compiled->real, text, flags); error != 0) {
    delete compiled;
    return error;
  }
  compiled->self = compiled;
  pattern->buffer = reinterpret_cast<re_dfa_t*>(compiled);
  pattern->re_nsub = compiled->real.re_nsub;
  return 0;
}

int execute(const regex_t* pattern, const char* text, std::size_t count, regmatch_t* matches, int flags) {
  const Compiled* compiled = compiledOf(pattern);
  if (compiled == nullptr) endRun(Ending::BadAccess, Cause::ReadsNull);
  if (!compiled->reportsMatches) count = 0;
  std::vector<regmatch_t> found(std::max<std::size_t>(count, 1));
  std::size_t size = 0;
  if ((flags & REG_STARTEND) != 0) {
    found[0] = loadChecked(matches);
    if (found[0].rm_so < 0 || found[0].rm_so > found[0].rm_eo) return REG_NOMATCH;
    size = readArray(text, found[0].rm_eo).size();
  } else {
    size = readText(text).size();
  }
  burn((1 + size) * (4 + compiled->patternSize / 4 + size / 64));
  const int result = regexec(&compiled->real, text, count, found.data(), flags);
  if (result == 0) copyChecked(matches, found.data(), count * sizeof *matches);
  return result;
}

void release(regex_t* pattern) {
  Compiled* compiled = compiledOf(pattern);
  if (compiled == nullptr) return;
  regfree(&compiled->real);
  delete compiled;
  storeChecked(&pattern->buffer, nullptr);
}

std::size_t describeError(int error, const regex_t* /*pattern*/, char* to, std::size_t capacity) {
  if (error < 0 || error > REG_ERPAREN) endRun(Ending::Aborted, Cause::CallsAbort);  // as in glibc
  requireStackSpace();
  char text[128];
  const std::size_t size = regerror(error, nullptr, text, sizeof text);
  if (capacity != 0) writeText(to, std::string_view(text).substr(0, capacity - 1));
  return size;
}

}  // namespace

void addPatterns() {
  provide({"fnmatch"}, matchName);
  provide({"regcomp"}, compile);
  provide({"regexec"}, execute);
  provide({"regfree"}, release);
  provide({"regerror"}, describeError);
}

}  // namespace saber::guards
