#include "reuse/writing/code_under_test.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/text.h"
#include "host/parallel.h"
#include "host/progress.h"
#include "instrument/index/flags/arguments.h"
#include "reuse/writing/tool_output.h"

namespace saber::reuse {
namespace {

using instrument::append;
using instrument::Words;

std::optional<UnitId> providerOf(const Program& program, UnitId from, const std::string& symbol) {
  constexpr std::string_view kTypeInfo = "_ZTI";
  const auto provider = program.provider(from, symbol);
  // Code that was indexed without RTTI has no type information. With RTTI, it is in the unit that has the
  // vtable.
  return provider || !symbol.starts_with(kTypeInfo)
             ? provider
             : program.provider(from, "_ZTV" + symbol.substr(kTypeInfo.size()));
}

}  // namespace

std::vector<UnitId> CodeUnderTest::unitsNeeded(const RenderedFile& rendered) const {
  const Program& program = sources_.program;
  std::set<FunctionId> called;
  for (const Piece* piece : rendered.pieces) called.insert(piece->functions.begin(), piece->functions.end());
  std::vector<UnitId> units;
  const auto add = [&](UnitId unit) {
    if (std::ranges::count(units, unit) == 0) units.push_back(unit);
  };
  for (const FunctionId function : called) {
    for (const FunctionId reached : program.reach(function).functions) {
      // A function that is defined in a header is compiled as part of the test file.
      if (!instrument::isHeader(program.function(reached).file)) add(program.home(reached).unit);
    }
    for (const std::string& symbol : required_) {
      if (const auto provider = providerOf(program, program.home(function).unit, symbol)) add(*provider);
    }
  }
  for (std::size_t next = 0; next < units.size(); ++next) {
    for (const std::string& symbol : program.unit(units[next]).imports) {
      if (const auto provider = program.provider(units[next], symbol)) add(*provider);
    }
  }
  return units;
}

std::filesystem::path CodeUnderTest::objectOf(UnitId unit) const {
  return folder_ / fmt::format("unit-{}.o", indexOf(unit));
}

Words CodeUnderTest::compileCommand(UnitId unit) const {
  // Renames the program's `main`, so that the test program's is used.
  Words command{instrument::kClang, "-Wno-everything", "-Dmain=main_of_the_program"};
  append(command, sources_.flagsOf(unit));
  command.push_back(sources_.program.unit(unit).source);
  return command;
}

Hash CodeUnderTest::digestOf(UnitId id) const {
  const Unit& unit = sources_.program.unit(id);
  return mix(unit.digest, host::digest(sourceOfFile(unit.source)));
}

host::Finished CodeUnderTest::runTool(Words command) const {
  return host::run({.arguments = std::move(command), .directory = folder_, .environment = {{"LC_ALL", "C"}}});
}

std::string CodeUnderTest::compileOnce(Words command, Hash digest,
                                       const std::filesystem::path& output) const {
  const Hash key = hashText(join(command, "\n"), digest);
  if (const auto cached = workspace_.cached(store::CacheKind::Object, key)) {
    host::writeFile(output, *cached);
    return "";
  }
  append(command, {"-o", output});
  const host::Finished compiled = runTool(std::move(command));
  if (!compiled.succeeded()) {
    const std::string error = restOfLine(compiled.errors, "error: ");
    return error.empty() ? fmt::format("the compiler ends with status {}", compiled.status) : error;
  }
  workspace_.cache(store::CacheKind::Object, key, host::readFile(output));
  return "";
}

std::string CodeUnderTest::build(const std::vector<UnitId>& units) {
  Words errors(units.size());
  host::Progress progress("Compiling the code under test", units.size());
  host::forEach(units.size(), jobs_, [&](std::size_t i, unsigned) {
    const Unit& unit = sources_.program.unit(units[i]);
    const std::filesystem::path object = objectOf(units[i]);
    progress.advance();
    if (exists(object)) return;
    Words command = compileCommand(units[i]);
    command.emplace_back("-c");
    append(command, kSanitizers);
    if (const std::string error = compileOnce(command, digestOf(units[i]), object); !error.empty())
      errors[i] = fmt::format("{} no longer compiles; index it again: {}", unit.source, error);
  });
  std::erase(errors, "");
  return errors.empty() ? "" : errors.front();
}

}  // namespace saber::reuse
