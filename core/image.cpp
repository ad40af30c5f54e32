#include "core/image.h"

#include <algorithm>
#include <cstring>

namespace saber {
namespace {

bool fits(std::uint64_t offset, std::uint64_t size, const ImageBlock& block) {
  return offset + size <= block.size;
}

bool pointsInto(const Image& image, std::uint32_t block, std::uint32_t offset) {
  return block < image.blocks.size() && fits(offset, 0, image.blocks[block]);
}

bool isSound(const Image& image, const ImageLink& link) {
  switch (link.aim) {
    case Aim::Block:
      return pointsInto(image, link.target, link.addend);
    case Aim::Symbol:
      return link.target < image.symbols.size();
    case Aim::Unknown:
    case Aim::Argument:
      return true;
  }
  return false;
}

}  // namespace

const ImageRoot* Image::root(std::uint32_t position) const {
  for (const ImageRoot& each : roots) {
    if (each.position == position) return &each;
  }
  return nullptr;
}

bool isSound(const Image& image) {
  for (const ImageBlock& block : image.blocks) {
    for (const ByteRun& run : block.runs) {
      if (!fits(run.offset, run.size, block) || run.bytes.size() > run.size) return false;
    }
    for (const ImageLink& link : block.links) {
      if (!fits(link.offset, sizeof(void*), block) || !isSound(image, link)) return false;
    }
  }
  return std::all_of(image.roots.begin(), image.roots.end(),
                     [&](const ImageRoot& root) { return pointsInto(image, root.block, root.offset); });
}

std::vector<std::uint32_t> reachableBlocks(const Image& image, std::span<const std::uint32_t> from) {
  std::vector<std::uint32_t> found;
  std::vector<bool> seen(image.blocks.size());
  const auto add = [&](std::uint32_t block) {
    if (!seen[block]) found.push_back(block);
    seen[block] = true;
  };
  for (const std::uint32_t block : from) add(block);
  for (std::size_t next = 0; next < found.size(); ++next) {
    for (const ImageLink& link : image.blocks[found[next]].links) {
      if (link.aim == Aim::Block) add(link.target);
    }
  }
  return found;
}

Hash hashReachable(const Image& image, std::span<const ImageRoot> roots) {
  std::vector<std::uint32_t> found;
  std::vector<std::size_t> numbers(image.blocks.size());
  const auto number = [&](std::uint32_t block) {
    if (numbers[block] == 0) {
      found.push_back(block);
      numbers[block] = found.size();
    }
    return numbers[block];
  };

  Hash hash = 0;
  for (const ImageRoot& root : roots) hash = mix(mix(hash, number(root.block)), root.offset);
  for (std::size_t next = 0; next < found.size(); ++next) {
    const ImageBlock& block = image.blocks[found[next]];
    hash = hashText(block.global.name, mix(hash, block.size));
    if (block.isGlobal()) continue;
    for (const ByteRun& run : block.runs) hash = hashText(run.bytes, mix(hash, run.offset));
    for (const ImageLink& link : block.links) {
      hash = mix(mix(hash, link.offset), link.addend);
      if (link.aim == Aim::Block) hash = mix(hash, number(link.target));
      if (link.aim == Aim::Symbol) hash = hashText(image.symbols[link.target].name, hash);
    }
  }
  return hash;
}

void writeBlock(const ImageBlock& block, std::byte* at, FunctionRef<void*(const ImageLink&)> pointerFor) {
  for (const ByteRun& run : block.runs) {
    std::memcpy(at + run.offset, run.bytes.data(), run.bytes.size());
    std::memset(at + run.offset + run.bytes.size(), 0, run.size - run.bytes.size());
  }
  for (const ImageLink& link : block.links) {
    const void* pointer = pointerFor(link);
    std::memcpy(at + link.offset, &pointer, sizeof pointer);
  }
}

}  // namespace saber
