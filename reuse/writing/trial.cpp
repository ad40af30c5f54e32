#include "reuse/writing/trial.h"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>

#include "core/error.h"
#include "core/text.h"
#include "host/parallel.h"
#include "host/process.h"
#include "host/progress.h"
#include "instrument/index/flags/arguments.h"
#include "reuse/source/tokens.h"

namespace saber::reuse {
namespace {

using instrument::append;
using instrument::Words;
using Kind = Rejection::Kind;

constexpr std::string_view kFileName = "saber_test.cpp";
constexpr std::chrono::seconds kTimeForATest{20};
constexpr int kNotInstalled = 127;
// Each round drops the tests that it can blame, so few are needed.
constexpr int kMostRounds = 5;
constexpr std::size_t kMostLinesOfDetail = 12;

const Words kSanitizers{"-fsanitize=address,undefined", "-fno-sanitize-recover=all"};

std::vector<std::string_view> linesOf(std::string_view text) {
  std::vector<std::string_view> lines;
  for (; !text.empty(); text.remove_prefix(std::min(text.size(), lines.back().size() + 1)))
    lines.push_back(text.substr(0, text.find('\n')));
  return lines;
}

// The rest of the first line that holds the mark.
std::string after(std::string_view text, std::string_view mark) {
  const std::size_t at = text.find(mark);
  return at == std::string_view::npos ? "" : std::string(lineOf(text.substr(at + mark.size()), 1));
}

std::uint32_t lineNamedIn(std::string_view message) {
  const std::string rest = after(message, std::string(kFileName) + ":");
  std::uint32_t line = 0;
  std::from_chars(rest.data(), rest.data() + rest.size(), line);
  return line;
}

// Without addresses, so that it is the same on each run.
std::pair<Kind, std::string> whyItFailed(const host::Finished& run) {
  if (run.timedOut) return {Kind::Faults, fmt::format("it does not end within {} s", kTimeForATest.count())};
  if (const std::string error = after(run.errors, "runtime error: "); !error.empty())
    return {Kind::Faults, "undefined behaviour: " + error.substr(0, error.find(" 0x"))};
  const std::size_t failure = run.output.find(": Failure\n");
  if (const std::string error = after(run.errors, "ERROR: AddressSanitizer: "); !error.empty())
    return {Kind::Faults,
            "AddressSanitizer reports " + error.substr(0, std::min(error.find(" on "), error.find(": ")))};
  if (failure == std::string::npos) {
    const bool leaks = run.errors.find("detected memory leaks") != std::string::npos;
    return {Kind::Faults, leaks ? "it leaks memory" : fmt::format("it ends with status {}", run.status)};
  }
  Words detail;
  for (const std::string_view line :
       linesOf(std::string_view(run.output).substr(run.output.find('\n', failure) + 1))) {
    if (line.starts_with("[  FAILED") || line.ends_with(": Failure") || detail.size() == kMostLinesOfDetail)
      break;
    if (!line.empty()) detail.emplace_back(line);
  }
  return {Kind::Fails, join(detail, "\n")};
}

}  // namespace

// One attempt at the file as it stands.
class Trial::Round {
public:
  Round(Trial& trial, const TestFile& file)
      : trial_(trial), file_(file), rendered_(render(file, trial.sources_)) {}

  std::vector<Rejection> rejections;

  bool build() {
    host::writeFile(trial_.scratch_ / kFileName, rendered_.text);
    std::array<Words, 2> commands{
        Words{instrument::kClangCxx, "-c", "-o", "test.o", "-ferror-limit=0", "-fno-caret-diagnostics"},
        Words{"g++", "-fsyntax-only", "-fno-diagnostics-show-caret"}};
    append(commands[0], kSanitizers);
    std::array<host::Finished, 2> compiled;
    host::forEach(commands.size(), trial_.jobs_, [&](std::size_t i, unsigned) {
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
        blame(finished.errors);
    }
    return rejections.empty() && link();
  }

  void runEachAlone() {
    const Words tests = file_.tests();
    std::vector<host::Finished> runs(tests.size());
    host::forEach(tests.size(), trial_.jobs_,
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
          after(run.output.substr(std::min(run.output.rfind("[ RUN      ] "), run.output.size())), "] ");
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
                      .directory = trial_.scratch_.path(),
                      .environment = {{"LC_ALL", "C"}}});
  }

  host::Finished runTests(const Words& options, std::size_t count) const {
    const host::ScratchFolder folder;
    Words command{trial_.scratch_ / "test", "--gtest_color=no", "--gtest_brief=0"};
    append(command, options);
    return host::run({.arguments = std::move(command),
                      .directory = folder.path(),
                      .environment = {{"ASAN_OPTIONS", "symbolize=0:detect_odr_violation=0"},
                                      {"UBSAN_OPTIONS", "symbolize=0"},
                                      {"TMPDIR", folder.path()},
                                      {"TEST_TMPDIR", folder.path()}},
                      .timeLimit = kTimeForATest + std::chrono::seconds(count)});
  }

  bool link() {
    const std::vector<UnitId> units = trial_.unitsNeeded(rendered_);
    if (const std::string error = trial_.buildObjects(units); !error.empty()) return rejectAll(error), false;
    // The project's own libraries are not known. A test that needs one crashes, and is dropped then.
    Words command{instrument::kClangCxx,
                  "-o",
                  "test",
                  "test.o",
                  "-fuse-ld=lld",
                  "-no-pie",
                  "-Wl,--unresolved-symbols=ignore-all,--allow-multiple-definition"};
    append(command, kSanitizers);
    for (const UnitId unit : units) command.push_back(trial_.objectOf(unit));
    if (rendered_.text.find("gmock/gmock.h") != std::string::npos) command.emplace_back("-lgmock");
    append(command, {"-lgtest_main", "-lgtest", "-pthread"});
    const host::Finished linked = inScratch(command);
    if (linked.succeeded()) return true;
    throw InputError(fmt::format(
        "tests cannot be linked: {}; check that lld-19, libclang-rt-19-dev and libgtest-dev are installed",
        after(linked.errors, "error: ")));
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

  void blame(std::string_view messages) {
    std::string error = after(messages, "error: ");
    for (const std::string_view message : linesOf(messages)) {
      const bool isError = message.find("error: ") != std::string_view::npos;
      if (isError) error = after(message, "error: ");
      const std::uint32_t line = message.starts_with(kFileName) ? lineNamedIn(message) : 0;
      const Piece* piece = line < rendered_.pieceAt.size() ? rendered_.pieceAt[line] : nullptr;
      if (piece && (isError || !piece->test.empty())) rejectUsers(*piece, error);
    }
    // An error in a header comes first, and may be the cause of the rest.
    for (const auto& [line, header] : rendered_.headerLines) {
      if (line != lineNamedIn(messages)) continue;
      rejections.clear();
      const std::string reason =
          fmt::format("in {}, read as C++: {}", std::filesystem::path(header).filename().string(),
                      after(messages, "error: "));
      for (const Piece* piece : rendered_.pieces) {
        if (std::ranges::count(piece->headers, header, &Header::path) > 0) rejectUsers(*piece, reason);
      }
    }
    if (rejections.empty()) rejectAll(after(messages, "error: "));
  }

  Trial& trial_;
  const TestFile& file_;
  Rendered rendered_;
};

std::vector<UnitId> Trial::unitsNeeded(const Rendered& rendered) const {
  const Program& program = sources_.program;
  std::set<FunctionId> called;
  for (const Piece* piece : rendered.pieces) called.insert(piece->functions.begin(), piece->functions.end());
  std::vector<UnitId> units;
  const auto add = [&](UnitId unit) {
    if (std::ranges::count(units, unit) == 0) units.push_back(unit);
  };
  for (const FunctionId function : called) {
    for (const FunctionId reached : program.reach(function).functions) {
      // What a header defines is compiled with the test.
      if (!instrument::isHeader(program.function(reached).file)) add(program.home(reached).unit);
    }
  }
  for (std::size_t next = 0; next < units.size(); ++next) {
    for (const std::string& symbol : program.unit(units[next]).imports) {
      if (const auto provider = program.provider(units[next], symbol)) add(*provider);
    }
  }
  return units;
}

std::filesystem::path Trial::objectOf(UnitId unit) const {
  return scratch_ / fmt::format("unit-{}.o", indexOf(unit));
}

std::string Trial::buildObjects(const std::vector<UnitId>& units) {
  Words errors(units.size());
  host::Progress progress("Compiling the code under test", units.size());
  host::forEach(units.size(), jobs_, [&](std::size_t i, unsigned) {
    const Unit& unit = sources_.program.unit(units[i]);
    const std::filesystem::path object = objectOf(units[i]);
    progress.advance();
    if (exists(object)) return;
    // A program's own `main` must give way to GoogleTest's.
    Words command{instrument::kClang, "-c", "-Wno-everything", "-Dmain=main_of_the_program"};
    append(command, kSanitizers);
    append(command, sources_.flagsOf(units[i]));
    command.push_back(unit.source);
    const Hash key =
        hashText(join(command, "\n"),
                 mix(unit.digest,
                     std::filesystem::exists(unit.source) ? host::digest(host::readFile(unit.source)) : 0));
    if (const auto cached = workspace_.cached(store::CacheKind::Object, key))
      return host::writeFile(object, *cached);
    append(command, {"-o", object});
    const host::Finished compiled = host::run({.arguments = std::move(command)});
    if (compiled.succeeded()) return workspace_.cache(store::CacheKind::Object, key, host::readFile(object));
    errors[i] = fmt::format("{} no longer compiles; index it again: {}", unit.source,
                            after(compiled.errors, "error: "));
  });
  std::erase(errors, "");
  return errors.empty() ? "" : errors.front();
}

std::vector<Rejection> Trial::sift(TestFile& file) {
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

WrittenFile Trial::finish(const TestFile& file) {
  Rendered rendered = render(file, sources_);
  WrittenFile written{file.path, std::move(rendered.text), file.tests(), std::move(rendered.flags)};

  for (const UnitId unit : unitsNeeded(rendered))
    written.sources.push_back(sources_.program.unit(unit).source);
  return written;
}

}  // namespace saber::reuse
