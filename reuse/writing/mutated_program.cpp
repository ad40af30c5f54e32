#include "reuse/writing/mutated_program.h"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>

#include "core/lines.h"
#include "core/reason.h"
#include "core/wire.h"
#include "host/files.h"
#include "host/installation.h"
#include "host/parallel.h"
#include "instrument/index/flags/arguments.h"

namespace saber::reuse {
namespace {

using instrument::append;
using instrument::Words;

constexpr std::size_t kMaxUnits = 16;  // each one is compiled a second time
constexpr int kBitsOfSiteIndex = 32;
constexpr std::string_view kReachedMark = "saber-reached ";

// The function that instrument/ir/mutation.h describes. A mutant that loops for ever is ended by a count of
// calls, not by a clock, so that the result is the same on every machine.
constexpr std::string_view kSwitch = R"(#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

int __saber_mutant(unsigned long site, char* seen) {
  static unsigned long active, calls;
  const int error = errno;
  if (calls++ == 0) active = strtoul(getenv("SABER_MUTANT"), 0, 10);
  if (active && calls > 10000000) _exit(1);
  if (!active && !*seen) dprintf(2, "\nsaber-reached %lu\n", site);
  *seen = 1;
  errno = error;
  return site == active;
}
)";

// One source file to mutate.
struct MutatedFile {
  Words command;  // compiles it
  Hash digest = 0;
  std::string object;
  std::vector<ir::MutationSite> sites;
  std::string error;
};

void build(const CodeUnderTest& code, MutatedFile& file, std::uint64_t firstSite) {
  const std::filesystem::path stem = code.folder() / fmt::format("mutated-{}", file.digest);
  const std::string original = stem.string() + ".bc";
  const std::string mutated = stem.string() + "-mutants.bc";
  const std::string sites = stem.string() + ".sites";
  append(file.command, {"-c", "-emit-llvm", "-O0", "-gline-tables-only"});
  file.error = code.compileOnce(file.command, file.digest, original);
  if (!file.error.empty()) return;
  const host::Finished finished = code.runTool(
      {host::installedPart("saber-ir"), "mutate", original, std::to_string(firstSite), sites, mutated});
  file.object = stem.string() + ".o";
  const host::Finished compiled =
      finished.succeeded() ? code.runTool({instrument::kClang, "-c", "-w", mutated, "-o", file.object})
                           : finished;
  if (compiled.succeeded()) {
    file.sites = wire::decode<std::vector<ir::MutationSite>>(host::readFile(sites));
  } else {
    file.error = compiled.errors.empty() ? "the compiler failed" : lineOf(compiled.errors, 1);
  }
}

}  // namespace

MutatedProgram::MutatedProgram(Sources& sources, CodeUnderTest& code, const TestProgram& program,
                               std::span<const FunctionId> functions, unsigned jobs)
    : program_(program), jobs_(jobs) {
  const std::vector<UnitId> linked = code.unitsNeeded(program.rendered());
  ObjectReplacements replacements;
  std::vector<MutatedFile> files;
  std::map<std::string_view, FunctionId> bySymbol;
  for (const FunctionId id : functions) {
    const Function& function = sources.program.function(id);
    const UnitId unit = sources.program.home(id).unit;
    bySymbol.emplace(function.symbol, id);
    // A function that is defined in a header is compiled as part of the test file.
    if (instrument::isHeader(function.file) && !std::exchange(replacements.replacesTests, true)) {
      Hash digest = host::digest(program.rendered().text);
      for (const std::string& header : sources.headersOf(unit))
        digest = mix(digest, host::digest(sources.outline(header).source));
      files.insert(files.begin(), {program.compileCommand(), digest});
    }
    if (files.size() < kMaxUnits && std::ranges::count(linked, unit) > 0 &&
        replacements.units.insert(unit).second)
      files.push_back({code.compileCommand(unit), code.digestOf(unit)});
  }
  const auto firstSiteOf = [](std::size_t file) { return SiteId{file + 1} << kBitsOfSiteIndex; };
  host::forEach(files.size(), jobs, [&](std::size_t i, unsigned) { build(code, files[i], firstSiteOf(i)); });

  for (std::size_t i = 0; i < files.size(); ++i) {
    if (!files[i].error.empty()) throw Unsupported(files[i].error);
    replacements.objects.push_back(files[i].object);
    for (SiteId id = firstSiteOf(i); const ir::MutationSite& site : files[i].sites) {
      if (const auto known = bySymbol.find(site.function); known != bySymbol.end())
        sites_[id] = {known->second, site.line, site.kind};
      ++id;
    }
  }
  host::writeFile(code.folder() / "switch.c", kSwitch);
  const std::filesystem::path object = code.folder() / "switch.o";
  const std::string error =
      code.compileOnce({instrument::kClang, "-c", "switch.c"}, host::digest(kSwitch), object);
  if (!error.empty()) throw Unsupported(error);
  replacements.objects.push_back(object);
  if (const auto failure = program.link(replacements)) throw Unsupported(*failure);
}

std::vector<std::set<MutatedProgram::SiteId>> MutatedProgram::sitesReachedBy(
    std::span<const std::string> tests) const {
  std::vector<std::set<SiteId>> reached(tests.size());
  host::forEach(tests.size(), jobs_, [&](std::size_t i, unsigned) {
    const host::Finished run = runMutant(0, tests.subspan(i, 1));
    // A test that fails without a mutant would seem to kill every one.
    if (!run.succeeded()) return;
    for (const std::string_view line : splitLines(run.errors)) {
      SiteId id = 0;
      if (line.starts_with(kReachedMark)) std::from_chars(line.begin() + kReachedMark.size(), line.end(), id);
      if (sites_.contains(id)) reached[i].insert(id);
    }
  });
  return reached;
}

host::Finished MutatedProgram::runMutant(SiteId id, std::span<const std::string> tests) const {
  return program_.run(tests, 0, id);
}

}  // namespace saber::reuse
