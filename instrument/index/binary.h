// Finds the modules that the plugin kept in an object, archive, library or executable.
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
  std::filesystem::path file;  // that holds the bitcode
  std::uint64_t offset = 0;
  Words flags;                      // the portable ones
  std::vector<FileRead> filesRead;  // none if an older plugin kept the module

  // Throws InputError if it is damaged.
  std::string readBitcode() const;
};

enum class BinaryKind : std::uint8_t { Object, Archive, Linked };

struct Binary {
  std::filesystem::path file;
  BinaryKind kind = BinaryKind::Object;
  std::vector<KeptModule> modules;
  std::string sharedName;                   // by which programs ask for it
  std::vector<std::string> needed;          // shared libraries
  bool awaitsLinkTimeOptimisation = false;  // it holds objects that are not machine code yet
};

// Nothing if the file is of another kind. Throws InputError if it is damaged or of a newer format.
// `moves` are applied to the paths that its modules were compiled with.
std::optional<Binary> readBinary(const std::filesystem::path& file, std::span<const store::Move> moves = {});

}  // namespace saber::instrument
