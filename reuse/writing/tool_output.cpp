#include "reuse/writing/tool_output.h"

#include <fmt/core.h>

#include <charconv>

#include "core/lines.h"
#include "core/text.h"

namespace saber::reuse {
namespace {

using Kind = Rejection::Kind;

constexpr std::size_t kMostLinesOfDetail = 12;

// Where the description of the first failed assertion starts, in the output of any framework.
std::size_t startOfFailure(std::string_view output) {
  for (const std::string_view mark : {": Failure\n", ": FAILED:\n", ": ERROR: ", ": FATAL ERROR: "}) {
    if (const std::size_t at = output.find(mark); at != std::string_view::npos) return at + mark.size();
  }
  return std::string_view::npos;
}

}  // namespace

std::string restOfLine(std::string_view text, std::string_view mark) {
  const std::size_t at = text.find(mark);
  return at == std::string_view::npos ? "" : std::string(lineOf(text.substr(at + mark.size()), 1));
}

std::uint32_t lineNamedIn(std::string_view message) {
  const std::string rest = restOfLine(message, std::string(kFileName) + ":");
  std::uint32_t line = 0;
  std::from_chars(rest.data(), rest.data() + rest.size(), line);
  return line;
}

std::vector<std::string> undefinedSymbolsIn(std::string_view messages) {
  std::vector<std::string> symbols;
  for (const std::string_view line : splitLines(messages)) {
    if (std::string symbol = restOfLine(line, "undefined symbol: "); !symbol.empty())
      symbols.push_back(std::move(symbol));
  }
  return symbols;
}

std::pair<Kind, std::string> whyItFailed(const host::Finished& run) {
  if (const auto missing = undefinedSymbolsIn(restOfLine(run.errors, "symbol lookup error: "));
      !missing.empty())
    return {Kind::DoesNotCompile, fmt::format("no indexed file defines {}", missing.front())};
  if (run.timedOut) return {Kind::Faults, fmt::format("it does not end within {} s", kTimeForATest.count())};
  if (const std::string error = restOfLine(run.errors, "runtime error: "); !error.empty())
    return {Kind::Faults, "undefined behaviour: " + error.substr(0, error.find(" 0x"))};
  const std::size_t failure = startOfFailure(run.output);
  if (const std::string error = restOfLine(run.errors, "ERROR: AddressSanitizer: "); !error.empty())
    return {Kind::Faults,
            "AddressSanitizer reports " + error.substr(0, std::min(error.find(" on "), error.find(": ")))};
  if (failure == std::string::npos) {
    const bool leaks = run.errors.find("detected memory leaks") != std::string::npos;
    return {Kind::Faults, leaks ? "it leaks memory" : fmt::format("it ends with status {}", run.status)};
  }
  std::vector<std::string> detail;
  for (const std::string_view line : splitLines(std::string_view(run.output).substr(failure))) {
    const bool isNextReport = line.starts_with("[  FAILED") || line.starts_with("FAILED ") ||
                              line.starts_with("=====") || lineNamedIn(line) != 0;
    if (isNextReport || detail.size() == kMostLinesOfDetail) break;
    if (!line.empty()) detail.emplace_back(line);
  }
  return {Kind::Fails, join(detail, "\n")};
}

}  // namespace saber::reuse
