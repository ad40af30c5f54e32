// Takes the paths of the checkout out of a module, so that the same code gives the same bitcode in any
// folder.
#pragma once

#include <span>
#include <vector>

namespace llvm {
class DIFile;
class Module;
}  // namespace llvm

namespace saber::ir {

class PathRemover {
public:
  // Removes the folders from names such as "(lambda at /src/a.cpp:3:5)".
  explicit PathRemover(llvm::Module& module);

  std::span<llvm::DIFile* const> files() const { return files_; }

  // Leaves each file only its name, in a folder that says whether it is the project's, the system's or a
  // dependency's. Call it after the module has been described.
  void removeFoldersOfFiles();

private:
  llvm::Module& module_;
  std::vector<llvm::DIFile*> files_;
};

}  // namespace saber::ir
