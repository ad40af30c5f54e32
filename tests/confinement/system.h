// Lets a test run saber as on another system, or as another user.
#pragma once

#include <gmock/gmock.h>
#include <unistd.h>

#include <string>

#include "tests/end_to_end/harness.h"

namespace saber::testing {

class OnAnySystem : public ::testing::Test {
protected:
  // Needs status 0, and returns the output.
  std::string mustRun(const std::string& script) const {
    const host::Finished finished = project_.shell("set -e\n" + script);
    EXPECT_EQ(finished.status, 0) << script << '\n' << finished.output << finished.errors;
    return finished.output;
  }

  // The words to put before a command, to run it without one of the features of programs/without.c.
  std::string without(const std::string& feature) const {
    if (!std::filesystem::exists(project_.path() / "without")) {
      project_.copy("tests/confinement/programs/without.c");
      mustRun("clang-19 without.c -lseccomp -o without && rm without.c");
    }
    return "./without " + feature + ' ';
  }

  // The same, to run it as a user who is not root. That user gets the project, and a copy of saber in it,
  // since the build may be where only root can read it.
  std::string asOrdinaryUser() const {
    if (::geteuid() != 0) return "";
    mustRun(R"sh(prefix=$(dirname "$(command -v saber)")/..
                 mkdir -p installed/lib
                 cp -r "$prefix/bin" installed
                 cp -r "$prefix/lib/saber" installed/lib
                 chown -R 65534:65534 .)sh");
    return "setpriv --reuid 65534 --regid 65534 --clear-groups env HOME=/ "
           "PATH=$PWD/installed/bin:/usr/bin:/bin ";
  }

  bool hasNamespaces(const std::string& user = "") const {
    return project_.shell(user + "unshare --map-root-user --mount true").succeeded();
  }

  // The names, modes, times and contents of a folder and all that it holds.
  std::string stateOf(const std::string& folder) const {
    return mustRun("find " + folder + " -printf '%p %m %T@ %C@\\n' -type f -exec cksum {} ';'");
  }

  Project project_;
};

}  // namespace saber::testing
