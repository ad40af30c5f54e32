#include "reuse/writing/test_validator.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/error.h"
#include "core/lines.h"
#include "core/tokens.h"
#include "host/confinement.h"
#include "host/parallel.h"
#include "reuse/writing/tool_output.h"

namespace saber::reuse {
namespace {

using Words = std::vector<std::string>;
using Kind = Rejection::Kind;

// The names of the tests must fit in one argument.
constexpr std::size_t kMostTestsInARun = 500;
// Each round removes all the tests that errors point to, so a few rounds are enough.
constexpr int kMostRounds = 5;

}  // namespace

void checkThatTestsCanRun() {
  if (const auto& reason = host::whyCannotIsolate()) {
    throw InputError(fmt::format(
        "saber writes only tests that it has run, and this system cannot confine them ({}); use "
        "Linux 5.13 or later with Landlock enabled, and in a container a seccomp profile that allows it",
        *reason));
  }
}

// One attempt to build and run the file with the tests that it still has.
class TestValidator::Round {
public:
  Round(const TestProgram& program, unsigned jobs)
      : program_(program), file_(program.file()), rendered_(program.rendered()), jobs_(jobs) {}

  std::vector<Rejection> rejections;

  bool build() {
    if (const auto messages = program_.compile()) {
      rejectForErrors(*messages);
    } else if (const auto error = program_.link()) {
      rejectAll(*error);
    }
    return rejections.empty();
  }

  void runEachAlone() {
    const Words tests = file_.tests();
    std::vector<host::Finished> runs(tests.size());
    host::forEach(tests.size(), jobs_,
                  [&](std::size_t i, unsigned) { runs[i] = program_.run({&tests[i], 1}); });
    for (std::size_t i = 0; i < tests.size(); ++i) {
      const bool hasPassed = runs[i].succeeded() && showsRun(file_.style.framework, runs[i].output, tests[i]);
      if (const auto [kind, detail] = whyItFailed(runs[i]); !hasPassed) reject(tests[i], kind, detail);
    }
  }

  void runTogether() {
    const Words tests = file_.tests();
    for (std::size_t first = 0; first < tests.size(); first += kMostTestsInARun) {
      const auto batch = std::span(tests).subspan(first, std::min(kMostTestsInARun, tests.size() - first));
      for (const int seed : {1, 2}) runTogether({batch.begin(), batch.end()}, seed);
    }
  }

  void rejectAll(const std::string& error) {
    for (const std::string& test : file_.tests()) reject(test, Kind::DoesNotCompile, error);
  }

private:
  void runTogether(Words left, int seed) {
    const std::string reason = "it passes alone, but not after other tests";
    for (int attempt = 1;; ++attempt) {
      std::erase_if(left, [&](const std::string& test) { return isRejected(test); });
      if (left.empty()) return;
      const host::Finished run = program_.run(left, seed);
      if (run.succeeded()) return;
      const std::size_t before = rejections.size();
      for (const std::string& test : left) {
        if (showsFailure(file_.style.framework, run.output, test)) reject(test, Kind::Fails, reason);
      }
      if (rejections.size() == before) reject(firstToFault(left, seed), Kind::Faults, reason);
      if (attempt < kMostRounds) continue;
      for (const std::string& test : left) reject(test, Kind::Fails, reason);
    }
  }

  // A run that faults names no test, so this looks for the shortest list of tests that still does.
  const std::string& firstToFault(const Words& tests, int seed) const {
    return *std::partition_point(tests.begin(), tests.end() - 1, [&](const std::string& last) {
      return program_.run({tests.data(), &last + 1}, seed).succeeded();
    });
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
          fmt::format("in {}, read as {}: {}", std::filesystem::path(header).filename().string(),
                      file_.style.isC() ? "C" : "C++", restOfLine(messages, "error: "));
      for (const Piece* piece : rendered_.pieces) {
        if (std::ranges::count(piece->headers, header, &Header::path) > 0) rejectUsers(*piece, reason);
      }
    }
    if (rejections.empty()) rejectAll(restOfLine(messages, "error: "));
  }

  const TestProgram& program_;
  const TestFile& file_;
  const RenderedFile& rendered_;
  unsigned jobs_;
};

std::vector<Rejection> TestValidator::removeFailingTests(TestFile& file) {
  std::vector<Rejection> rejections;
  for (int number = 1; !file.tests().empty(); ++number) {
    program_ = std::make_unique<TestProgram>(sources_, code_, file, jobs_);
    Round round(*program_, jobs_);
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
  written.framework = file.style.framework;
  if (!needsMainFromHeader(file.style)) written.libraries = traitsOf(file.style.framework).libraries;
  for (const UnitId unit : code_.unitsNeeded(rendered))
    written.sources.push_back(sources_.program.unit(unit).source);
  return written;
}

}  // namespace saber::reuse
