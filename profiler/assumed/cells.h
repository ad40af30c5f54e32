// The record of what one call has touched in assumed memory: its blocks, and the cells in them.
#pragma once

#include <string_view>

#include "core/trace_table.h"
#include "profiler/assumed/type_nodes.h"

namespace saber::profiler::assumed {

struct Block;

// How a block was first reached, from which a report names it: through a pointer in another block, or by
// name.
struct Source {
  const Block* holder = nullptr;
  std::int32_t offset = 0;
  std::string_view name;
};

struct Block {
  enum class Kind : std::uint8_t {
    Pointee,  // what an assumed pointer points to; it has no known end
    Global,
    Table,    // a global that has contents of its own, which are kept
    Static,   // a variable of a function, which is never assumed
    Copy,     // an item of a container or an argument by value, which is filled in at once
    Answers,  // the results of the calls of one outside function; it has no memory
  };

  Kind kind = Kind::Pointee;
  std::uint32_t id = 0;
  std::byte* origin = nullptr;
  // The offsets that can be accessed.
  std::int32_t begin = 0;
  std::int32_t end = 0;
  const TypeNode* type = nullptr;
  std::int32_t typeOffset = 0;  // where the first pointer to it pointed
  Source source;
  unsigned depth = 0;  // the number of pointers that lead to it
  bool isFreed = false;
  std::size_t newSize = 0;  // set by realloc

  std::int32_t startOffset = 0;     // of the address that was passed to free or realloc
  const std::byte* real = nullptr;  // while harvesting, the origin of the memory that it is a copy of
};

// The access for which a cell is filled in.
struct Access {
  std::int32_t begin = 0;
  std::int32_t end = 0;
  ValueUse use = ValueUse::Unknown;
  std::int32_t constant = 0;
  bool isWrite = false;
  bool isDirect = false;  // it is made by the function under test itself
  bool isByLibrary = false;

  std::size_t size() const { return end - begin; }
  bool wantsPointer() const { return use >= ValueUse::FollowedPointer; }
};

struct Cell {
  enum class Role : std::uint8_t {
    Input,  // its value is part of the call's input
    Kept,   // it holds what the program put there
    Padding,
  };

  const Block* block = nullptr;
  std::int32_t offset = 0;
  std::uint32_t size = 0;
  CellType type;
  const TypeNode* node = nullptr;  // null if the type is not known
  Role role = Role::Input;
  Access access;
  std::byte* at = nullptr;

  const Value* listed = nullptr;  // its value, if the input lists it
  Value made;                     // its value otherwise
  bool isReal = false;            // `made` is a copy of real memory
  std::size_t initialBytes = 0;   // where its first bytes are saved
  Hash initialContents = 0;       // of a container, whose items lie elsewhere

  const Value& value() const { return listed ? *listed : made; }
  std::uint64_t key() const { return AssumedAddress{block->id, offset}.bits(); }
  bool isOutput() const { return block->kind < Block::Kind::Copy; }
};

void readNumber(CellType type, const std::byte* at, Value& value);

}  // namespace saber::profiler::assumed
