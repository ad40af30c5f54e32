// Finds the modules that the plugin kept in an object, archive, library or executable.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "instrument/plugin/kept_module.h"

namespace saber::instrument {

struct KeptModule {
  KeptModuleHeader header;
  std::string source;
  std::filesystem::path file;  // that holds the bitcode
  std::uint64_t offset = 0;
  std::string flags;  // as in a response file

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
std::optional<Binary> readBinary(const std::filesystem::path& file);

}  // namespace saber::instrument
