// All the code bases of a workspace, linked: which definition each symbol reaches, and which definitions are
// one function. Built the same way in saber and in its workers, so both mean the same by an index.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <variant>
#include <vector>

#include "core/unit.h"

namespace saber {

// Indexes that hold for one Program only. Functions are in order of code base, file and line.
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

// What a function may get to, by calls and references.
struct Reach {
  std::vector<FunctionId> functions;  // itself first, then nearest first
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

  // Definitions with the same place and code are one function; `home` is the one that is run.
  std::span<const FunctionId> functions() const { return functionIds_; }
  Definition home(FunctionId id) const { return functions_[indexOf(id)].home; }
  const Function& function(FunctionId id) const { return function(home(id)); }
  const Function& function(Definition at) const { return unit(at.unit).functions[at.index]; }
  FunctionId functionAt(Definition at) const { return units_[indexOf(at.unit)].functions[at.index]; }
  const CodeBase& codeBase(FunctionId id) const { return codeBase(home(id).unit); }
  TypeRef type(FunctionId id, TypeId type) const { return {&unit(home(id).unit), type}; }
  const Global& global(GlobalId id) const { return unit(id.unit).globals[id.index]; }

  // Survives edits and a move of the checkout. `toHex(key)` is the id that users see.
  Hash key(FunctionId id) const { return functions_[indexOf(id)].key; }
  std::optional<FunctionId> withKey(Hash key) const;

  // Numbers all branches of all functions: a function's are consecutive from here.
  std::uint32_t firstBranch(FunctionId id) const { return functions_[indexOf(id)].firstBranch; }
  FunctionId functionWith(std::uint32_t branch) const;
  std::uint32_t branchCount() const { return branchCount_; }

  // The unit of the same code base that defines a symbol which `from` imports. Among several, the best is one
  // that is linked with `from`, then a strong one, then the nearest by path.
  std::optional<UnitId> provider(UnitId from, std::string_view symbol) const;
  using Target = std::variant<std::monostate, Definition, GlobalId>;
  Target resolve(UnitId from, std::string_view symbol) const;

  Reach reach(FunctionId id) const;
  // Changes when the function or anything that it reaches does.
  Hash reachHash(FunctionId id) const;

  // The definition of a type that its own unit only declares, if the code base has one; otherwise `type`.
  TypeRef completed(TypeRef type) const;

private:
  struct Offer {
    UnitId unit;
    const Export* symbol;
  };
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

  void addUnit(const Unit& unit, const CodeBase& codeBase);
  void identifyFunctions(UnitId first);

  std::vector<CodeBase> codeBases_;
  std::vector<Linkage> linkages_;
  std::vector<UnitEntry> units_;
  std::vector<FunctionEntry> functions_;
  std::vector<FunctionId> functionIds_;
  std::unordered_map<Hash, FunctionId> byKey_;
  std::map<const Unit*, UnitId> unitIds_;
  std::uint32_t branchCount_ = 0;
};

}  // namespace saber
