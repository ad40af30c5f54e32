#include <algorithm>

#include "report/text/sections.h"
#include "report/text/wording.h"

namespace saber::report {
namespace {

constexpr std::size_t kCostliestShown = 10;

}  // namespace

void writeCostliest(Page& page, const Document& result) {
  if (!page.style().verbose) return;
  std::vector<const FunctionEntry*> functions;
  double total = 0;
  for (const FunctionEntry& function : result.functions) {
    if (function.work <= 0) continue;
    functions.push_back(&function);
    total += static_cast<double>(function.work);
  }
  if (functions.empty()) return;
  std::ranges::sort(functions, {}, [](const FunctionEntry* of) { return std::pair(-of->work, of); });
  functions.resize(std::min(functions.size(), kCostliestShown));

  std::vector<Row> rows;
  for (const FunctionEntry* function : functions) {
    rows.push_back(
        {percentage(static_cast<double>(function->work) / total), placeOf(page, *function), function->name});
  }
  page.heading("Costliest functions, by their share of the work of running each function by itself");
  page.table(1, rows);
}

}  // namespace saber::report
