// A piece of a program's memory with no address in it: blocks of bytes, and links where the pointers were.
// The same data give the same image wherever they lay.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "core/function_ref.h"
#include "core/hash.h"

namespace saber {

// A function, vtable or variable of the program.
struct Symbol {
  std::string name;
  std::string file;  // the name, without folders, of the source file that it is private to; or empty

  bool operator==(const Symbol&) const = default;
  template <class Archive>
  void serialize(Archive& archive, unsigned /*version*/) {
    archive & name & file;
  }
};

// Bytes that mean something. What no run covers is padding or unused capacity.
struct ByteRun {
  std::uint32_t offset = 0;
  std::uint32_t size = 0;
  std::string bytes;         // without the zeros at the end
  std::uint8_t mask = 0xff;  // the bits of each byte that count: fewer among bit fields

  bool operator==(const ByteRun&) const = default;
  template <class Archive>
  void serialize(Archive& archive, unsigned /*version*/) {
    archive & offset & size & bytes & mask;
  }
};

// The numbers are stored: add at the end.
enum class Aim : std::uint8_t {
  Block,
  Symbol,
  Unknown,   // freed memory, a mapped file, a stream
  Argument,  // what a pointer argument points to; only in an image of outputs to substitute
};

// A pointer that lies at `offset`, and points `addend` bytes into the block or symbol numbered `target`.
struct ImageLink {
  std::uint32_t offset = 0;
  Aim aim = Aim::Unknown;
  std::uint32_t target = 0;
  std::uint32_t addend = 0;

  bool operator==(const ImageLink&) const = default;
  template <class Archive>
  void serialize(Archive& archive, unsigned /*version*/) {
    archive & offset & aim & target & addend;
  }
};

struct ImageBlock {
  std::uint32_t size = 0;
  Symbol global;  // the variable that it is, if it has a name
  std::vector<ByteRun> runs;
  std::vector<ImageLink> links;

  bool isGlobal() const { return !global.name.empty(); }

  bool operator==(const ImageBlock&) const = default;
  template <class Archive>
  void serialize(Archive& archive, unsigned /*version*/) {
    archive & size & global & runs & links;
  }
};

// Where an argument or the result lies. Arguments are numbered from 0 with `this` first; the result is next.
struct ImageRoot {
  std::uint32_t position = 0;
  std::uint32_t block = 0;
  std::uint32_t offset = 0;

  bool operator==(const ImageRoot&) const = default;
  template <class Archive>
  void serialize(Archive& archive, unsigned /*version*/) {
    archive & position & block & offset;
  }
};

struct Image {
  std::vector<ImageRoot> roots;
  std::vector<ImageBlock> blocks;
  std::vector<Symbol> symbols;

  const ImageRoot* root(std::uint32_t position) const;
  // Of a root that is a pointer. Null unless it points into a block.
  const ImageLink* linkAt(const ImageRoot& root) const;

  bool operator==(const Image&) const = default;
  template <class Archive>
  void serialize(Archive& archive, unsigned /*version*/) {
    archive & roots & blocks & symbols;
  }
};

// Whether all of an image's offsets and numbers are in range. The functions below rely on it.
bool isSound(const Image& image);

// An image of all that can be reached from one place, which is its only root.
Image extractObject(const Image& image, std::uint32_t block, std::uint32_t offset);

// Writes a block's runs and links into its `size` bytes at `at`, and leaves the other bytes alone.
void writeBlock(const ImageBlock& block, std::byte* at, FunctionRef<void*(const ImageLink&)> pointerFor);

}  // namespace saber
