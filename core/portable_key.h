// Identifies a function or a file in cache keys and in cached answers.
#pragma once

#include "core/program.h"

namespace saber {

// The path from the root of the code base, or only the name of a file that lies outside.
std::string_view portablePath(const CodeBase& codeBase, std::string_view file);

// Unlike Program::key, it does not depend on the name of the code base, which is often that of the checkout's
// folder. So exact copies in two code bases have the same one.
Hash portableKey(const Program& program, FunctionId id);

}  // namespace saber
