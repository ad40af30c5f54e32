// Removes secrets such as passwords from a recording before it is stored, and restores them in the recorded
// command when the tests are run again.
#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "core/function_ref.h"
#include "core/recording.h"
#include "core/secrets.h"

namespace saber {

// Collects the secrets in the command's arguments and environment, and in the variables of `more`.
Secrets secretsOf(const TestCommand& command, const Environment& more = {});

// The name for the nth of several tests that differ only in a secret, counting from 1.
std::string numberedName(const std::string& name, unsigned number);

// Redacts the recordings of one code base. Tests whose names differed only in a secret get distinct names,
// even if they are in different recordings.
class Redaction {
public:
  // Keeps the variables on the allow-list, hides secrets in the arguments and the tests' names, and drops the
  // recorded calls that hold one. `environment` has variables that the command may have had but did not
  // store.
  void apply(Recording& recording, const Environment& environment);
  void dropCalls(Recording& recording, FunctionRef<bool(const Image&)> holdsSecret);

  // Maps each old name to the new one.
  const std::map<std::string, std::string>& renamedTests() const { return renamedTests_; }
  const std::vector<RecordedCall>& droppedCalls() const { return droppedCalls_; }

private:
  void renameTests(Recording& recording, const Secrets& secrets);

  std::set<Hash> usedKeys_;
  std::map<std::string, std::string> renamedTests_;
  std::vector<RecordedCall> droppedCalls_;
};

// Puts the values of variables back into the arguments. Throws Unsupported, saying what the user can do, if a
// variable is not set or a secret did not come from a variable.
TestCommand withSecretsFrom(const Environment& environment, TestCommand command);

}  // namespace saber
