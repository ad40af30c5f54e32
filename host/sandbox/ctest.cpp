#include "host/sandbox/ctest.h"

#include <fmt/core.h>

#include <algorithm>

#include "host/files.h"

namespace saber::sandbox {

void moveCTestLogsToScratch(Request& request) {
  namespace fs = std::filesystem;
  std::vector<std::string>& words = request.arguments;
  if (words.empty() || fs::path(words[0]).filename() != "ctest") return;
  // Only CTest knows which folder a preset names.
  if (std::ranges::any_of(words, [](const std::string& word) { return word.starts_with("--preset"); }))
    return;

  constexpr std::string_view kJoined = "--test-dir=";
  fs::path tests;
  for (auto word = words.begin(); word != words.end();) {
    if (*word == "--test-dir" && word + 1 != words.end()) {
      tests = word[1];
      word = words.erase(word, word + 2);
    } else if (word->starts_with(kJoined)) {
      tests = word->substr(kJoined.size());
      word = words.erase(word);
    } else {
      ++word;
    }
  }
  const fs::path substitute = fs::path(request.scratch) / "ctest";
  host::writeFile(substitute / "CTestTestfile.cmake",
                  fmt::format("subdirs([====[{}]====])\n", (request.directory / tests).string()));
  words.insert(words.begin() + 1, {"--test-dir", substitute.string()});
}

}  // namespace saber::sandbox
