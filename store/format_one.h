// Removes secrets from the recorded tests of an old workspace, as part of upgrading it. Workspaces of format
// 1 stored most environment variables, and any password or token that a test passed to a function.
#pragma once

#include <vector>

#include "core/redaction.h"
#include "store/workspace.h"

namespace saber::store {

inline constexpr int kFormatWithSecrets = 1;

struct RedactedRecordings {
  std::vector<Recording> recordings;  // without those that are damaged
  std::map<std::string, std::string> renamedTests;
  std::set<Hash> functionsWithDroppedCalls;
  std::set<std::string> droppedWords;  // the words in the dropped calls, any of which may be the secret
  std::size_t droppedCalls = 0;
};

// Returns the recordings of a format 1 workspace as they would be stored now. It does not change the
// workspace.
RedactedRecordings redactRecordings(const Workspace& workspace);

// Returns the environment variables of this process that a format 1 workspace, or an export of one, does not
// list. Their values may still appear in its recorded calls.
Environment unlistedVariables();

}  // namespace saber::store
