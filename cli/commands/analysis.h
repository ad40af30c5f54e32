// Helpers shared by the commands that analyse code or show results (`detect`, `compare`, `list`, `report` and
// others): loading the indexed program, applying the user's exclusions, and writing a result in the chosen
// format.
#pragma once

#include "analysis/scope/scope.h"
#include "cli/command.h"
#include "driver/job_runner.h"
#include "instrument/refresh/refresh.h"
#include "report/text.h"
#include "store/workspace.h"

namespace saber::cli {

// The workspace's code as it is now. Files that have changed are indexed again first. Throws InputError if
// the workspace holds no code.
instrument::CurrentProgram currentProgram(store::Workspace& workspace, const Arguments& arguments,
                                          std::vector<instrument::Indexed> justIndexed = {});

// Gives the files as they were indexed, so that their lines match those of their functions.
similarity::TextOf keptTexts(const store::Workspace& workspace);

// Decides which functions the user's rules and the defaults keep out of the results.
scope::Scope scopeOf(const instrument::CurrentProgram& current, const store::Workspace& workspace,
                     const Arguments& arguments);

// How to run the program's functions. Throws InputError for a factory or a sample that cannot be found.
driver::Options driverOptions(const Program& program, const Arguments& arguments);
// The same, for a program that holds an old and a new revision.
driver::Options optionsForRevisions(const Program& program, const Arguments& arguments);

report::TextStyle textStyle(const Arguments& arguments);

// Throws InputError for an option that the chosen format would ignore.
void checkFormatOptions(const Arguments& arguments);

// A result of `detect` in the format that was asked for.
std::string rendered(const report::Document& result, const Arguments& arguments);

// Writes `text`, the rendered result of `detect`, and returns the exit status.
ExitStatus present(const report::Document& result, const std::string& text, const Arguments& arguments);

}  // namespace saber::cli
