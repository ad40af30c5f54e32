// A CallPlan holds what saber must know to call a function, beyond what its types say: how many items each
// pointer points to, which pointers may be null, which globals are inputs or outputs, and how long it may
// run. It is learned once, by observing trial calls, and then stored.
#pragma once

#include <cstdint>
#include <variant>
#include <vector>

#include "core/serialize.h"

namespace saber::profiler::execution {

// The extent of a pointer says how many items it points to.
namespace extent {

struct Single {};
struct Terminated {};  // a C string
struct Untied {};      // any number of items; the function decides by other means where to stop

struct Fixed {
  std::uint32_t count = 0;
  SABER_SERIALIZE(count)
};

// The size is given by other parameters, which are then not generated as separate inputs.
struct Tied {
  enum class By : std::uint8_t { Count, EndPointer, RowsAndColumns };
  By by = By::Count;
  std::uint32_t parameter = 0;
  std::uint32_t columns = 0;
  bool isString = false;  // it is a C string too, so a terminator follows the counted items
  SABER_SERIALIZE(by, parameter, columns, isString)
};

// A buffer that is only written. It is an output, and grows to whatever size the function writes.
struct Growable {
  enum class For : std::uint8_t { Items, Text, OneNumber };
  For holds = For::Items;
  SABER_SERIALIZE(holds)
};

}  // namespace extent

using Extent = std::variant<extent::Single, extent::Terminated, extent::Untied, extent::Fixed, extent::Tied,
                            extent::Growable>;

struct PointerUse {
  Extent extent;
  bool nullable = false;  // the function checks for null, and completes if it gets one
  SABER_SERIALIZE(extent, nullable)
};

struct GlobalUse {
  std::uint32_t index = 0;  // an index into the globals that the function can reach
  bool isInput = false;
  bool isOutput = false;
  SABER_SERIALIZE(index, isInput, isOutput)
};

// How much of what a function reads is filled in as it reads it (see assumed/assumed_state.h).
enum class Assumption : std::uint8_t {
  None,
  Surroundings,  // globals, files and the results of outside calls
  Everything,    // also all that its arguments point to; the plan's other members then say nothing
};

struct CallPlan {
  Assumption assumption = Assumption::None;
  std::vector<PointerUse> parameters;  // one for each parameter; used only for pointers and references
  std::vector<GlobalUse> globals;
  bool readsStandardInput = false;
  bool callsKernel = false;         // it makes system calls from inline assembly
  bool dependsOnAlignment = false;  // it takes different branches for unaligned buffers
  // The limit on the work of one call. The default is enough for a quadratic pass over a hundred items.
  std::int64_t fuel = 60'000;
  SABER_SERIALIZE(assumption, parameters, globals, readsStandardInput, callsKernel, dependsOnAlignment, fuel)
};

}  // namespace saber::profiler::execution
