// Tells the recorder what an address in a test program's code or static data refers to: a loaded ELF segment,
// a symbol, or a global variable that an instrumented file has listed. It uses this to record pointers to
// globals and functions.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "core/image.h"
#include "runtime/recorder/plan.h"
#include "runtime/recorder/region.h"

namespace saber::recorder {

struct Variable {
  Region region;
  const GlobalPlan* plan = nullptr;  // null for a constant, or if its file is not indexed
};

struct PlacedSymbol {
  Symbol symbol;
  Region region;
};

class Statics {
public:
  // Looks for libraries that were loaded or unloaded.
  void refresh();

  void add(const Variable& variable) { variables_[variable.region.low] = variable; }
  void remove(Address variable) { variables_.erase(variable); }

  Region segmentAround(Address address) const;
  const Variable* variableAround(Address address) const;
  const PlacedSymbol* symbolAround(Address address);

private:
  struct Segment {
    Region region;
    Address bias;
    std::string path;
  };
  const Segment* find(Address address) const;

  std::uint64_t loads_ = 0;
  std::vector<Segment> segments_;  // sorted
  std::map<Address, Variable> variables_;
  std::map<std::string, std::string_view> files_;
  std::unordered_map<Address, std::optional<PlacedSymbol>> symbols_;
};

// Maps a file and never unmaps it. Returns an empty view if it cannot be read.
std::string_view mapFile(const std::string& path);

}  // namespace saber::recorder
