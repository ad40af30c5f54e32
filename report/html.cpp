#include "report/html.h"

#include <map>

#include "core/trace_table.h"
#include "report/assets.h"
#include "report/json_tree.h"
#include "report/safe_text.h"
#include "report/sources.h"

namespace saber::report {
namespace {

const char* kindOf(const traces::Node& node) {
  // In the order of OpcodeClass.
  constexpr std::array kNames{"argument", "add",  "multiply", "bitwise", "compare", "choose", "merge",
                              "address",  "load", "store",    "branch",  "call",    "return", "other"};
  static_assert(kNames.size() == static_cast<std::size_t>(OpcodeClass::Other) + 1);
  if (node.inCallee) return "callee";
  return node.label < kNames.size() ? kNames[node.label] : "library";
}

// All instructions that callees ran for one line become one node, or they would hide the function's own.
Json graphJson(const traces::Graph& graph) {
  if (graph.empty()) return {};
  Json nodes = Json::array();
  std::vector<std::size_t> drawnAs;
  std::map<std::uint32_t, std::size_t> calleeOnLine;
  for (const traces::Node& node : graph.nodes) {
    drawnAs.push_back(node.inCallee ? calleeOnLine.try_emplace(node.line, nodes.size()).first->second
                                    : nodes.size());
    if (drawnAs.back() == nodes.size()) nodes.push_back(Json::array({kindOf(node), node.line}));
  }
  std::map<std::pair<std::size_t, std::size_t>, std::uint64_t> counts;
  for (const traces::Edge& edge : graph.edges) {
    if (drawnAs[edge.from] != drawnAs[edge.to]) counts[{drawnAs[edge.from], drawnAs[edge.to]}] += edge.count;
  }
  Json edges = Json::array();
  for (const auto& [ends, count] : counts) edges.push_back(Json::array({ends.first, ends.second, count}));
  return {{"nodes", std::move(nodes)},
          {"edges", std::move(edges)},
          {"centroid", drawnAs[graph.centroid]},
          {"instructions", graph.nodes.size()},
          {"cut", graph.isCut}};
}

Json exhibitJson(const FunctionEntry& function) {
  const Exhibit& exhibit = function.exhibit;
  Json branches = Json::array();
  for (std::size_t index = 0; index < function.taken.size(); ++index)
    branches.push_back(Json::array({function.branches[index].line, function.taken[index]}));
  Json meanings = Json::object();
  for (const metamorphic::Property& property : function.properties)
    meanings.emplace(metamorphic::relation(property), metamorphic::describe(property));
  return {{"first_line", exhibit.firstLine}, {"lines", exhibit.lines},
          {"lines_run", exhibit.linesRun},   {"branches", std::move(branches)},
          {"meanings", std::move(meanings)}, {"graph", graphJson(exhibit.trace)}};
}

void addEvidence(Json& entries, const std::vector<ShownClone>& clones) {
  for (std::size_t index = 0; index < clones.size(); ++index)
    entries[index].update(evidenceTree(clones[index]));
}

// html/scripts/data.js describes this data.
Json pageData(const Document& result) {
  Json data = detectionTree(result);
  addEvidence(data["clones"], result.clones);
  addEvidence(data["near_twins"], result.nearTwins);
  for (const auto& [key, findings] :
       {std::pair("findings", &result.findings), std::pair("folded", &result.folded)}) {
    for (std::size_t index = 0; index < findings->size(); ++index)
      addEvidence(data[key][index]["pairs"], (*findings)[index].pairs);
  }
  for (std::size_t index = 0; index < result.groups.size(); ++index)
    addEvidence(data["groups"][index]["caveats"], result.groups[index].caveats);
  const auto complete = [&](Json& entry, const FunctionEntry& function) {
    for (const char* unused : {"properties", "untaken_lines", "input_origins", "work"}) entry.erase(unused);
    entry["path"] = projectPath(result, function.path);
    if (!function.exhibit.lines.empty() || !function.exhibit.trace.empty())
      entry["exhibit"] = exhibitJson(function);
  };
  for (std::size_t index = 0; index < result.functions.size(); ++index)
    complete(data["functions"][index], result.functions[index]);
  for (std::size_t index = 0; index < result.libraryFunctions.size(); ++index)
    complete(data["library_functions"][index], result.libraryFunctions[index].function);
  repairStrings(data, printable);
  return data;
}

}  // namespace

std::string detectionHtml(const Document& result) {
  std::string page(kPageBeforeData);
  // Without a `<` nothing can end the script element, or start a comment in it.
  for (const char c : pageData(result).dump()) {
    if (c == '<') {
      page += "\\u003c";
    } else {
      page += c;
    }
  }
  return page += kPageAfterData;
}

}  // namespace saber::report
