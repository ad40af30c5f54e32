#include "reuse/writing/test_validator.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/error.h"
#include "core/lines.h"
#include "core/text.h"
#include "core/tokens.h"
#include "host/confinement.h"
#include "host/parallel.h"
#include "instrument/index/flags/arguments.h"
#include "reuse/writing/internal_symbols.h"
#include "reuse/writing/tool_output.h"

namespace saber::reuse {
namespace {

using instrument::append;
using instrument::Words;
using Kind = Rejection::Kind;

constexpr int kNotInstalled = 127;
// Each round removes all the tests that errors point to, so a few rounds are enough.
constexpr int kMostRounds = 5;

}  // namespace

void checkThatTestsCanRun() {
  if (const auto& reason = host::whyCannotIsolate()) {
    throw InputError(
        fmt::format("saber writes only tests that it has run, and this system cannot confine them ({}); use "
                    "Linux 5.13 or "
                    "later with Landlock enabled, and in a container a seccomp profile that allows it",
                    *reason));
  }
}

// One attempt to build and run the file with the tests that it still has.
class TestValidator::Round {
public:
  Round(TestValidator& validator, const TestFile& file)
      : validator_(validator), file_(file), rendered_(render(file, validator.sources_)) {}

  std::vector<Rejection> rejections;

  bool build() {
    host::writeFile(validator_.scratch_ / kFileName, rendered_.text);
    std::array<Words, 2> commands{
        Words{instrument::kClangCxx, "-c", "-o", "test.o", "-ferror-limit=0", "-fno-caret-diagnostics"},
        Words{"g++", "-fsyntax-only", "-fno-diagnostics-show-caret"}};
    append(commands[0], kSanitizers);
    std::array<host::Finished, 2> compiled;
    host::forEach(commands.size(), validator_.jobs_, [&](std::size_t i, unsigned) {
      append(commands[i], rendered_.flags);
      append(commands[i], {"-iquote" + std::filesystem::absolute(file_.path).parent_path().string(), "-w",
                           std::string(kFileName)});
      compiled[i] = inScratch(commands[i]);
    });
    if (compiled[0].status == kNotInstalled ||
        compiled[0].errors.find("'gtest/gtest.h' file not found") != std::string::npos)
      throw InputError(
          "tests cannot be compiled; install what that takes with `sudo apt install clang-19 libgtest-dev`");
    for (const host::Finished& finished : compiled) {
      if (!finished.succeeded() && finished.status != kNotInstalled && rejections.empty())
        rejectForErrors(finished.errors);
    }
    return rejections.empty() && link();
  }

  void runEachAlone() {
    const Words tests = file_.tests();
    std::vector<host::Finished> runs(tests.size());
    host::forEach(tests.size(), validator_.jobs_,
                  [&](std::size_t i, unsigned) { runs[i] = runTests({"--gtest_filter=" + tests[i]}, 1); });
    for (std::size_t i = 0; i < tests.size(); ++i) {
      const bool hasPassed =
          runs[i].succeeded() && runs[i].output.find("[       OK ] " + tests[i]) != std::string::npos;
      if (const auto [kind, detail] = whyItFailed(runs[i]); !hasPassed) reject(tests[i], kind, detail);
    }
  }

  void runTogether() {
    for (int attempt = 1;; ++attempt) {
      Words left = file_.tests();
      std::erase_if(left, [&](const std::string& test) { return isRejected(test); });
      if (left.empty()) return;
      Words rejected;
      for (const Rejection& rejection : rejections) rejected.push_back(rejection.test);
      const host::Finished run = runTests({"--gtest_filter=-" + join(rejected, ":"), "--gtest_repeat=2",
                                           "--gtest_shuffle", "--gtest_random_seed=1"},
                                          left.size());
      if (run.succeeded()) return;
      const std::size_t before = rejections.size();
      const std::string last =
          restOfLine(run.output.substr(std::min(run.output.rfind("[ RUN      ] "), run.output.size())), "] ");
      for (const std::string& test : left) {
        const bool hasFailed = run.output.find("[  FAILED  ] " + test + " (") != std::string::npos;
        if (hasFailed || attempt == kMostRounds)
          reject(test, Kind::Fails, "it passes alone, but not after other tests");
      }
      if (rejections.size() == before)
        reject(std::ranges::count(left, last) > 0 ? last : left.back(), Kind::Faults,
               "it passes alone, but not after other tests");
    }
  }

  void rejectAll(const std::string& error) {
    for (const std::string& test : file_.tests()) reject(test, Kind::DoesNotCompile, error);
  }

private:
  host::Finished inScratch(Words command) const {
    return host::run({.arguments = std::move(command),
                      .directory = validator_.scratch_.path(),
                      .environment = {{"LC_ALL", "C"}}});
  }

  host::Finished runTests(const Words& options, std::size_t count) const {
    const host::ScratchFolder folder;
    Words command{validator_.scratch_ / "test", "--gtest_color=no", "--gtest_brief=0"};
    append(command, options);
    return host::runIsolated({.arguments = std::move(command),
                              .directory = folder.path(),
                              .environment = {{"ASAN_OPTIONS", "symbolize=0:detect_odr_violation=0"},
                                              {"UBSAN_OPTIONS", "symbolize=0"}},
                              .timeLimit = kTimeForATest + std::chrono::seconds(count)});
  }

  void exposeStaticFunctions() const {
    const Program& program = validator_.sources_.program;
    for (const Piece* piece : rendered_.pieces) {
      for (const FunctionId id : piece->functions) {
        if (rendered_.text.find('"' + exposedSymbolOf(program, id) + '"') != std::string::npos)
          exposeSymbol(program, id, validator_.code_.objectOf(program.home(id).unit));
      }
    }
  }

  bool link() {
    const std::vector<UnitId> units = validator_.code_.unitsNeeded(rendered_);
    if (const std::string error = validator_.code_.build(units); !error.empty())
      return rejectAll(error), false;
    exposeStaticFunctions();
    // saber does not know which libraries the project links, so undefined symbols are only warnings. A test
    // that calls one fails when it runs, and is removed then.
    Words command{instrument::kClangCxx,
                  "-o",
                  "test",
                  "test.o",
                  "-fuse-ld=lld",
                  "-no-pie",
                  "-Wl,--warn-unresolved-symbols,--no-demangle,--allow-multiple-definition"};
    append(command, kSanitizers);
    for (const UnitId unit : units) command.push_back(validator_.code_.objectOf(unit));
    if (rendered_.text.find("gmock/gmock.h") != std::string::npos) command.emplace_back("-lgmock");
    append(command, {"-lgtest_main", "-lgtest", "-pthread"});
    const host::Finished linked = inScratch(command);
    validator_.code_.require(undefinedSymbolsIn(linked.errors));
    if (validator_.code_.unitsNeeded(rendered_).size() > units.size()) return link();
    if (linked.succeeded()) return true;
    throw InputError(fmt::format(
        "tests cannot be linked: {}; check that lld-19, libclang-rt-19-dev and libgtest-dev are installed",
        restOfLine(linked.errors, "error: ")));
  }

  bool isRejected(const std::string& test) const {
    return std::ranges::count(rejections, test, &Rejection::test) > 0;
  }

  void reject(const std::string& test, Kind kind, const std::string& detail) {
    if (!isRejected(test))
      rejections.push_back({test, kind, detail, std::ranges::find(file_.pieces, test, &Piece::test)->text});
  }

  void rejectUsers(const Piece& piece, const std::string& error, unsigned depth = 0) {
    if (!piece.test.empty()) return reject(piece.test, Kind::DoesNotCompile, error);
    for (const Piece* user : rendered_.pieces) {
      if (user > &piece && depth < kMostRounds && wordsUsedIn(user->text).contains(piece.key))
        rejectUsers(*user, error, depth + 1);
    }
  }

  void rejectForErrors(std::string_view messages) {
    std::string error = restOfLine(messages, "error: ");
    for (const std::string_view message : splitLines(messages)) {
      const bool isError = message.find("error: ") != std::string_view::npos;
      if (isError) error = restOfLine(message, "error: ");
      const std::uint32_t line = message.starts_with(kFileName) ? lineNamedIn(message) : 0;
      const Piece* piece = line < rendered_.pieceAt.size() ? rendered_.pieceAt[line] : nullptr;
      if (piece && (isError || !piece->test.empty())) rejectUsers(*piece, error);
    }
    // If the first error is in a header, it may have caused all the others, so only it is reported.
    for (const auto& [line, header] : rendered_.headerLines) {
      if (line != lineNamedIn(messages)) continue;
      rejections.clear();
      const std::string reason =
          fmt::format("in {}, read as C++: {}", std::filesystem::path(header).filename().string(),
                      restOfLine(messages, "error: "));
      for (const Piece* piece : rendered_.pieces) {
        if (std::ranges::count(piece->headers, header, &Header::path) > 0) rejectUsers(*piece, reason);
      }
    }
    if (rejections.empty()) rejectAll(restOfLine(messages, "error: "));
  }

  TestValidator& validator_;
  const TestFile& file_;
  RenderedFile rendered_;
};

std::vector<Rejection> TestValidator::removeFailingTests(TestFile& file) {
  std::vector<Rejection> rejections;
  for (int number = 1; !file.tests().empty(); ++number) {
    Round round(*this, file);
    const bool isBuilt = round.build();
    if (isBuilt) {
      round.runEachAlone();
      round.runTogether();
    } else if (number == kMostRounds) {
      round.rejectAll("too many of the file's tests do not compile");
    }
    for (const Rejection& rejection : round.rejections) file.remove(rejections.emplace_back(rejection).test);
    if (isBuilt) break;
  }
  return rejections;
}

WrittenFile TestValidator::finish(const TestFile& file) {
  RenderedFile rendered = render(file, sources_);
  WrittenFile written{file.path, std::move(rendered.text), file.tests(), std::move(rendered.flags)};

  for (const UnitId unit : code_.unitsNeeded(rendered))
    written.sources.push_back(sources_.program.unit(unit).source);
  return written;
}

}  // namespace saber::reuse
