#include "core/redaction.h"

#include <algorithm>

#include "core/reason.h"
#include "core/text.h"

namespace saber {

Secrets secretsOf(const TestCommand& command, const Environment& more) {
  Environment environment = command.environment;
  environment.insert(environment.end(), more.begin(), more.end());
  Secrets secrets(environment, command.directory);
  secrets.addArguments(std::vector<std::string_view>(command.arguments.begin(), command.arguments.end()));
  return secrets;
}

std::string numberedName(const std::string& name, unsigned number) {
  return number == 1 ? name : name + " (" + std::to_string(number) + ')';
}

void Redaction::apply(Recording& recording, const Environment& environment) {
  TestCommand& command = recording.command;
  Secrets secrets = secretsOf(command, environment);
  // A test runner such as CTest passes arguments to its programs that are not in the recorded command.
  for (const RecordedTest& test : recording.tests) {
    if (test.framework == Framework::WholeProgram) secrets.addArguments(splitAt(test.name, " "));
  }
  std::erase_if(command.environment, [&](const auto& variable) {
    return kindOfVariable(variable.first) != VariableKind::Stored || !secrets.allowsStoring(variable.second);
  });
  command.arguments = secrets.hideInCommand(command.arguments);
  dropCalls(recording, [&](const Image& image) { return secrets.findIn(image) != nullptr; });
  renameTests(recording, secrets);
}

void Redaction::dropCalls(Recording& recording, FunctionRef<bool(const Image&)> holdsSecret) {
  std::erase_if(recording.calls, [&](const RecordedCall& call) {
    if (!holdsSecret(call.before) && !holdsSecret(call.after)) return false;
    droppedCalls_.push_back(call);
    return true;
  });
}

void Redaction::renameTests(Recording& recording, const Secrets& secrets) {
  std::vector<std::pair<RecordedTest*, std::string>> changed;
  for (RecordedTest& test : recording.tests) {
    std::string name = test.framework == Framework::WholeProgram ? secrets.hideInProgramName(test.name)
                                                                 : secrets.hideInTestName(test.name);
    if (name == test.name) {
      usedKeys_.insert(test.key());
    } else {
      changed.emplace_back(&test, std::move(name));
    }
  }
  if (changed.empty()) return;

  std::map<Hash, Hash> newKeys;
  for (const auto& [test, name] : changed) {
    const RecordedTest old = *test;
    unsigned number = 0;
    do {
      test->name = numberedName(name, ++number);
    } while (!usedKeys_.insert(test->key()).second);
    newKeys[old.key()] = test->key();
    renamedTests_[old.name] = test->name;
  }
  for (RecordedCall& call : recording.calls) {
    if (const auto key = newKeys.find(call.test); key != newKeys.end()) call.test = key->second;
  }
  sortTests(recording.tests);
  sortCalls(recording.calls, recording.tests);
}

TestCommand withSecretsFrom(const Environment& environment, TestCommand command) {
  const std::string shown = '`' + join(command.arguments, " ") + '`';
  for (std::string& argument : command.arguments) {
    if (argument.find(kHiddenSecret) != std::string::npos) {
      throw Unsupported(shown +
                        " cannot be run again, because its secret is not stored; export the secret as a "
                        "variable, and record again");
    }
    for (std::size_t at = 0; (at = argument.find(kHiddenVariableStart, at)) != std::string::npos;) {
      const std::size_t start = at + kHiddenVariableStart.size();
      const std::size_t end = argument.find('}', start);
      if (end == std::string::npos) break;
      const std::string name = argument.substr(start, end - start);
      const auto variable = std::ranges::find(environment, name, &Environment::value_type::first);
      if (variable == environment.end())
        throw Unsupported(shown + " needs the value of " + name +
                          ", which is not stored; export that variable");
      argument.replace(at, end + 1 - at, variable->second);
      at += variable->second.size();
    }
  }
  return command;
}

}  // namespace saber
