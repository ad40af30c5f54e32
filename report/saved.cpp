#include "report/saved.h"

#include <fmt/core.h>

#include <boost/serialization/version.hpp>

#include "core/error.h"
#include "report/redaction.h"
#include "store/archive.h"

BOOST_CLASS_VERSION(saber::report::FunctionEntry, 1)

BOOST_CLASS_VERSION(saber::report::ShownSide, 1)
BOOST_CLASS_VERSION(saber::report::ShownComparison, 2)

namespace saber::report {
namespace {

// Raise the number when a type in Document changes without a new class version. An old result is then
// refused, which costs little: `detect` makes it again from cached answers.
constexpr std::string_view kHeader = "saber result 3\n";

}  // namespace

void saveResult(store::Workspace& workspace, const Document& result) {
  workspace.saveResult(std::string(kHeader) + store::pack(result));
}

Document savedResult(const store::Workspace& workspace) {
  const std::string folder = workspace.folder().string();
  const auto bytes = workspace.savedResult();
  if (!bytes)
    throw InputError(fmt::format("the workspace {} holds no result; run `saber detect` first", folder));
  if (bytes->starts_with(kHeader)) {
    if (auto result = store::unpack<Document>(std::string_view(*bytes).substr(kHeader.size()))) {
      if (workspace.format() == store::kFormatWithSecrets)
        redact(*result, store::redactRecordings(workspace));
      return std::move(*result);
    }
  }
  throw InputError(fmt::format(
      "the result in {} was saved by another version of saber; run `saber detect` again", folder));
}

}  // namespace saber::report
