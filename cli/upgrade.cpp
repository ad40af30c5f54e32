#include "cli/upgrade.h"

#include <fmt/core.h>

#include "cli/output.h"
#include "core/error.h"
#include "core/text.h"
#include "report/saved.h"
#include "store/database.h"
#include "store/format_one.h"
#include "store/recordings.h"
#include "store/workspace_files.h"

namespace saber::cli {
namespace {

// A result that cannot be read cannot be redacted either, so it is removed.
void redactSavedResult(store::Workspace& workspace) {
  std::optional<report::Document> result;
  try {
    result = report::savedResult(workspace);
  } catch (const InputError&) {
    return workspace.removeResult();
  }
  report::saveResult(workspace, *result);
}

}  // namespace

void upgradeWorkspace(const std::filesystem::path& folder) {
  if (!store::holdsWorkspace(folder)) return;
  store::Workspace workspace(folder, store::Opening::MustExist);
  store::restrictToOwner(folder);
  if (workspace.format() != store::kFormatWithSecrets) return;

  std::optional<store::Transaction> transaction(workspace.database());
  // Another saber may have upgraded it while this one waited for the transaction.
  if (workspace.format() != store::kFormatWithSecrets) return;
  redactSavedResult(workspace);
  const store::RedactedRecordings redacted = store::redactRecordings(workspace);
  store::Recordings(workspace).replaceAll(redacted.recordings);
  transaction->commit();
  transaction.reset();

  workspace.eraseDeletedData();
  workspace.setCurrentFormat();
  if (redacted.recordings.empty()) return;
  note(fmt::format(
      "saber: note: removed secrets and private variables from the recorded tests in {}{}", folder.string(),
      redacted.droppedCalls == 0
          ? ""
          : fmt::format(", and {} that may have held one", counted(redacted.droppedCalls, "call"))));
}

}  // namespace saber::cli
