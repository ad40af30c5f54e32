#include "report/diff/saved.h"

#include "core/error.h"
#include "store/archive.h"

namespace saber::report {
namespace {

constexpr std::string_view kKind = "saber diff ";
// Raise the number when a type in DiffDocument changes.
constexpr std::string_view kHeader = "saber diff 1\n";

}  // namespace

void saveDiff(store::Workspace& workspace, const DiffDocument& document) {
  workspace.saveResult(std::string(kHeader) + store::pack(document));
}

std::optional<DiffDocument> savedDiff(const store::Workspace& workspace) {
  const std::optional<std::string> bytes = workspace.savedResult();
  if (!bytes || !bytes->starts_with(kKind)) return std::nullopt;
  if (bytes->starts_with(kHeader)) {
    if (auto document = store::unpack<DiffDocument>(std::string_view(*bytes).substr(kHeader.size())))
      return document;
  }
  throw InputError("the last result was saved by another version of saber; run `saber diff` again");
}

}  // namespace saber::report
