#include "instrument/ir/service.h"

#include <gtest/gtest.h>

#include "core/wire.h"
#include "host/helper_process.h"
#include "host/installation.h"
#include "tests/ir/snippet.h"

namespace saber::testing {
namespace {

std::string compiledBy(host::HelperProcess& server, const Snippet& snippet) {
  server.start();
  EXPECT_TRUE(server.send(wire::encode(ir::CompileRequest{ir::Tier::Quick, snippet.bitcode(), {}})));
  return server.receive().value();
}

// Many files, so that some of one module's lie where the last one's did.
Snippet withHeadersIn(const std::string& folder) {
  std::string headers;
  std::string functions = "#line 1 \"/src/a.c\"\n";
  for (int i = 0; i < 200; ++i) {
    const std::string name = "s" + std::to_string(i);
    headers += "#line 1 \"" + folder + name + ".h\"\nstruct " + name + " { int x[2]; };\n";
    functions += "int " + name + "(int (*use)(void*)) { struct " + name + " local; return use(&local); }\n";
  }
  return {"a.c", headers + functions};
}

TEST(Service, KeepsNothingFromOneModuleForTheNext) {
  // Only arrays in the user's own types move to the checked stack.
  const Snippet own = withHeadersIn("/src/include/");
  const Snippet library = withHeadersIn("/usr/include/");
  const std::vector<std::string> command{host::installedPart("saber-ir"), "serve"};
  host::HelperProcess fresh(command);
  const std::string expected = compiledBy(fresh, library);
  ASSERT_EQ(static_cast<ir::Compiled>(expected.front()), ir::Compiled::Object);

  host::HelperProcess used(command);
  for (int round = 0; round < 4; ++round) {
    ASSERT_TRUE(compiledBy(used, own) != expected) << round;
    ASSERT_TRUE(compiledBy(used, library) == expected) << round;
  }
}

}  // namespace
}  // namespace saber::testing
