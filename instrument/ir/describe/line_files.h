// Finds the files that `#line` directives name.
#pragma once

#include <span>

namespace llvm {
class DIFile;
class Module;
}  // namespace llvm

namespace saber::ir {

// The compiler takes a relative name to start from the folder that it ran in, but a generator such as bison
// often ran in the folder of its output. So a file that is not there is moved to the folder of the module's
// source, if it is found there or its name has no folder.
void locateLineFiles(llvm::Module& module, std::span<llvm::DIFile* const> files);

}  // namespace saber::ir
