// Reads the LLVM modules that saber's compiler plugin stored in an object file, archive, shared library or
// executable.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "instrument/index/describe.h"
#include "instrument/index/flags/words.h"
#include "instrument/plugin/kept_module.h"
#include "store/origin.h"

namespace saber::instrument {

struct KeptModule {
  KeptModuleHeader header;
  std::string source;
  std::filesystem::path file;       // the file that holds the bitcode
  std::uint64_t offset = 0;         // of the bitcode in that file
  Words flags;                      // without those that only one compiler understands
  std::vector<FileRead> filesRead;  // the source and its headers; empty if an older plugin stored the module

  // Throws InputError if the bitcode is damaged.
  std::string readBitcode() const;
};

enum class BinaryKind : std::uint8_t { Object, Archive, Linked };

struct Binary {
  std::filesystem::path file;
  BinaryKind kind = BinaryKind::Object;
  std::vector<KeptModule> modules;
  std::string sharedName;                   // the name under which programs load it (DT_SONAME)
  std::vector<std::string> needed;          // the shared libraries that it loads (DT_NEEDED)
  bool awaitsLinkTimeOptimisation = false;  // it holds objects that were built with -flto
};

// Returns nothing if the file is not a binary. Throws InputError if it is damaged or has a newer format.
// `moves` translate the paths in its modules, for a checkout that was moved after the build.
std::optional<Binary> readBinary(const std::filesystem::path& file, std::span<const store::Move> moves = {});

}  // namespace saber::instrument
