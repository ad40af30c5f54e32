// Makes static functions callable from a test, by renaming their symbols in the objects that saber compiled.
#pragma once

#include <filesystem>
#include <string>

#include "core/program.h"

namespace saber::reuse {

// Static functions of several files may have one name, so this is unique to the function's unit.
std::string exposedSymbolOf(const Program& program, FunctionId id);

// `object` is that of the function's unit. It is no error if the symbol has been renamed before.
void exposeSymbol(const Program& program, FunctionId id, const std::filesystem::path& object);

}  // namespace saber::reuse
