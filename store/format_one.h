// Format 1 stored most of the environment, and secrets wherever a test had them.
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
  std::set<std::string> droppedWords;  // the text in those calls, of which any part may be the secret
  std::size_t droppedCalls = 0;
};

// The recordings of a workspace of that format, as they would be stored now. It changes nothing.
RedactedRecordings redactRecordings(const Workspace& workspace);

// The variables of this process that such a workspace, or an export of one, does not list. Their values may
// be in its calls all the same.
Environment unlistedVariables();

}  // namespace saber::store
