#include "tests/recording/project.h"

#include <stdexcept>

#include "driver/recording/call_text.h"
#include "host/installation.h"
#include "store/database.h"
#include "tests/support/source_tree.h"

namespace saber::testing {
namespace {

void require(const host::Finished& finished) {
  if (!finished.succeeded()) throw std::runtime_error(finished.output + finished.errors);
}

}  // namespace

Project::Project(const std::string& buildScript) {
  for (const auto& file : std::filesystem::directory_iterator(sourceTree() / "tests/recording/programs")) {
    host::writeFile(folder_ / file.path().filename(), host::readFile(file.path()));
  }
  require(saber({"build", "--name", "app", "--", "sh", "-ec", buildScript}));
  workspace_ = std::make_unique<store::Workspace>(folder_ / ".saber", store::Opening::MustExist);
  program_ = std::make_unique<Program>(workspace_->codeBases());
}

std::string Project::saberPath() {
  return host::installedProgram("saber");
}

host::Finished Project::run(std::vector<std::string> command) const {
  return host::run({.arguments = std::move(command), .directory = folder_.path()});
}

host::Finished Project::saber(std::vector<std::string> arguments) const {
  arguments.insert(arguments.begin(), saberPath());
  return run(std::move(arguments));
}

Recording Project::record(std::vector<std::string> command, std::vector<std::string> options) {
  options.insert(options.begin(), "record");
  options.emplace_back("--");
  options.insert(options.end(), command.begin(), command.end());
  require(saber(options));
  for (Recording& recording : recordings().all()) {
    if (recording.command.arguments == command) return std::move(recording);
  }
  throw std::runtime_error("nothing was stored");
}

void Project::forgetRecordings() {
  if (!recordings().all().empty()) workspace_->database().run("DELETE FROM recordings");
}

FunctionId Project::function(const std::string& name) const {
  for (const FunctionId id : program_->functions()) {
    if (program_->function(id).name == name) return id;
  }
  throw std::runtime_error("no function " + name);
}

std::vector<std::string> Project::calls(const Recording& recording, const std::string& name,
                                        const std::string& test) const {
  const FunctionId id = function(name);
  layout::Layouts layouts(*program_);
  std::vector<std::string> lines;
  for (const RecordedCall& call : recording.calls) {
    if (call.function != program_->key(id) ||
        (!test.empty() && call.test != testNamed(recording, test).key()))
      continue;
    const recording::CallText text = recording::describe(*program_, layouts, id, call);
    lines.push_back(text.inputs + " -> " + text.outputs);
  }
  return lines;
}

const RecordedTest& testNamed(const Recording& recording, const std::string& name) {
  for (const RecordedTest& test : recording.tests) {
    if (test.name == name) return test;
  }
  throw std::runtime_error("no test " + name);
}

Project& kinds() {
  static Project project("$CC kinds.c -o kinds");
  return project;
}

Project& shop() {
  static Project project("$CXX -c shop.cpp; $CXX shop_gtest.cpp shop.o -lgtest_main -lgtest -o shop");
  return project;
}

}  // namespace saber::testing
