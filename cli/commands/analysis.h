// What the commands that run functions, or show what running them found, have in common.
#pragma once

#include "cli/command.h"
#include "core/program.h"
#include "report/text.h"
#include "store/workspace.h"

namespace saber::cli {

// Throws InputError if the workspace holds no code base.
Program programOf(const store::Workspace& workspace);

// For Settings: what the user's rules and the defaults keep out of the results.
std::vector<similarity::Exclusion> exclusionsOf(const Program& program, const store::Workspace& workspace,
                                                const Arguments& arguments);

report::TextStyle textStyle(const Arguments& arguments);

// Throws InputError for an option that the chosen format would ignore.
void checkFormatOptions(const Arguments& arguments);

// A result of `detect` in the format that was asked for.
std::string rendered(const similarity::Result& result, const Arguments& arguments);

void warnOfStaleFiles(const similarity::Result& result);

// Writes a result of `detect`, and gives the status that goes with it.
ExitStatus present(const similarity::Result& result, const std::string& text, const Arguments& arguments);

}  // namespace saber::cli
