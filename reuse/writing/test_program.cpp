#include "reuse/writing/test_program.h"

#include <fmt/core.h>

#include "core/error.h"
#include "host/confinement.h"
#include "host/parallel.h"
#include "instrument/index/flags/arguments.h"
#include "reuse/writing/internal_symbols.h"
#include "reuse/writing/tool_output.h"

namespace saber::reuse {
namespace {

using instrument::append;
using instrument::Words;

constexpr int kNotInstalled = 127;

}  // namespace

Words TestProgram::compileCommand() const {
  Words command{instrument::kClang, file_.style.isC() ? "-xc" : "-xc++"};
  append(command, rendered_.flags);
  append(command, {"-iquote" + std::filesystem::absolute(file_.path).parent_path().string(), "-w",
                   std::string(kFileName)});
  return command;
}

std::optional<std::string> TestProgram::compile() const {
  host::writeFile(code_.folder() / kFileName, rendered_.text);
  std::array<Words, 2> commands{compileCommand(), compileCommand()};
  append(commands[0], {"-c", "-o", "test.o", "-ferror-limit=0", "-fno-caret-diagnostics"});
  append(commands[0], kSanitizers);
  commands[1][0] = file_.style.isC() ? "gcc" : "g++";
  append(commands[1], {"-fsyntax-only", "-fno-diagnostics-show-caret"});
  std::array<host::Finished, 2> compiled;
  host::forEach(commands.size(), jobs_,
                [&](std::size_t i, unsigned) { compiled[i] = code_.runTool(commands[i]); });

  const FrameworkTraits& traits = traitsOf(file_.style.framework);
  if (compiled[0].status == kNotInstalled ||
      compiled[0].errors.find(fmt::format("'{}' file not found", traits.header)) != std::string::npos) {
    throw InputError(
        fmt::format("{} tests cannot be compiled; run `sudo apt install clang-19 {}`, or choose "
                    "another --framework",
                    traits.name, traits.package));
  }
  for (const host::Finished& finished : compiled) {
    if (!finished.succeeded() && finished.status != kNotInstalled) return finished.errors;
  }
  return std::nullopt;
}

void TestProgram::exposeStaticFunctions() const {
  const Program& program = sources_.program;
  for (const Piece* piece : rendered_.pieces) {
    for (const FunctionId id : piece->functions) {
      if (rendered_.text.find('"' + exposedSymbolOf(program, id) + '"') != std::string::npos)
        exposeSymbol(program, id, code_.objectOf(program.home(id).unit));
    }
  }
}

Words TestProgram::frameworkObjects() const {
  const TestStyle& style = file_.style;
  const FrameworkTraits& traits = traitsOf(style.framework);
  if (!needsMainFromHeader(style)) return traits.libraries;
  const std::string source = sourceOfMain(style);
  const std::string error = code_.compileOnce(
      {instrument::kClang, "-xc++", "-c", "-w", fmt::format("-D{}", traits.mainMacro), source},
      host::digest(sourceOfFile(source)), code_.folder() / fmt::format("{}.o", traits.name));
  if (!error.empty()) throw InputError(fmt::format("{} does not compile: {}", source, error));
  return {fmt::format("{}.o", traits.name)};
}

std::optional<std::string> TestProgram::link(const ObjectReplacements& replacements) const {
  const std::vector<UnitId> units = code_.unitsNeeded(rendered_);
  if (std::string error = code_.build(units); !error.empty()) return error;
  exposeStaticFunctions();
  // saber does not know which libraries the project links, so undefined symbols are only warnings. A test
  // that calls one fails when it runs, and is removed then.
  Words command{instrument::kClangCxx,
                "-o",
                "test",
                "-fuse-ld=lld",
                "-no-pie",
                "-pthread",
                "-Wl,--warn-unresolved-symbols,--no-demangle,--allow-multiple-definition"};
  append(command, kSanitizers);
  append(command, replacements.objects);
  if (!replacements.replacesTests) command.emplace_back("test.o");
  for (const UnitId unit : units) {
    if (!replacements.units.contains(unit)) command.push_back(code_.objectOf(unit));
  }
  if (rendered_.text.find("gmock/gmock.h") != std::string::npos) command.emplace_back("-lgmock");
  append(command, frameworkObjects());
  const host::Finished linked = code_.runTool(command);
  code_.require(undefinedSymbolsIn(linked.errors));
  if (code_.unitsNeeded(rendered_).size() > units.size()) return link(replacements);
  if (linked.succeeded()) return std::nullopt;
  throw InputError(
      fmt::format("tests cannot be linked: {}; check that lld-19, libclang-rt-19-dev and {} are installed",
                  restOfLine(linked.errors, "error: "), traitsOf(file_.style.framework).package));
}

host::Finished TestProgram::run(std::span<const std::string> tests, int seed,
                                std::optional<std::uint64_t> mutant) const {
  const host::ScratchFolder folder;
  host::Command command{.arguments = {code_.folder() / "test"},
                        .directory = folder.path(),
                        .environment = {{"UBSAN_OPTIONS", "symbolize=0"}},
                        .timeLimit = kTimeForATest + std::chrono::seconds(tests.size())};
  append(command.arguments, argumentsToRun(file_.style.framework, tests, seed));
  std::string asanOptions = "symbolize=0:detect_odr_violation=0";
  if (mutant) {
    // Leaks do not kill a mutant, because the user may run the tests without LeakSanitizer.
    asanOptions += ":detect_leaks=0:max_allocation_size_mb=256:hard_rss_limit_mb=1024";
    command.environment.emplace_back("SABER_MUTANT", std::to_string(*mutant));
  }
  command.environment.emplace_back("ASAN_OPTIONS", asanOptions);
  return host::runIsolated(command);
}

}  // namespace saber::reuse
