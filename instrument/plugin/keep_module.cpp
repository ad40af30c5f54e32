#include "instrument/plugin/keep_module.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Bitcode/BitcodeWriter.h>
#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/IR/Module.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/MemoryBuffer.h>
#include <llvm/Support/xxhash.h>
#include <unistd.h>

#include <cstdlib>
#include <set>

#include "instrument/ir/source/inventory.h"
#include "instrument/ir/source/names.h"
#include "instrument/plugin/kept_module.h"

namespace saber::instrument {
namespace {

std::string sourceOf(const llvm::Module& module) {
  llvm::SmallString<256> path(module.getSourceFileName());
  std::ignore = llvm::sys::fs::make_absolute(path);
  return std::string(path);
}

// The source and its headers, without the system's. Clang does not list those of a precompiled header, so the
// files that define functions are added.
std::set<std::string> filesCompiled(llvm::Module& module) {
  std::set<std::string> files{sourceOf(module)};
  for (const llvm::Function* function : ir::Inventory(module).functions)
    files.insert(ir::pathOf(function->getSubprogram()->getFile()));
  const char* list = std::getenv(kHeaderListVariable);
  const auto text = llvm::MemoryBuffer::getFileAsStream(list ? list : "");
  if (!text) return files;
  for (const llvm::StringRef line : llvm::split((*text)->getBuffer(), '\n')) {
    llvm::SmallString<256> path;
    for (std::size_t at = 0; at < line.size(); ++at) {
      if (line[at] == '\\' && at + 1 < line.size()) ++at;
      path += line[at];
    }
    if (!path.empty() && !llvm::sys::fs::make_absolute(path) && !isSystemPath(path.str()))
      files.emplace(path);
  }
  // One run of the compiler may have several sources.
  std::ignore = ::truncate(list, 0);
  return files;
}

// The fields that KeptModuleHeader::sourceSize counts.
std::string originOf(llvm::Module& module) {
  const char* flags = std::getenv(kFlagsVariable);
  std::string origin = sourceOf(module) + '\0' + (flags ? flags : "");
  for (const std::string& file : filesCompiled(module)) {
    if (!llvm::sys::fs::is_regular_file(file)) continue;
    if (const auto text = llvm::MemoryBuffer::getFile(file))
      origin += '\0' + file + '\0' + std::to_string(llvm::xxh3_64bits((*text)->getBuffer()));
  }
  return origin;
}

bool describesTypes(const llvm::Module& module) {
  return llvm::any_of(module.debug_compile_units(), [](const llvm::DICompileUnit* unit) {
    return unit->getEmissionKind() == llvm::DICompileUnit::FullDebug;
  });
}

// Escapes as little as it can, since the assembler's time grows with the text.
void appendBytes(std::string& assembly, llvm::StringRef bytes) {
  assembly += ".ascii \"";
  for (const char byte : bytes) {
    switch (byte) {
      case '\0':
        assembly += "\\000";
        break;
      case '\n':
        assembly += "\\n";
        break;
      case '\r':
        assembly += "\\r";
        break;
      case '"':
        assembly += "\\\"";
        break;
      case '\\':
        assembly += "\\\\";
        break;
      default:
        assembly += byte;
    }
  }
  assembly += "\"\n";
}

// The section is written in assembly, because one that holds a global would be loaded at run time, and
// dropped by --gc-sections.
std::string sectionStart() {
  return ".pushsection " + std::string(kModuleSection) + ",\"\",@progbits\n";
}

}  // namespace

Hash keepModule(llvm::Module& module) {
  ir::markSystemFolders(module);
  llvm::SmallString<0> bitcode;
  llvm::raw_svector_ostream stream(bitcode);
  llvm::WriteBitcodeToFile(module, stream);

  const std::string source = originOf(module);
  const KeptModuleHeader header{.hasDebugInfo = describesTypes(module),
                                .digest = llvm::xxh3_64bits(bitcode.str()),
                                .sourceSize = static_cast<std::uint32_t>(source.size()),
                                .bitcodeSize = static_cast<std::uint32_t>(bitcode.size())};
  std::string assembly = sectionStart();
  appendBytes(assembly, {reinterpret_cast<const char*>(&header), sizeof header});
  appendBytes(assembly, source);
  appendBytes(assembly, bitcode);
  assembly += ".popsection\n";
  module.appendModuleInlineAsm(assembly);
  return header.digest;
}

bool isKept(const llvm::Module& module) {
  return module.getModuleInlineAsm().find(sectionStart()) != std::string::npos;
}

}  // namespace saber::instrument
