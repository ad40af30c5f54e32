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

std::string CodeUnderTest::build(const std::vector<UnitId>& units) {
  Words errors(units.size());
  host::Progress progress("Compiling the code under test", units.size());
  host::forEach(units.size(), jobs_, [&](std::size_t i, unsigned) {
    const Unit& unit = sources_.program.unit(units[i]);
    const std::filesystem::path object = objectOf(units[i]);
    progress.advance();
    if (exists(object)) return;
    // Renames the program's `main`, so that GoogleTest's is used.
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
                            restOfLine(compiled.errors, "error: "));
  });
  std::erase(errors, "");
  return errors.empty() ? "" : errors.front();
}

}  // namespace saber::reuse
