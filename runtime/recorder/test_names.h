// Names the tests in the logs of `saber record`: a single test by its suite and name, and a whole test
// program by its command line. Secrets, such as a token among the arguments, are hidden in the names.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/secrets.h"
#include "runtime/recorder/exchange.h"

namespace saber::recorder {

// Returns the arguments of this process. The first is the path of its executable.
std::vector<std::string> readCommandLine();

std::string qualifiedName(Framework framework, std::string_view suite, std::string_view name);

class TestNames {
public:
  TestNames(const std::string& folder, const RecorderOptions& options, const Secrets& secrets)
      : folder_(folder), options_(options), secrets_(secrets) {}

  RecordedTest wholeProgram(std::span<const std::string> commandLine) const;
  RecordedTest singleTest(RecordedTest test) const;

private:
  RecordedTest renamed(RecordedTest test, const std::string& hiddenName) const;

  const std::string& folder_;
  const RecorderOptions& options_;
  const Secrets& secrets_;
};

}  // namespace saber::recorder
