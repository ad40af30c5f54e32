// Restores memory that was recorded while the user's tests ran. An Image is a recorded set of memory blocks
// and of the pointers between them. It refers to functions, vtables and globals by symbol name. LinkedImage
// resolves those names in the code loaded in this process, and can then rebuild the blocks with valid
// pointers.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "core/image.h"
#include "core/program.h"
#include "profiler/jit/loader.h"

namespace saber::profiler::replay {

enum class Globals : std::uint8_t {
  Restored,
  AsTheyAre,  // pointers to globals are restored, but the globals keep their current contents
};

// Resolves symbols as one particular function sees them, and caches the results. A lookup may load code,
// which ends the call in progress.
class SymbolFinder {
public:
  SymbolFinder(const Program& program, jit::Loader& loader, FunctionId function)
      : program_(program), loader_(loader), function_(function) {}

  // Both return null if the program has no such symbol.
  std::byte* code(const Symbol& symbol);
  std::byte* global(const ImageBlock& block);

private:
  struct Known {
    std::byte* address = nullptr;
    std::vector<UnitId> units;  // that were loaded for it
  };

  std::byte* remembered(const Symbol& symbol, FunctionRef<void*(UnitId)> find);

  const Program& program_;
  jit::Loader& loader_;
  FunctionId function_;
  std::map<std::pair<std::string, std::string>, Known> known_;
};

class LinkedImage {
public:
  // The image must outlive this object.
  LinkedImage(const Image& image, SymbolFinder& finder);

  const Image& image() const { return *image_; }
  // Returns the block's address if it is a global of the program, and null otherwise.
  std::byte* global(std::uint32_t block) const { return globals_[block]; }

  // Rebuilds the blocks in the arena, and stores their addresses in `blocks`. Returns false if the arena is
  // full.
  bool restore(Globals globals, std::vector<std::byte*>& blocks) const;

private:
  const Image* image_;
  std::vector<std::byte*> symbols_;
  std::vector<std::byte*> globals_;
};

}  // namespace saber::profiler::replay
