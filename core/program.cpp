#include "core/program.h"

#include <algorithm>
#include <deque>
#include <mutex>
#include <tuple>

#include "core/copies.h"

namespace saber {
namespace {

// Each code base is linked on its own, but those of one file each are linked together, so that calls between
// the files of `saber detect a.c b.c` resolve. This is the index of their Linkage.
constexpr std::size_t kSingleFiles = 0;

std::size_t commonPrefix(std::string_view left, std::string_view right) {
  return std::mismatch(left.begin(), left.end(), right.begin(), right.end()).first - left.begin();
}

std::string_view relativeTo(std::string_view root, std::string_view path) {
  return path.starts_with(root) ? path.substr(root.size()) : path;
}

bool linkedTogether(const Unit& left, const Unit& right) {
  return std::find_first_of(left.linkedInto.begin(), left.linkedInto.end(), right.linkedInto.begin(),
                            right.linkedInto.end()) != left.linkedInto.end();
}

}  // namespace

// A job asks many times about the same one or two functions, each of which may reach most of the program.
struct Program::RecentReaches {
  static constexpr std::size_t kKept = 8;
  std::mutex mutex;
  std::deque<Reach> reaches;
};

Program::Program(std::vector<CodeBase> codeBases)
    : codeBases_(std::move(codeBases)), recentReaches_(std::make_shared<RecentReaches>()) {
  linkages_.emplace_back();  // kSingleFiles
  for (const CodeBase& codeBase : codeBases_) {
    const auto first = static_cast<UnitId>(units_.size());
    linkages_.emplace_back();
    for (const Unit& unit : codeBase.units) addUnit(unit, codeBase);
    identifyFunctions(codeBase, first);
  }
  linkReferences();
  dependencies_ = hashDependencies(*this);
}

void Program::addUnit(const Unit& unit, const CodeBase& codeBase) {
  const auto id = static_cast<UnitId>(units_.size());
  unitIds_.emplace(&unit, id);
  const std::size_t linkageIndex = codeBase.units.size() == 1 ? kSingleFiles : linkages_.size() - 1;
  UnitEntry& entry = units_.emplace_back(UnitEntry{&unit, &codeBase, linkageIndex, {}, {}});
  entry.functions.resize(unit.functions.size());
  for (std::uint32_t i = 0; i < unit.functions.size(); ++i)
    entry.symbols[unit.functions[i].symbol] = Definition{id, i};
  for (std::uint32_t i = 0; i < unit.globals.size(); ++i)
    entry.symbols[unit.globals[i].symbol] = GlobalId{id, i};

  Linkage& linkage = linkages_[linkageIndex];
  for (const Export& symbol : unit.exports) {
    linkage.exports[symbol.symbol].push_back({id, &symbol});
    if (const auto aliased = entry.symbols.find(symbol.aliasOf); aliased != entry.symbols.end()) {
      entry.symbols.emplace(symbol.symbol, Target(aliased->second));
    }
  }
  for (std::uint32_t i = 0; i < unit.types.size(); ++i) {
    const Type& type = unit.types[i];
    if ((type.kind == TypeKind::Record || type.kind == TypeKind::Union) && !type.declaredOnly) {
      linkage.records.emplace(type.name, TypeRef{&unit, static_cast<TypeId>(i)});
    }
  }
}

void Program::identifyFunctions(const CodeBase& base, UnitId first) {
  for (const Copy copy : copiesIn(base.units)) {
    const Definition at{static_cast<UnitId>(indexOf(first) + copy.unit), copy.index};
    if (copy.isHome) {
      const Function& f = function(at);
      Hash key = hashText(f.symbol, hashText(relativeTo(base.root, f.file), hashText(base.name)));
      // Keys collide if the same file was compiled twice with different flags.
      while (byKey_.contains(key)) key = mix(key, 1);
      const auto id = static_cast<FunctionId>(functions_.size());
      byKey_.emplace(key, id);
      functionIds_.push_back(id);
      functions_.push_back({at, key, branchCount_});
      branchCount_ += f.branches.size();
    }
    units_[indexOf(at.unit)].functions[at.index] = functionIds_.back();
  }
}

std::optional<FunctionId> Program::withKey(Hash key) const {
  const auto found = byKey_.find(key);
  return found == byKey_.end() ? std::nullopt : std::optional(found->second);
}

std::optional<UnitId> Program::provider(UnitId from, std::string_view symbol) const {
  const auto& exports = linkages_[units_[indexOf(from)].linkage].exports;
  const auto offers = exports.find(symbol);
  if (offers == exports.end()) return std::nullopt;
  const Unit& importer = unit(from);
  const auto merit = [&](const Offer& offer) {
    const Unit& other = unit(offer.unit);
    return std::tuple(linkedTogether(importer, other), !offer.symbol->isWeak,
                      commonPrefix(importer.source, other.source));
  };
  return std::max_element(offers->second.begin(), offers->second.end(),
                          [&](const Offer& left, const Offer& right) { return merit(left) < merit(right); })
      ->unit;
}

Program::Target Program::resolve(UnitId from, std::string_view symbol) const {
  const auto definedIn = [&](UnitId id) {
    const auto& symbols = units_[indexOf(id)].symbols;
    const auto found = symbols.find(symbol);
    return found == symbols.end() ? Target() : found->second;
  };
  if (const Target own = definedIn(from); !std::holds_alternative<std::monostate>(own)) return own;
  const auto other = provider(from, symbol);
  return other ? definedIn(*other) : Target();
}

FunctionId Program::functionWith(std::uint32_t branch) const {
  const auto after =
      std::ranges::upper_bound(functions_, branch, {}, [](const auto& entry) { return entry.firstBranch; });
  return static_cast<FunctionId>(after - functions_.begin() - 1);
}

void Program::linkReferences() {
  std::vector<Node> firstGlobal;
  const auto nodeCount = [&] { return functionIds_.size() + globals_.size() + externals_.size(); };
  for (std::size_t u = 0; u < units_.size(); ++u) {
    firstGlobal.push_back(nodeCount());
    for (std::uint32_t i = 0; i < units_[u].unit->globals.size(); ++i)
      globals_.push_back({static_cast<UnitId>(u), i});
  }
  std::unordered_map<std::string_view, Node> externalNodes;
  const auto nodeOf = [&](UnitId from, const std::string& symbol) -> Node {
    const Target target = resolve(from, symbol);
    if (const auto* at = std::get_if<Definition>(&target)) return indexOf(functionAt(*at));
    if (const auto* variable = std::get_if<GlobalId>(&target))
      return firstGlobal[indexOf(variable->unit)] + variable->index;
    const auto [entry, isNew] = externalNodes.try_emplace(symbol, nodeCount());
    if (isNew) externals_.emplace_back(symbol);
    return entry->second;
  };
  const auto addEdges = [&](UnitId from, const std::vector<std::string>& references) {
    std::vector<Node>& edges = references_.edges.emplace_back();
    for (const std::string& symbol : references) edges.push_back(nodeOf(from, symbol));
  };
  for (const FunctionId id : functionIds_) addEdges(home(id).unit, function(id).references);
  for (const GlobalId id : globals_) addEdges(id.unit, global(id).references);
  references_.edges.resize(nodeCount());
}

Reach Program::reach(FunctionId id) const {
  auto& [mutex, reaches] = *recentReaches_;
  std::unique_lock lock(mutex);
  for (const Reach& recent : reaches) {
    if (recent.functions.front() == id) return recent;
  }
  lock.unlock();
  Reach found = findReach(id);
  lock.lock();
  if (reaches.size() == RecentReaches::kKept) reaches.pop_back();
  return reaches.emplace_front(std::move(found));
}

Reach Program::findReach(FunctionId id) const {
  Reach reach;
  for (const Node node : references_.nodesFrom(static_cast<Node>(id))) {
    if (node < functions_.size()) {
      reach.functions.push_back(static_cast<FunctionId>(node));
    } else if (const std::size_t index = node - functions_.size(); index < globals_.size()) {
      reach.globals.push_back(globals_[index]);
    } else {
      reach.external.emplace_back(externals_[index - globals_.size()]);
    }
  }
  return reach;
}

std::vector<FunctionId> Program::callees(FunctionId id) const {
  std::vector<FunctionId> callees;
  for (const Node node : references_.edges[indexOf(id)]) {
    if (node < functions_.size()) callees.push_back(static_cast<FunctionId>(node));
  }
  return callees;
}

// Users' baselines hold this hash, so it must not change.
Hash Program::reachHash(FunctionId id) const {
  const Reach reached = reach(id);
  Hash hash = 0;
  for (const FunctionId other : reached.functions) hash = mix(hash, function(other).codeHash);
  for (const GlobalId variable : reached.globals)
    hash = mix(mix(hash, global(variable).initialHash), global(variable).isConstant);
  for (const std::string& symbol : reached.external) hash = hashText(symbol, hash);
  return hash;
}

bool Program::reachSameCode(FunctionId first, FunctionId second) const {
  return dependencies_.ofCodeAlone[indexOf(first)] == dependencies_.ofCodeAlone[indexOf(second)] &&
         reachHash(first) == reachHash(second);
}

TypeRef Program::completed(TypeRef type) const {
  if (!type->declaredOnly) return type;
  const auto owner = unitIds_.find(type.unit);
  if (owner == unitIds_.end()) return type;
  const auto& records = linkages_[units_[indexOf(owner->second)].linkage].records;
  const auto found = records.find(type->name);
  return found == records.end() ? type : found->second;
}

}  // namespace saber
