#include "core/image.h"

#include <algorithm>
#include <cstring>

namespace saber {
namespace {

// Assigns consecutive new indexes to old ones, in order of first use.
class Renumbering {
public:
  explicit Renumbering(std::size_t count) : numbers_(count) {}

  std::uint32_t of(std::uint32_t old) {
    if (numbers_[old] == 0) {
      order.push_back(old);
      numbers_[old] = order.size();
    }
    return numbers_[old] - 1;
  }

  std::vector<std::uint32_t> order;

private:
  std::vector<std::uint32_t> numbers_;
};

bool fits(std::uint64_t offset, std::uint64_t size, const ImageBlock& block) {
  return offset + size <= block.size;
}

bool pointsInto(const Image& image, std::uint32_t block, std::uint32_t offset) {
  return block < image.blocks.size() && fits(offset, 0, image.blocks[block]);
}

bool isValid(const Image& image, const ImageLink& link) {
  switch (link.aim) {
    case LinkKind::Block:
      return pointsInto(image, link.target, link.addend);
    case LinkKind::Symbol:
      return link.target < image.symbols.size();
    case LinkKind::Unknown:
    case LinkKind::Argument:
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

const ImageLink* Image::linkAt(const ImageRoot& root) const {
  for (const ImageLink& link : blocks[root.block].links) {
    if (link.offset == root.offset && link.aim == LinkKind::Block) return &link;
  }
  return nullptr;
}

bool isValid(const Image& image) {
  for (const ImageBlock& block : image.blocks) {
    for (const ByteRun& run : block.runs) {
      if (!fits(run.offset, run.size, block) || run.bytes.size() > run.size) return false;
    }
    for (const ImageLink& link : block.links) {
      if (!fits(link.offset, sizeof(void*), block) || !isValid(image, link)) return false;
    }
  }
  return std::all_of(image.roots.begin(), image.roots.end(),
                     [&](const ImageRoot& root) { return pointsInto(image, root.block, root.offset); });
}

Image extractObject(const Image& image, std::uint32_t block, std::uint32_t offset) {
  Image object{.roots = {{0, 0, offset}}};
  Renumbering blocks(image.blocks.size());
  Renumbering symbols(image.symbols.size());
  blocks.of(block);
  while (object.blocks.size() < blocks.order.size()) {
    for (ImageLink& link :
         object.blocks.emplace_back(image.blocks[blocks.order[object.blocks.size()]]).links) {
      if (link.aim == LinkKind::Block) link.target = blocks.of(link.target);
      if (link.aim == LinkKind::Symbol) link.target = symbols.of(link.target);
    }
  }
  for (const std::uint32_t symbol : symbols.order) object.symbols.push_back(image.symbols[symbol]);
  return object;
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
