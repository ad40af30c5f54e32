// Memory that starts empty and gets its contents as a function reads it, as in micro-execution. The first
// access to a field gives it a value, and a pointer gets a new block to point to. So the cost of a call
// follows what it touches, and not the size of its types or how they are linked.
//
// The input lists the cells that earlier calls have read, with their values. Any other cell gets a default
// from the input's seed.
#pragma once

#include <functional>
#include <vector>

#include "profiler/assumed/real_memory.h"
#include "profiler/assumed/windows.h"
#include "runtime/guards/assumed_memory.h"

namespace saber::profiler::assumed {

class AssumedMemory final : public guards::MemorySource {
public:
  // Returns a hash of the items in a cell that holds a container.
  using ContentsOf = std::function<Hash(const Cell&)>;

  AssumedMemory(TypeNodes& types, CellShapes& shapes, ProgramAddresses& addresses, layout::Memory& arena,
                ContentsOf contentsOf);

  // Forgets the last call. `input` is a Memory value, and must live until the next call. `subject` holds the
  // instructions of the function under test. With `real`, cells are copied from there.
  void start(const Value& input, std::span<const TraceNode> subject, RealMemory* real);

  // Returns the pointer for a value that is Nothing or Assumed.
  std::byte* pointTo(const Value& pointer, const TypeNode* pointee, Source source);
  // Builds a whole object at once, from the cells of the block that an Assumed value names.
  bool buildCopy(const Value& object, const TypeNode& type, std::byte* at, Source source);

  // For values that are not in memory: the block that holds them, and one of its cells, built at `at`.
  const Block& answersOf(Hash outsideFunction, Source source);
  const Cell* answer(const Block& block, std::int32_t number, CellType type, const Access& access,
                     std::byte* at);
  // The same for eight bytes that may be a number or a pointer.
  void answerWord(const Block& block, std::int32_t number, std::byte* at);
  bool lists(std::uint64_t key) const { return listedAt(key) != nullptr; }

  Cause fill(std::span<std::byte> bytes, guards::Touch touch, const TraceNode* node) override;
  Cause release(std::byte* address) override;
  Cause resize(std::byte* address, std::size_t size) override;
  std::size_t sizeOf(std::byte* address) override;

  // Accesses by library code belong to whichever function ran last.
  void noteCallee() { isInSubject_ = false; }
  bool isOfSubject(const TraceNode* node) const {
    return static_cast<std::size_t>(node - subject_.data()) < subject_.size();
  }

  // In the order in which they were first touched.
  std::span<const Cell> cells() const { return {cells_.data(), cellCount_}; }
  const Cell* cellAround(const void* address) const;
  // Whether the cell's own bytes differ from what it was given, and a hash of all such cells.
  bool hasOtherBytes(const Cell& cell) const;
  Hash hashOfChanges() const;
  std::span<const std::byte> initialBytes(const Cell& cell) const {
    return {initialBytes_.data() + cell.initialBytes, cell.size};
  }
  // The layout of a cell that holds a container, or else null.
  const layout::Layout* layoutOf(const Cell& cell) const;
  Windows& windows() { return windows_; }
  // The cell that is being built, if any. The items of a container belong to it.
  Source building() const { return building_; }
  Cause failure() const { return failure_; }

  // Sets `input`, which must not be the one passed to `start`, to list the first `count` cells.
  void collect(std::size_t count, Value& input);

private:
  // Where a new cell goes, and what it is.
  struct Place {
    std::int32_t offset = 0;
    std::uint32_t size = 0;  // for a text, the most that it may take
    CellType type;
    const TypeNode* node = nullptr;
    Cell::Role role = Cell::Role::Input;
  };

  // assumed_memory.cpp: blocks and accesses.
  Block* blockAround(std::byte* address);
  Block& addBlock(Block block);
  void fillRange(Block& block, Access access);
  Access accessOfLibrary(const Block& block, Access access, guards::Touch touch);
  const Value* listedAt(std::uint64_t key) const;
  const Value* listedOver(const Block& block, std::int32_t offset) const;
  // How many bytes from `offset` on have no cell, neither touched nor listed.
  std::uint32_t roomAt(const Block& block, std::int32_t offset, std::size_t atMost) const;
  // Returns the end of the cell that it added.
  std::int32_t fillAt(Block& block, std::int32_t offset, const Access& access);

  // placing.cpp: which cell a byte belongs to.
  Leaf leafAt(const Block& block, std::int32_t offset, const Access& access);
  Place placeFor(const Block& block, std::int32_t offset, const Access& access);
  std::optional<Place> textFor(const Block& block, std::int32_t offset, const Access& access,
                               const Leaf& leaf) const;
  Place untypedPlace(const Block& block, std::int32_t offset, const Access& access, const Leaf& leaf) const;
  Place keptPlace(const Block& block, std::int32_t offset, const Leaf& leaf) const;

  // building.cpp: giving a cell its value.
  Cell* addCell(const Block& block, Place place, const Value* listed, const Access& access, std::byte* at);
  void chooseValue(Cell& cell);
  bool copyReal(Cell& cell);
  void build(Cell& cell);
  const TypeNode* pointeeOf(const Cell& cell);

  TypeNodes& types_;
  CellShapes& shapes_;
  ProgramAddresses& addresses_;
  layout::Memory& arena_;
  ContentsOf contentsOf_;

  const Value* input_ = nullptr;
  std::span<const TraceNode> subject_;
  RealMemory* real_ = nullptr;
  bool isInSubject_ = true;
  Cause failure_ = Cause::None;
  Source building_;

  Windows windows_;
  // These two never grow, so that pointers into them stay valid.
  std::vector<Block> otherBlocks_;
  std::vector<Cell> cells_;
  std::size_t cellCount_ = 0;
  std::vector<std::byte> initialBytes_;
  std::vector<std::pair<std::uint64_t, const Cell*>> sorted_;
};

}  // namespace saber::profiler::assumed
