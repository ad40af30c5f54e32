#include "reuse/writing/framework_choice.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/error.h"
#include "instrument/index/flags/arguments.h"

namespace saber::reuse {
namespace {

namespace fs = std::filesystem;
using instrument::Language;
using Votes = std::map<Framework, std::size_t>;

// Counts the test files in a folder and in its test folders, for a project whose tests are not indexed.
void countFilesIn(Sources& sources, const fs::path& root, Votes& votes) {
  std::error_code error;
  for (fs::recursive_directory_iterator entry(root, fs::directory_options::skip_permission_denied, error),
       end;
       !error && entry != end; entry.increment(error)) {
    if (!isTestFile(entry->path().lexically_relative(root))) {
      entry.disable_recursion_pending();
    } else if (std::error_code ignored; instrument::languageOfSource(entry->path()) == Language::Cxx &&
                                        entry->is_regular_file(ignored)) {
      for (const Inclusion& include : sources.outline(entry->path()).includes) {
        if (const auto framework = frameworkOfHeader(include.name)) ++votes[*framework];
      }
    }
  }
}

std::optional<Framework> frameworkOfProject(Sources& sources, const KnownTests& tests,
                                            const CodeBase& codeBase) {
  Votes votes;
  for (const KnownTest& test : tests.all()) {
    if (test.framework != Framework::WholeProgram && &sources.program.codeBase(test.unit) == &codeBase)
      ++votes[test.framework];
  }
  if (votes.empty()) countFilesIn(sources, codeBase.root, votes);
  if (votes.empty()) return std::nullopt;
  return std::ranges::max_element(votes, {}, &Votes::value_type::second)->first;
}

std::optional<Header> ownCopyOf(Framework framework, Sources& sources, const KnownTests& tests) {
  if (traitsOf(framework).mainMacro.empty()) return std::nullopt;
  const auto user = std::ranges::find(tests.all(), framework, &KnownTest::framework);
  if (user == tests.all().end()) return std::nullopt;
  for (const std::string& header : sources.headersOf(user->unit)) {
    if (frameworkOfHeader(header) == framework) return Header{header, user->unit};
  }
  return std::nullopt;
}

}  // namespace

TestStyle chooseStyle(Sources& sources, const KnownTests& tests, std::span<const FunctionId> targets,
                      std::optional<Framework> requested, const fs::path& path) {
  const Program& program = sources.program;
  const auto cxx =
      std::ranges::find_if(targets, [&](FunctionId id) { return !sources.isC(program.home(id).unit); });
  const bool areAllC = cxx == targets.end();
  if (requested == Framework::WholeProgram && !areAllC) {
    throw InputError(fmt::format("{} is C++, so a test in C cannot call it; choose another --framework",
                                 program.function(*cxx).name));
  }
  const std::optional<Language> language = instrument::languageOfSource(path);
  std::optional<Framework> framework = requested;
  if (!framework && !targets.empty() && !(areAllC && language == Language::C))
    framework = frameworkOfProject(sources, tests, program.codeBase(targets.front()));
  if (!framework)
    framework = areAllC && language != Language::Cxx ? Framework::WholeProgram : Framework::GoogleTest;
  return {*framework, ownCopyOf(*framework, sources, tests)};
}

}  // namespace saber::reuse
