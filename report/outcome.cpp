#include "report/outcome.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "core/text.h"

namespace saber::report {
namespace {

bool isAnalysed(const FunctionEntry& function) {
  return function.status == Status::Analysed;
}

std::string whyNoSubject(const Document& result) {
  const auto first = std::ranges::find_if(result.functions, &FunctionEntry::isSubject);
  if (first == result.functions.end()) return "no function is a subject";
  return fmt::format("no subject can be compared ({} is {}: {})", first->name, nameOf(first->status),
                     first->reason);
}

std::string whyNoFunction(const Document& result) {
  std::vector<std::string> causes;
  if (const auto failed = failedFileCount(result))
    causes.push_back(counted(failed, "file") + " could not be indexed");
  if (const auto reasons = skipReasons(result); !reasons.empty()) {
    causes.push_back(fmt::format("{} skipped ({}{})",
                                 counted(result.count(Status::Skipped), "function was", "functions were"),
                                 reasons.size() > 1 ? "most often: " : "", reasons.front().reason));
  }
  if (const auto trivial = result.count(Status::Trivial))
    causes.push_back(counted(trivial, "function is", "functions are") + " too trivial to compare");
  return causes.empty() ? "the sources define no function" : join(causes, "; ");
}

}  // namespace

std::optional<std::string> whyNothingAnalysed(const Document& result) {
  const auto isAnalysedSubject = [](const FunctionEntry& function) {
    return function.isSubject && isAnalysed(function);
  };
  if (std::ranges::any_of(result.functions, isAnalysedSubject)) return std::nullopt;
  return "nothing could be analysed: " +
         (hasChosenSubjects(result) ? whyNoSubject(result) : whyNoFunction(result));
}

bool hasChosenSubjects(const Document& result) {
  return std::ranges::any_of(result.functions, [](const FunctionEntry& function) {
    return isAnalysed(function) && !function.isSubject;
  });
}

std::string describe(const Undone& undone) {
  constexpr std::string_view kCauses[] = {"at the time limit", "at the memory limit", "by Ctrl-C"};
  return fmt::format("stopped {}, with {} and {} undone; the next run goes on from here",
                     kCauses[static_cast<std::size_t>(undone.cause)], counted(undone.functions, "function"),
                     counted(undone.pairs, "known pair"));
}

std::size_t failedFileCount(const Document& result) {
  std::size_t count = 0;
  for (const CodeBaseEntry& codeBase : result.codeBases) count += codeBase.failures.size();
  return count;
}

evidence::Coverage overallCoverage(const Document& result) {
  evidence::Coverage overall;
  for (const FunctionEntry& function : result.functions) {
    if (function.status == Status::Trivial || function.exclusion != Exclusion::None) continue;
    overall.covered += function.coverage.covered;
    overall.total += function.coverage.total;
  }
  return overall;
}

std::vector<SkipReason> skipReasons(const Document& result) {
  std::map<std::string, std::vector<const FunctionEntry*>> byReason;
  for (const FunctionEntry& function : result.functions) {
    if (function.status == Status::Skipped) byReason[function.reason].push_back(&function);
  }
  std::vector<SkipReason> reasons;
  for (const auto& [reason, functions] : byReason)
    reasons.push_back({reason, functions.front()->cure, functions});
  std::ranges::sort(reasons, {}, [](const SkipReason& of) {
    return std::pair(-std::ssize(of.functions), std::string_view(of.reason));
  });
  return reasons;
}

}  // namespace saber::report
