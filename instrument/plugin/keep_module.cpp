#include "instrument/plugin/keep_module.h"

#include <llvm/Bitcode/BitcodeWriter.h>
#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/IR/Module.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/xxhash.h>

#include <cstdlib>

#include "instrument/plugin/kept_module.h"

namespace saber::instrument {
namespace {

std::string sourceOf(const llvm::Module& module) {
  llvm::SmallString<256> path(module.getSourceFileName());
  std::ignore = llvm::sys::fs::make_absolute(path);
  return std::string(path);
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

// Assembly, because every section that holds a global is loaded, and is collected by --gc-sections.
std::string sectionStart() {
  return ".pushsection " + std::string(kModuleSection) + ",\"\",@progbits\n";
}

}  // namespace

Hash keepModule(llvm::Module& module) {
  llvm::SmallString<0> bitcode;
  llvm::raw_svector_ostream stream(bitcode);
  llvm::WriteBitcodeToFile(module, stream);

  std::string source = sourceOf(module);
  if (const char* flags = std::getenv(kFlagsVariable)) source.append(1, '\0').append(flags);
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
