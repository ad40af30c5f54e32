#include "similarity/catalog.h"

#include <algorithm>
#include <set>

#include "core/type_names.h"

namespace saber::similarity {
namespace {

FunctionEntry describe(const Program& program, FunctionId id) {
  const Function& function = program.function(id);
  FunctionEntry entry{.id = toHex(program.key(id)),
                      .name = function.name,
                      .signature = withoutDefaultArguments(function.signature),
                      .codeBase = program.codeBase(id).name,
                      .file = shortFile(program, id),
                      .path = function.file,
                      .line = function.line,
                      .endLine = function.endLine,
                      .complexity = function.complexity,
                      .coverage = {0, static_cast<std::uint32_t>(function.branches.size())},
                      .branches = function.branches,
                      .taken = std::vector<bool>(function.branches.size())};
  if (!function.trivial.empty()) {
    entry.status = Status::Trivial;
    entry.reason = function.trivial;
  } else if (!function.refusal.empty()) {
    entry.status = Status::Skipped;
    entry.reason = function.refusal;
  }
  return entry;
}

std::string_view reasonFor(Exclusion exclusion) {
  switch (exclusion) {
    case Exclusion::None:
      break;
    case Exclusion::Test:
      return "test code is left out unless you give --with tests";
    case Exclusion::Generated:
      return "generated code is left out unless you give --with generated";
    case Exclusion::Vendored:
      return "vendored code is left out unless you give --with vendored";
    case Exclusion::Glob:
      return "its file is left out by --include or --exclude";
    case Exclusion::Silenced:
      return "a `saber: ignore` comment leaves it out";
    case Exclusion::Repeated:
      return "another code base holds the same definition";
  }
  return "";
}

void exclude(FunctionEntry& entry, Exclusion exclusion) {
  entry.exclusion = exclusion;
  if (exclusion == Exclusion::None || entry.status == Status::Trivial) return;
  entry.status = Status::Skipped;
  entry.reason = reasonFor(exclusion);
}

Exhibit exhibitOf(const std::vector<traces::Graph>& traces) {
  if (traces.empty()) return {};
  std::set<std::uint32_t> lines;
  for (const traces::Graph& trace : traces) {
    for (const traces::Node& node : trace.nodes) lines.insert(node.line);
  }
  return {.linesRun = {lines.begin(), lines.end()}, .trace = traces.front()};
}

}  // namespace

std::string shortFile(const Program& program, FunctionId id) {
  const std::string& file = program.function(id).file;
  std::string root = program.codeBase(id).root;
  if (!root.ends_with('/')) root += '/';
  return file.starts_with(root) ? file.substr(root.size()) : file;
}

Result catalog(const Program& program, std::span<const Exclusion> exclusions) {
  Result result;
  for (const CodeBase& codeBase : program.codeBases()) {
    result.codeBases.push_back({codeBase.name, codeBase.root, codeBase.failures});
  }
  for (const FunctionId id : program.functions()) result.functions.push_back(describe(program, id));
  for (std::size_t index = 0; index < exclusions.size(); ++index)
    exclude(result.functions[index], exclusions[index]);
  return result;
}

void addStudy(FunctionEntry& entry, const profiler::Study& study) {
  if (!study.analysed()) {
    entry.status = Status::Skipped;
    entry.reason = study.skipped;
  } else if (entry.status != Status::Trivial) {
    entry.status = Status::Analysed;
  }
  entry.varies = study.varies;
  entry.replayed = study.replayed;
  entry.dropped = study.dropped;
  entry.calls = study.calls;
  entry.taken = study.branches;
  entry.taken.resize(entry.branches.size());
  entry.coverage.covered = std::count(entry.taken.begin(), entry.taken.end(), true);
  entry.properties = study.properties;
  entry.exhibit = exhibitOf(study.traces);
}

}  // namespace saber::similarity
