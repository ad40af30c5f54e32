// What tests are called in the logs. No name holds a secret.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/secrets.h"
#include "runtime/recorder/exchange.h"

namespace saber::recorder {

// Of this process. The first is the path of its program.
std::vector<std::string> readCommandLine();

std::string qualifiedName(Framework framework, std::string_view suite, std::string_view name);

class TestNames {
public:
  TestNames(const std::string& folder, const Orders& orders, const Secrets& secrets)
      : folder_(folder), orders_(orders), secrets_(secrets) {}

  RecordedTest wholeProgram(std::span<const std::string> commandLine) const;
  RecordedTest singleTest(RecordedTest test) const;

private:
  RecordedTest renamed(RecordedTest test, const std::string& hiddenName) const;

  const std::string& folder_;
  const Orders& orders_;
  const Secrets& secrets_;
};

}  // namespace saber::recorder
