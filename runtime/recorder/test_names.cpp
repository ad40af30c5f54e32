#include "runtime/recorder/test_names.h"

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <climits>

#include "core/redaction.h"
#include "core/text.h"

namespace saber::recorder {
namespace {

constexpr std::size_t kLongestName = 4096;

std::string targetOf(const std::string& link) {
  std::string target(PATH_MAX, '\0');
  target.resize(std::max<ssize_t>(readlink(link.c_str(), target.data(), target.size()), 0));
  return target;
}

}  // namespace

std::vector<std::string> readCommandLine() {
  std::vector<std::string> arguments(1);
  const int descriptor = open("/proc/self/cmdline", O_RDONLY | O_CLOEXEC);
  std::array<char, 1024> chunk;
  for (ssize_t got = 0; (got = read(descriptor, chunk.data(), chunk.size())) > 0;) {
    for (const char c : std::string_view(chunk.data(), got)) {
      if (c == '\0') {
        arguments.emplace_back();
      } else {
        arguments.back() += c;
      }
    }
  }
  close(descriptor);
  if (arguments.size() > 1 && arguments.back().empty()) arguments.pop_back();
  arguments[0] = targetOf("/proc/self/exe");
  return arguments;
}

std::string qualifiedName(Framework framework, std::string_view suite, std::string_view name) {
  std::string qualified(suite);
  if (!suite.empty()) qualified += framework == Framework::Doctest ? kDoctestSuiteSeparator : ".";
  return qualified += name;
}

RecordedTest TestNames::wholeProgram(std::span<const std::string> commandLine) const {
  std::string path = commandLine[0];
  if (path.starts_with(options_.directory + '/')) path.erase(0, options_.directory.size() + 1);
  std::vector<std::string> words(commandLine.begin(), commandLine.end());
  words[0] = path.substr(path.rfind('/') + 1);
  const std::string hidden =
      secrets_.hideInProgramName(std::vector<std::string_view>(words.begin(), words.end()));
  return renamed({.name = join(words, " ").substr(0, kLongestName), .program = path},
                 hidden.substr(0, kLongestName));
}

RecordedTest TestNames::singleTest(RecordedTest test) const {
  const std::string hidden = secrets_.hideInTestName(test.name);
  return renamed(std::move(test), hidden);
}

// Tests that differ only in a secret are numbered in the order in which they start. The first process to make
// the link for a number owns it, and the link tells later ones whether they are the same test.
RecordedTest TestNames::renamed(RecordedTest test, const std::string& hiddenName) const {
  // A name that was stored unchanged must stay unchanged in a rerun, whatever environment variables are set
  // by then.
  if (hiddenName == test.name || std::ranges::count(options_.detailedTests, test.key()) > 0) return test;
  const std::string identity = toHex(test.key());
  for (unsigned number = 1;; ++number) {
    test.name = numberedName(hiddenName, number);
    const std::string link = folder_ + '/' + kNamePrefix + toHex(test.key());
    if (symlink(identity.c_str(), link.c_str()) == 0 || errno != EEXIST || targetOf(link) == identity)
      return test;
  }
}

}  // namespace saber::recorder
