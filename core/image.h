// A snapshot of part of a program's memory, such as the arguments of a recorded call. It consists of blocks
// of bytes, with links between blocks in place of pointers. It contains no addresses, so the same data give
// the same image wherever they were allocated.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "core/function_ref.h"
#include "core/hash.h"
#include "core/serialize.h"

namespace saber {

// A function, vtable or variable of the program.
struct Symbol {
  std::string name;
  std::string file;  // for a static symbol, the name of its source file without folders; otherwise empty

  bool operator==(const Symbol&) const = default;
  SABER_SERIALIZE(name, file)
};

// Consecutive bytes of data in a block. Bytes outside all runs are padding or unused capacity.
struct ByteRun {
  std::uint32_t offset = 0;
  std::uint32_t size = 0;
  std::string bytes;         // without the zeros at the end
  std::uint8_t mask = 0xff;  // the bits of each byte that hold data; fewer than all for bit fields

  bool operator==(const ByteRun&) const = default;
  SABER_SERIALIZE(offset, size, bytes, mask)
};

// What a pointer points to. Workspaces store these numbers, so add new ones only at the end.
enum class LinkKind : std::uint8_t {
  Block,
  Symbol,
  Unknown,   // freed memory, a mapped file, a stream
  Argument,  // the target of a pointer argument; used only in outputs that replace a call's own
};

// A pointer that is stored at `offset` in its block, and points `addend` bytes into the block or symbol
// numbered `target`.
struct ImageLink {
  std::uint32_t offset = 0;
  LinkKind aim = LinkKind::Unknown;
  std::uint32_t target = 0;
  std::uint32_t addend = 0;

  bool operator==(const ImageLink&) const = default;
  SABER_SERIALIZE(offset, aim, target, addend)
};

struct ImageBlock {
  std::uint32_t size = 0;
  Symbol global;  // set if the block is a global variable
  std::vector<ByteRun> runs;
  std::vector<ImageLink> links;

  bool isGlobal() const { return !global.name.empty(); }

  bool operator==(const ImageBlock&) const = default;
  SABER_SERIALIZE(size, global, runs, links)
};

// The location of an argument or of the result. `position` counts the arguments from 0, with `this` first.
// The result comes after the last argument.
struct ImageRoot {
  std::uint32_t position = 0;
  std::uint32_t block = 0;
  std::uint32_t offset = 0;

  bool operator==(const ImageRoot&) const = default;
  SABER_SERIALIZE(position, block, offset)
};

struct Image {
  std::vector<ImageRoot> roots;
  std::vector<ImageBlock> blocks;
  std::vector<Symbol> symbols;

  const ImageRoot* root(std::uint32_t position) const;
  // The link stored at a root that is a pointer. Null unless it points into a block.
  const ImageLink* linkAt(const ImageRoot& root) const;

  bool operator==(const Image&) const = default;
  SABER_SERIALIZE(roots, blocks, symbols)
};

// Whether all offsets and indexes in the image are in range. The functions below require this.
bool isValid(const Image& image);

// Copies everything reachable from one location into a new image, whose only root is that location.
Image extractObject(const Image& image, std::uint32_t block, std::uint32_t offset);

// Writes a block's runs and links into its `size` bytes at `at`, and leaves the other bytes alone.
void writeBlock(const ImageBlock& block, std::byte* at, FunctionRef<void*(const ImageLink&)> pointerFor);

}  // namespace saber
