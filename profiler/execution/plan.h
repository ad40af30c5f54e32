// How to call a function: what its types do not say. Learned once by watching it run, and then kept.
#pragma once

#include <cstdint>
#include <variant>
#include <vector>

namespace saber::profiler {

// How much lies behind a pointer.
namespace extent {

struct Single {};
struct Terminated {};  // a C string
struct Untied {};      // any number of items; the function decides by other means where to stop

struct Fixed {
  std::uint32_t count = 0;

  template <class Archive>
  void serialize(Archive& archive, unsigned /*version*/) {
    archive & count;
  }
};

// By other parameters, which are then no inputs of their own.
struct Tied {
  enum class By : std::uint8_t { Count, EndPointer, RowsAndColumns };
  By by = By::Count;
  std::uint32_t parameter = 0;
  std::uint32_t columns = 0;

  template <class Archive>
  void serialize(Archive& archive, unsigned /*version*/) {
    archive & by & parameter & columns;
  }
};

// Only written, so it is an output of whatever size the function gives it.
struct Room {
  enum class For : std::uint8_t { Items, Text, OneNumber };
  For holds = For::Items;

  template <class Archive>
  void serialize(Archive& archive, unsigned /*version*/) {
    archive & holds;
  }
};

}  // namespace extent

using Extent = std::variant<extent::Single, extent::Terminated, extent::Untied, extent::Fixed, extent::Tied,
                            extent::Room>;

struct PointerUse {
  Extent extent;
  bool nullable = false;  // it tests for null, and completes

  template <class Archive>
  void serialize(Archive& archive, unsigned /*version*/) {
    archive & extent & nullable;
  }
};

struct GlobalUse {
  std::uint32_t index = 0;  // among the globals that the function reaches
  bool isInput = false;
  bool isOutput = false;

  template <class Archive>
  void serialize(Archive& archive, unsigned /*version*/) {
    archive & index & isInput & isOutput;
  }
};

struct Plan {
  std::vector<PointerUse> parameters;  // one for each; only those of pointers and references count
  std::vector<GlobalUse> globals;
  bool readsStandardInput = false;
  bool callsKernel = false;     // from inline assembly
  bool mindsAlignment = false;  // it takes other branches for buffers at odd addresses
  std::int64_t fuel = 60'000;   // enough for a quadratic pass over a hundred items

  template <class Archive>
  void serialize(Archive& archive, unsigned /*version*/) {
    archive & parameters & globals & readsStandardInput & callsKernel & mindsAlignment & fuel;
  }
};

}  // namespace saber::profiler
