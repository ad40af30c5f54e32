// A folder of files that a test indexes or builds, with a workspace beside it.
#pragma once

#include <gmock/gmock.h>

#include <map>

#include "host/files.h"
#include "host/installation.h"
#include "host/process.h"
#include "store/workspace.h"

namespace saber::testing {

class Project : public ::testing::Test {
protected:
  Project() { std::filesystem::create_directory(root_); }

  void write(const std::map<std::string, std::string>& files) const {
    for (const auto& [name, text] : files) host::writeFile(root_ / name, text);
  }

  // In the project's folder, with saber's programs on PATH and the plugin's path in $PLUGIN.
  host::Finished shell(const std::string& script) const {
    return host::run({.arguments = {"sh", "-ec", "PATH=$SABER_BIN:$PATH; " + script},
                      .directory = root_,
                      .environment = {{"SABER_BIN", host::installedProgram("saber").parent_path()},
                                      {"PLUGIN", host::installedPart("saber-plugin.so")},
                                      {"CCACHE_DIR", scratch_ / "ccache"}}});
  }

  void mustRun(const std::string& script) const {
    const host::Finished finished = shell(script);
    ASSERT_EQ(finished.status, 0) << script << '\n' << finished.output << finished.errors;
  }

  // "file:function" for each definition, in order of unit.
  std::vector<std::string> functionsOf(const CodeBase& codeBase) const {
    std::vector<std::string> names;
    for (const Unit& unit : codeBase.units) {
      for (const Function& function : unit.functions) {
        names.push_back(std::filesystem::relative(function.file, root_).string() + ":" + function.name);
      }
    }
    return names;
  }

  // The only one in the project's own workspace.
  CodeBase stored() const {
    const auto all = store::Workspace(root_ / ".saber", store::Opening::MustExist).codeBases();
    EXPECT_EQ(all.size(), 1U);
    return all.at(0);
  }

  host::ScratchFolder scratch_;
  std::filesystem::path root_ = std::filesystem::canonical(scratch_.path()) / "project";
};

}  // namespace saber::testing
