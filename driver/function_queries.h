// Asks saber-ir about the code of one function.
#pragma once

#include <string>

#include "core/program.h"
#include "instrument/ir/line_table.h"
#include "store/workspace.h"

namespace saber::driver {

// Runs a command that takes a module, a symbol and an output file, and returns what it writes. Throws if it
// fails.
std::string askAbout(const std::string& command, const Program& program, const store::Workspace& workspace,
                     FunctionId id);

// Empty if saber-ir fails. The answer is cached.
ir::LineTable lineTableOf(const Program& program, store::Workspace& workspace, FunctionId id);

}  // namespace saber::driver
