#include "instrument/ir/describe/line_files.h"

#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/IR/Module.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Path.h>

#include "instrument/ir/source/names.h"

namespace saber::ir {

void locateLineFiles(llvm::Module& module, std::span<llvm::DIFile* const> files) {
  namespace path = llvm::sys::path;
  if (module.debug_compile_units().empty()) return;
  const llvm::StringRef folder = path::parent_path(pathOf((*module.debug_compile_units_begin())->getFile()));
  for (llvm::DIFile* file : files) {
    const llvm::StringRef name = file->getFilename();
    if (path::is_absolute(name) || llvm::sys::fs::exists(pathOf(file))) continue;
    if (!path::has_parent_path(name) || llvm::sys::fs::exists(folder + "/" + name)) setFolder(*file, folder);
  }
}

}  // namespace saber::ir
