#include "core/dependency_hashes.h"

#include <algorithm>

#include "core/program.h"

namespace saber {
namespace {

using Node = ReferenceGraph::Node;

// Its nodes are the functions and then the globals of each unit in turn, and at the end the other symbols.
class DefinitionGraph {
public:
  explicit DefinitionGraph(const Program& program) : program_(program) {
    for (std::uint32_t unit = 0; unit < program.unitCount(); ++unit) addUnit(UnitId{unit});
    // Linking adds nodes.
    for (Node node = 0; node < sources_.size(); ++node) link(node);
  }

  DependencyHashes hashes() const {
    const auto ofHomes = [&](std::span<const Hash> labels) {
      const std::vector<Hash> all = graph_.transitiveHashes(labels);
      std::vector<Hash> hashes;
      for (const FunctionId id : program_.functions()) hashes.push_back(all[nodeOf(program_.home(id))]);
      return hashes;
    };
    return {ofHomes(completeLabels_), ofHomes(codeLabels_)};
  }

private:
  struct Source {
    UnitId unit{};
    std::span<const std::string> references;
  };

  Node add(Source source, Hash code, Hash rest) {
    sources_.push_back(source);
    codeLabels_.push_back(code);
    completeLabels_.push_back(mix(code, rest));
    return sources_.size() - 1;
  }

  void addUnit(UnitId id) {
    const Unit& unit = program_.unit(id);
    firstOfUnit_.push_back(sources_.size());
    for (const Function& function : unit.functions)
      add({id, function.references}, function.codeHash, hashText(function.symbol, function.libraryHash));
    for (const Global& global : unit.globals) {
      add({id, global.references}, mix(global.initialHash, global.isConstant),
          hashText(global.name, hashText(unit.type(global.type).name)));
    }
  }

  Node nodeOf(Definition at) const { return firstOfUnit_[indexOf(at.unit)] + at.index; }

  Node nodeOf(UnitId from, const std::string& symbol) {
    const Program::Target target = program_.resolve(from, symbol);
    if (const auto* function = std::get_if<Definition>(&target)) return nodeOf(*function);
    if (const auto* global = std::get_if<GlobalId>(&target))
      return firstOfUnit_[indexOf(global->unit)] + program_.unit(global->unit).functions.size() +
             global->index;

    const std::optional<UnitId> provider = program_.provider(from, symbol);
    const auto [entry, isNew] = others_.try_emplace({provider, symbol});
    if (!isNew) return entry->second;
    if (!provider) return entry->second = add({}, hashText(symbol), 0);
    const Export& offered = *std::ranges::find(program_.unit(*provider).exports, symbol, &Export::symbol);
    return entry->second = add({*provider, offered.references}, hashText(symbol), offered.libraryHash);
  }

  void link(Node node) {
    const auto [unit, references] = sources_[node];
    std::vector<Node>& edges = graph_.edges.emplace_back();
    for (const std::string& symbol : references) edges.push_back(nodeOf(unit, symbol));
  }

  const Program& program_;
  std::vector<Node> firstOfUnit_;
  std::map<std::pair<std::optional<UnitId>, std::string_view>, Node> others_;
  // By node:
  std::vector<Source> sources_;
  std::vector<Hash> codeLabels_;
  std::vector<Hash> completeLabels_;
  ReferenceGraph graph_;
};

}  // namespace

DependencyHashes hashDependencies(const Program& program) {
  return DefinitionGraph(program).hashes();
}

}  // namespace saber
