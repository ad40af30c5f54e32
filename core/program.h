// All the code that the user has indexed, with its symbols resolved: which definition each symbol refers to,
// and which definitions are copies of the same function. Each code base (an indexed project) is resolved on
// its own, except that code bases of a single file can call each other. saber and its worker processes build
// the Program in the same way, so they can exchange its ids.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <variant>
#include <vector>

#include "core/dependency_hashes.h"
#include "core/reference_graph.h"
#include "core/unit.h"

namespace saber {

// These ids are valid within one Program only. Functions are numbered in order of code base, file and line.
enum class UnitId : std::uint32_t {};
enum class FunctionId : std::uint32_t {};

template <class Id>
constexpr std::size_t indexOf(Id id) {
  return static_cast<std::size_t>(id);
}

struct GlobalId {
  UnitId unit{};
  std::uint32_t index = 0;
  auto operator<=>(const GlobalId&) const = default;
};

// Where a function is defined: `unit(unit).functions[index]`.
struct Definition {
  UnitId unit{};
  std::uint32_t index = 0;
  auto operator<=>(const Definition&) const = default;
};

// Everything that a function can reach through calls and references.
struct Reach {
  std::vector<FunctionId> functions;  // the function itself first, then by call distance
  std::vector<GlobalId> globals;
  std::vector<std::string> external;  // symbols that the code base does not define
};

class Program {
public:
  explicit Program(std::vector<CodeBase> codeBases);
  Program(const Program&) = delete;
  Program(Program&&) = default;

  const std::vector<CodeBase>& codeBases() const { return codeBases_; }

  std::size_t unitCount() const { return units_.size(); }
  const Unit& unit(UnitId id) const { return *units_[indexOf(id)].unit; }
  const CodeBase& codeBase(UnitId id) const { return *units_[indexOf(id)].codeBase; }

  // Definitions with the same source location and code, such as an inline function in several units, count as
  // one function. `home` returns the definition that saber runs.
  std::span<const FunctionId> functions() const { return functionIds_; }
  Definition home(FunctionId id) const { return functions_[indexOf(id)].home; }
  const Function& function(FunctionId id) const { return function(home(id)); }
  const Function& function(Definition at) const { return unit(at.unit).functions[at.index]; }
  FunctionId functionAt(Definition at) const { return units_[indexOf(at.unit)].functions[at.index]; }
  const CodeBase& codeBase(FunctionId id) const { return codeBase(home(id).unit); }
  TypeRef type(FunctionId id, TypeId type) const { return {&unit(home(id).unit), type}; }
  const Global& global(GlobalId id) const { return unit(id.unit).globals[id.index]; }

  // An identifier that stays the same when the body is edited or the checkout is moved. `toHex(key)` is the
  // id that users see.
  Hash key(FunctionId id) const { return functions_[indexOf(id)].key; }
  std::optional<FunctionId> withKey(Hash key) const;

  // Every branch in the program has a number. A function's branches are numbered consecutively from this one.
  std::uint32_t firstBranch(FunctionId id) const { return functions_[indexOf(id)].firstBranch; }
  FunctionId functionWith(std::uint32_t branch) const;
  std::uint32_t branchCount() const { return branchCount_; }

  // The unit that defines a symbol which `from` imports. If there are several, this prefers one that the
  // user's build put in the same binary as `from`, then one whose symbol is not weak, then the nearest by
  // path.
  std::optional<UnitId> provider(UnitId from, std::string_view symbol) const;
  using Target = std::variant<std::monostate, Definition, GlobalId>;
  Target resolve(UnitId from, std::string_view symbol) const;

  Reach reach(FunctionId id) const;
  // The functions that it calls or takes the address of, directly or through library code.
  std::vector<FunctionId> callees(FunctionId id) const;
  // The same for copies of one code under other names. It takes as long as `reach`.
  Hash reachHash(FunctionId id) const;
  bool reachSameCode(FunctionId first, FunctionId second) const;
  // Changes when the function or anything that it reaches is edited or renamed. It takes no time, and is for
  // cache keys.
  Hash dependencyHash(FunctionId id) const { return dependencies_.complete[indexOf(id)]; }

  // If `type` is only declared in its unit and another unit of the code base defines it, returns that
  // definition. Otherwise returns `type`.
  TypeRef completed(TypeRef type) const;

private:
  // One unit's definition of an exported symbol.
  struct Offer {
    UnitId unit;
    const Export* symbol;
  };
  // The symbols and the struct definitions, by name, of the units that are resolved together.
  struct Linkage {
    std::unordered_map<std::string_view, std::vector<Offer>> exports;
    std::unordered_map<std::string_view, TypeRef> records;
  };
  struct UnitEntry {
    const Unit* unit;
    const CodeBase* codeBase;
    std::size_t linkage;
    std::vector<FunctionId> functions;
    std::unordered_map<std::string_view, Target> symbols;
  };
  struct FunctionEntry {
    Definition home;
    Hash key;
    std::uint32_t firstBranch;
  };

  struct RecentReaches;
  using Node = ReferenceGraph::Node;

  void addUnit(const Unit& unit, const CodeBase& codeBase);
  void linkReferences();
  Reach findReach(FunctionId id) const;
  // Gives ids to the functions of a code base. `first` is its first unit.
  void identifyFunctions(const CodeBase& base, UnitId first);

  std::vector<CodeBase> codeBases_;
  std::vector<Linkage> linkages_;
  std::vector<UnitEntry> units_;
  std::vector<FunctionEntry> functions_;
  std::vector<FunctionId> functionIds_;
  std::unordered_map<Hash, FunctionId> byKey_;
  std::map<const Unit*, UnitId> unitIds_;
  std::uint32_t branchCount_ = 0;
  std::vector<GlobalId> globals_;
  std::vector<std::string_view> externals_;
  ReferenceGraph references_;  // its nodes are the functions, then the globals, then the external symbols
  DependencyHashes dependencies_;
  std::shared_ptr<RecentReaches> recentReaches_;
};

}  // namespace saber
