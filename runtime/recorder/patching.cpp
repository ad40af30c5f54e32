#include "runtime/recorder/patching.h"

#include <cstdlib>
#include <vector>

#include "runtime/recorder/region.h"

namespace saber::recorder {

const Patch* findPatch(std::span<const Patch> patches, Hash test, std::uint64_t ordinal,
                       const Image& before) {
  if (patches.empty()) return nullptr;
  // Match by inputs and not by ordinal alone: once one output has changed, later calls may get other inputs.
  const Hash inputs = hashOfInputs(before);
  const Patch* found = nullptr;
  for (const Patch& patch : patches) {
    if (patch.test != test || patch.inputs != inputs) continue;
    if (found == nullptr || patch.ordinal == ordinal) found = &patch;
  }
  return found;
}

void applyPatch(const Patch& patch, std::span<void* const> arguments, void* result,
                FunctionRef<void*(const Symbol&)> findGlobal) {
  const Image& image = patch.outputs;
  const auto pointee = [&](std::uint32_t position) {
    return bytesAt(wordAt(addressOf(arguments[position])));
  };

  std::vector<void*> places(image.blocks.size());
  for (const ImageRoot& root : image.roots) {
    places[root.block] = root.position == arguments.size() ? result : pointee(root.position);
  }
  for (std::size_t i = 0; i < places.size(); ++i) {
    if (image.blocks[i].isGlobal()) places[i] = findGlobal(image.blocks[i].global);
    if (places[i] == nullptr) places[i] = std::calloc(1, image.blocks[i].size);
  }
  for (std::size_t i = 0; i < places.size(); ++i) {
    writeBlock(image.blocks[i], static_cast<std::byte*>(places[i]), [&](const ImageLink& link) -> void* {
      return (link.aim == LinkKind::Argument ? pointee(link.target)
                                             : static_cast<char*>(places[link.target])) +
             link.addend;
    });
  }
}

}  // namespace saber::recorder
