#pragma once

#include <memory>
#include <string>
#include <vector>

#include "core/program.h"
#include "host/files.h"
#include "host/process.h"
#include "store/recordings.h"

namespace saber::testing {

// A copy of tests/recording/programs, built under `saber build` as the code base "app".
class Project {
public:
  explicit Project(const std::string& buildScript);

  static std::string saberPath();
  host::Finished run(std::vector<std::string> command) const;
  host::Finished saber(std::vector<std::string> arguments) const;
  // Throws unless `saber record` succeeds. Returns what is then stored for that command.
  Recording record(std::vector<std::string> command, std::vector<std::string> options = {});

  void forgetRecordings();

  const Program& program() const { return *program_; }
  store::Workspace& workspace() { return *workspace_; }
  store::Recordings recordings() const { return store::Recordings(*workspace_); }
  const host::ScratchFolder& folder() const { return folder_; }
  FunctionId function(const std::string& name) const;

  // Each as "inputs -> outputs". With no test's name, those of all.
  std::vector<std::string> calls(const Recording& recording, const std::string& function,
                                 const std::string& test = "") const;

private:
  host::ScratchFolder folder_;
  std::unique_ptr<store::Workspace> workspace_;
  std::unique_ptr<Program> program_;
};

const RecordedTest& testNamed(const Recording& recording, const std::string& name);

// Built once each.
Project& kinds();
Project& shop();

}  // namespace saber::testing
