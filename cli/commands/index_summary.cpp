#include "cli/commands/index_summary.h"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <set>

#include "cli/commands/analysis.h"
#include "cli/output.h"
#include "core/text.h"
#include "host/terminal.h"
#include "report/text/page.h"

namespace saber::cli {
namespace {

// More would push the summary off the screen, and they mostly share a cause.
constexpr std::size_t kFailuresShown = 10;

// A function that several files include counts once.
std::size_t functionCount(const CodeBase& codeBase) {
  std::set<std::pair<std::string_view, std::string_view>> functions;
  for (const Unit& unit : codeBase.units) {
    for (const Function& function : unit.functions) functions.emplace(function.file, function.symbol);
  }
  return functions.size();
}

std::string shortened(const std::string& text) {
  const std::string here = std::filesystem::current_path() / "";
  return text.starts_with(here) ? text.substr(here.size()) : text;
}

void warnOfFailures(const CodeBase& codeBase, bool verbose) {
  const std::size_t shown =
      verbose ? codeBase.failures.size() : std::min(codeBase.failures.size(), kFailuresShown);
  for (const FailedFile& failure : std::span(codeBase.failures).first(shown))
    warn(fmt::format("{} was not indexed: {}", shortened(failure.file), shortened(failure.reason)));
  if (const std::size_t rest = codeBase.failures.size() - shown; rest > 0) {
    warn(fmt::format("{} not indexed either; --verbose lists them",
                     counted(rest, "more file was", "more files were")));
  }
}

std::string asText(const instrument::Indexed& indexed) {
  const CodeBase& codeBase = indexed.codeBase;
  std::string text =
      fmt::format("Indexed {}: {} in {}", codeBase.name, counted(functionCount(codeBase), "function"),
                  counted(codeBase.units.size(), "file"));
  if (indexed.unchanged > 0) text += fmt::format(" ({} unchanged)", withCommas(indexed.unchanged));
  if (!codeBase.failures.empty())
    text += fmt::format("; {} failed", counted(codeBase.failures.size(), "file"));
  return text + ".\n";
}

std::string asJson(const instrument::Indexed& indexed) {
  const CodeBase& codeBase = indexed.codeBase;
  auto failures = nlohmann::ordered_json::array();
  for (const FailedFile& failure : codeBase.failures)
    failures.push_back({{"file", failure.file}, {"reason", failure.reason}});
  const nlohmann::ordered_json summary{{"format", 1},
                                       {"codebase", codeBase.name},
                                       {"files", codeBase.units.size()},
                                       {"unchanged", indexed.unchanged},
                                       {"functions", functionCount(codeBase)},
                                       {"failures", failures}};
  return summary.dump(2, ' ', false, nlohmann::json::error_handler_t::replace) + '\n';
}

// The hint goes only to a terminal, and to stderr, because scripts read the result.
void suggestNextStep(const CodeBase& codeBase, const Arguments& arguments) {
  if (host::terminalWidth(STDERR_FILENO) == 0) return;
  const report::Page page(textStyle(arguments));
  note(fmt::format("Next: {}  # find the clones", page.command("detect")));
  if (std::ranges::any_of(codeBase.units, [](const Unit& unit) { return !unit.linkedInto.empty(); }))
    note(fmt::format("  or: {} -- TEST_COMMAND  # first, to use your tests' inputs too",
                     page.command("record")));
}

}  // namespace

ExitStatus summarise(const instrument::Indexed& indexed, const Arguments& arguments) {
  warnOfFailures(indexed.codeBase, arguments.verbose);
  for (const std::string& text : indexed.notes) note("saber: note: " + text);
  const bool isEmpty = indexed.codeBase.units.empty();
  if (arguments.format == Format::Json) {
    writeOutput(arguments.output, asJson(indexed));
  } else if (!isEmpty) {
    writeOutput(arguments.output, asText(indexed));
  }
  if (!isEmpty) {
    suggestNextStep(indexed.codeBase, arguments);
    return ExitStatus::Success;
  }
  note("saber: error: no code could be indexed, so the workspace is as it was");
  return ExitStatus::NothingAnalysed;
}

}  // namespace saber::cli
