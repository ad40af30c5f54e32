// What the commands that run functions, or show what running them found, have in common.
#pragma once

#include "cli/command.h"
#include "instrument/refresh/refresh.h"
#include "report/text.h"
#include "similarity/scope/scope.h"
#include "store/workspace.h"

namespace saber::cli {

// The workspace's code as it is now: what has changed is indexed again first. Throws InputError if there is
// none.
instrument::CurrentProgram currentProgram(store::Workspace& workspace, const Arguments& arguments,
                                          std::vector<instrument::Indexed> justIndexed = {});

// What the user's rules and the defaults keep out of the results.
scope::Scope scopeOf(const instrument::CurrentProgram& current, const store::Workspace& workspace,
                     const Arguments& arguments);

report::TextStyle textStyle(const Arguments& arguments);

// Throws InputError for an option that the chosen format would ignore.
void checkFormatOptions(const Arguments& arguments);

// A result of `detect` in the format that was asked for.
std::string rendered(const similarity::Result& result, const Arguments& arguments);

// Writes a result of `detect`, and gives the status that goes with it.
ExitStatus present(const similarity::Result& result, const std::string& text, const Arguments& arguments);

}  // namespace saber::cli
