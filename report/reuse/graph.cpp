// Draws control flow in Graphviz's language. The three states of a branch differ in stroke, sign and words as
// well as in colour.
#include <fmt/core.h>

#include "core/error.h"
#include "host/process.h"
#include "report/reuse/reports.h"
#include "report/safe_text.h"

namespace saber::report {
namespace {

using reuse::BranchState;

constexpr std::size_t kLongestLine = 70;
constexpr std::size_t kMostLinesInABox = 8;
constexpr std::size_t kMostTestsOnAnEdge = 3;

std::string escaped(std::string_view text) {
  std::string safe;
  for (const char c : harmless(text.size() > kLongestLine ? std::string(text.substr(0, kLongestLine)) + "..."
                                                          : std::string(text))) {
    if (c == '"' || c == '\\') safe += '\\';
    safe += c == '&' ? "&amp;" : std::string(1, c);
  }
  return safe;
}

std::string edgeAttributesOf(const BranchState& branch) {
  const std::string way = branch.way > BranchKind::False
                              ? fmt::format("{} {}", reuse::nameOf(branch.way), escaped(branch.operand))
                              : fmt::format("{}", branch.operandHolds);
  if (branch.wasCovered)
    return fmt::format(R"(label="{}\n= covered before" color="#1a7f37" fontcolor="#1a7f37")", way);
  if (branch.tests.empty())
    return fmt::format(R"(label="{}\nx uncovered" style=dashed color="#cf222e" fontcolor="#cf222e")", way);
  std::string tests;
  for (std::size_t i = 0; i < std::min(branch.tests.size(), kMostTestsOnAnEdge); ++i)
    tests += "\\n+ " + escaped(branch.tests[i].substr(branch.tests[i].find('.') + 1));
  if (branch.tests.size() > kMostTestsOnAnEdge)
    tests += fmt::format("\\n+ {} more", branch.tests.size() - kMostTestsOnAnEdge);
  return fmt::format(R"(label="{}{}" penwidth=3 color="#0550ae" fontcolor="#0550ae")", way, tests);
}

class Drawing {
public:
  Drawing(const reuse::FunctionBranches& function, std::size_t number)
      : function_(function), prefix_(fmt::format("f{}", number)) {}

  std::string draw() {
    const ir::Flow& flow = function_.flow;
    text_ = fmt::format("  {}entry [label=\"{}\" shape=oval]\n", prefix_, escaped(function_.name));
    addEdge(prefix_ + "entry", flow.entry, "");
    for (std::size_t i = 0; i < flow.ways.size(); ++i) {
      const BranchState& branch = function_.branches.at(i);
      const std::string node = fmt::format("{}decision{}", prefix_, flow.decisionOf[i]);
      const std::uint32_t line = flow.decisionLines[flow.decisionOf[i]];
      if (i == 0 || flow.decisionOf[i] != flow.decisionOf[i - 1]) {
        const bool isOperand = branch.way <= BranchKind::False && !branch.operand.empty();
        text_ += fmt::format("  {} [label=\"{}: {} ?\" style=\"rounded,filled\" fillcolor=\"#f0f0f0\"]\n",
                             node, line, escaped(isOperand ? branch.operand : function_.lines.at(line)));
      }
      addEdge(node, flow.ways[i], edgeAttributesOf(branch));
    }
    return std::move(text_);
  }

private:
  std::string nodeAfter(const ir::Stretch& stretch) {
    if (stretch.destination == ir::Destination::Decision)
      return fmt::format("{}decision{}", prefix_, stretch.decision);
    const bool returns = stretch.destination == ir::Destination::Return;
    const std::string node = prefix_ + (returns ? "return" : "abort");
    if (ends_.insert(node).second)
      text_ +=
          fmt::format("  {} [label=\"{}\" shape=oval]\n", node, returns ? "returns" : "throws or aborts");
    return node;
  }

  void addEdge(const std::string& from, ir::Stretch stretch, const std::string& attributes) {
    std::erase_if(stretch.lines, [&](std::uint32_t line) {
      const bool isNextCondition = stretch.destination == ir::Destination::Decision &&
                                   line == function_.flow.decisionLines[stretch.decision];
      return isNextCondition || function_.lines.at(line).find_first_not_of("{}; ") == std::string::npos;
    });
    std::string to = nodeAfter(stretch);
    if (!stretch.lines.empty()) {
      const auto [box, isNew] = boxes_.try_emplace(stretch, fmt::format("{}box{}", prefix_, boxes_.size()));
      std::string label;
      for (std::size_t i = 0; i < std::min(stretch.lines.size(), kMostLinesInABox); ++i)
        label += fmt::format("{}: {}\\l", stretch.lines[i], escaped(function_.lines.at(stretch.lines[i])));
      if (isNew)
        text_ += fmt::format("  {0} [label=\"{1}{2}\"]\n  {0} -> {3}\n", box->second, label,
                             stretch.lines.size() > kMostLinesInABox ? "...\\l" : "", to);
      to = box->second;
    }
    text_ += fmt::format("  {} -> {} [{}]\n", from, to, attributes);
  }

  const reuse::FunctionBranches& function_;
  std::string prefix_;
  std::string text_;
  std::map<ir::Stretch, std::string> boxes_;
  std::set<std::string> ends_;
};

}  // namespace

void checkGraphFile(const std::filesystem::path& file) {
  if (file.extension() == ".dot") return;
  if (file.extension() != ".svg")
    throw InputError(fmt::format("--graph takes a .svg or a .dot file, not {}", file.string()));
  if (!host::run({{"dot", "-V"}}).succeeded())
    throw InputError(
        "drawing a graph needs Graphviz; install it with `sudo apt install graphviz`, or ask for a .dot "
        "file");
}

std::string controlFlowGraph(const reuse::Amplified& amplified, const std::filesystem::path& file) {
  std::string graph = R"(digraph flow {
  graph [fontname=monospace fontsize=10 label="= solid: covered before      + thick: covered by a new test      x dashed: uncovered"]
  node [shape=box fontname=monospace fontsize=10]
  edge [fontname=monospace fontsize=9 color="#666666"]
)";
  for (std::size_t i = 0; i < amplified.functions.size(); ++i)
    graph += Drawing(amplified.functions[i], i).draw();
  graph += "}\n";
  if (file.extension() == ".dot") return graph;
  host::Finished drawn = host::run({.arguments = {"dot", "-Tsvg"}, .input = graph});
  if (!drawn.succeeded())
    throw InputError(fmt::format("Graphviz cannot draw the graph: {}; ask for a .dot file", drawn.errors));
  return std::move(drawn.output);
}

}  // namespace saber::report
