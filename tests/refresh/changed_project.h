// A small project whose sources a test changes after they were indexed.
#pragma once

#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "tests/end_to_end/harness.h"
#include "tests/teams/sources.h"

namespace saber::testing {

class ChangedProject : public ::testing::Test {
protected:
  void SetUp() override {
    project_.write("app/src/base.h", "#define BASE 10\n");
    project_.write("app/src/a.c",
                   "#include \"base.h\"\nunsigned digit_sum(unsigned x) {\n  unsigned sum = 0;\n"
                   "  for (; x; x /= BASE) sum += x % BASE;\n  return sum;\n}\n");
    project_.write("app/src/b.c", digitSumByRecursion("cross_sum"));
    project_.write("app/src/c.c", bitCount("bits"));
    project_.write("app/src/d.c",
                   "unsigned digit_sum(unsigned);\nunsigned root(unsigned x) {\n"
                   "  while (x > 15) x = digit_sum(x);\n  return x;\n}\n");
    project_.write("app/Makefile",
                   "lib.a: src/a.o src/b.o src/c.o src/d.o\n\tar rc $@ $^\nsrc/a.o: src/base.h\n");
  }

  host::Finished run(const std::string& script) const {
    return project_.shell("cd " + folder_ + " && " + script);
  }

  // Gives what it printed on stdout.
  std::string mustRun(const std::string& script) const {
    const host::Finished finished = run(script);
    EXPECT_EQ(finished.status, 0) << script << '\n' << finished.errors;
    return finished.output;
  }

  Findings findings(const std::string& command) const {
    return Findings(nlohmann::json::parse(mustRun("saber " + command + " --format json")));
  }

  // "file:name" for each function.
  Words listed(const std::string& command = "list --no-run") const {
    Words names;
    const Findings found = findings(command);
    for (const nlohmann::json& function : found.json().at("functions"))
      names.push_back(function.at("file").get<std::string>() + ":" + function.at("name").get<std::string>());
    return names;
  }

  std::string verdict() const {
    return nlohmann::json::parse(mustRun("saber compare digit_sum cross_sum --format json")).at("verdict");
  }

  void writeCompileDatabase() const {
    auto entries = nlohmann::json::array();
    const std::string folder = project_.path() / folder_;
    for (const char* name : {"/src/a.c", "/src/b.c", "/src/c.c", "/src/d.c"}) {
      entries.push_back(
          {{"directory", folder},
           {"file", folder + name},
           {"arguments", {"cc", "-I" + folder + "/first", "-I" + folder + "/second", "-c", folder + name}}});
    }
    project_.write(folder_ + "/build/compile_commands.json", entries.dump());
  }

  Project project_;
  std::string folder_ = "app";  // where commands run
};

}  // namespace saber::testing
