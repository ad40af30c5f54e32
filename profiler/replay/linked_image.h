// An image whose symbols have been found among the loaded code, so that it can be put into the arena.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "core/image.h"
#include "core/program.h"
#include "profiler/jit/loader.h"

namespace saber::profiler {

enum class Globals : std::uint8_t {
  Restored,
  AsTheyAre,  // pointers lead to them, but their recorded contents are not used
};

// Finds what symbols mean to one function, once each. That may load code, and so ends the call in progress.
class SymbolFinder {
public:
  SymbolFinder(const Program& program, Loader& loader, FunctionId function)
      : program_(program), loader_(loader), function_(function) {}

  // Both give null if the program has no such thing.
  std::byte* code(const Symbol& symbol);
  std::byte* global(const ImageBlock& block);

private:
  std::byte* remembered(const Symbol& symbol, FunctionRef<void*(UnitId)> find);

  const Program& program_;
  Loader& loader_;
  FunctionId function_;
  std::map<std::pair<std::string, std::string>, std::byte*> known_;
};

class LinkedImage {
public:
  // The image must outlive this object.
  LinkedImage(const Image& image, SymbolFinder& finder);

  const Image& image() const { return *image_; }
  // Null unless the block is a global that the program has.
  std::byte* global(std::uint32_t block) const { return globals_[block]; }

  // Sets the address of each block. False if the arena is full.
  bool restore(Globals globals, std::vector<std::byte*>& blocks) const;

private:
  const Image* image_;
  std::vector<std::byte*> symbols_;
  std::vector<std::byte*> globals_;
};

}  // namespace saber::profiler
