// Turns LLVM debug information and mangled symbols into text as the user would write it: file paths,
// qualified names and declarations. Also has simple queries on debug information, such as removing typedefs
// from a type.
#pragma once

#include <llvm/BinaryFormat/Dwarf.h>
#include <llvm/IR/DebugInfoMetadata.h>

#include <string>

namespace saber::ir {

// Returns the absolute path, with symbolic links resolved if the file still exists.
const std::string& pathOf(const llvm::DIFile* file);
bool isUsersFile(const llvm::DIFile* file);
void setFolder(llvm::DIFile& file, llvm::StringRef folder);

struct BareType {
  const llvm::DIType* type = nullptr;            // null for void
  const llvm::DIType* innermostAlias = nullptr;  // the last typedef on the way
  bool isConst = false;
  bool isWideCharacter = false;  // in C only a typedef says so
};
// Looks through typedefs and qualifiers.
BareType bare(const llvm::DIType* type);

const llvm::DICompositeType* classOf(const llvm::DISubprogram& function);
bool isClosure(const llvm::DIScope* scope);
bool isConstructor(const llvm::DISubprogram& function);
bool isPublic(llvm::DINode::DIFlags flags, const llvm::DICompositeType& owner);

// "ns::Class<int>::name", without anonymous namespaces.
std::string qualified(const llvm::DIScope* scope, llvm::StringRef name);
// "std::__cxx11::list<int>::iterator" becomes "std::list::iterator".
std::string withoutArguments(llvm::StringRef name);
// A declaration of `declarator` with this type, typedefs kept: "const char *name".
std::string declaration(const llvm::DIType* type, const std::string& declarator);

// The qualified name in a function's symbol, without template arguments or parameters.
std::string plainName(llvm::StringRef symbol);
bool isConstructorOrDestructor(llvm::StringRef symbol);

}  // namespace saber::ir
