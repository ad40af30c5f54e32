#include "reuse/witnesses/witness_file.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/text.h"
#include "core/type_traits.h"
#include "instrument/index/flags/arguments.h"
#include "reuse/amplify/test_names.h"
#include "reuse/writing/framework_choice.h"
#include "reuse/writing/internal_symbols.h"
#include "reuse/writing/testable_api.h"

namespace saber::reuse {
namespace {

constexpr std::string_view kLeakGuard = R"(extern "C" [[gnu::weak]] void __lsan_disable();
extern "C" [[gnu::weak]] void __lsan_enable();

// saber does not know who should free the objects of these tests, so they tell LeakSanitizer to ignore them.
struct LeaksIgnored {
  LeaksIgnored() {
    if (__lsan_disable) __lsan_disable();
  }
  ~LeaksIgnored() {
    if (__lsan_enable) __lsan_enable();
  }
};)";

// A file of C tests is a program of its own, so it can turn LeakSanitizer off.
constexpr std::string_view kLeakGuardInC =
    R"(// saber does not know who should free the objects of these tests.
int __lsan_is_turned_off(void) {
  return 1;
})";

// Whether it can hand its caller new memory: as its result, or through a struct or a pointer.
bool mayGiveMemory(const Program& program, FunctionId id) {
  const Function& function = program.function(id);
  const TypeRef result = program.type(id, function.result);
  const bool isC = !function.symbol.starts_with("_Z");
  return (result->kind == TypeKind::Pointer && !result->targetIsConst) ||
         (isC && result->kind == TypeKind::Record) ||
         std::ranges::any_of(function.parameters, [&](const Parameter& parameter) {
           const TypeRef type = program.type(id, parameter.type);
           return type->kind == TypeKind::Pointer && !type->targetIsConst && !isNumber(type.target());
         });
}

class WitnessFileWriter {
public:
  WitnessFileWriter(driver::Driver& driver, Sources& sources, TestFile file)
      : driver_(driver), sources_(sources), known_(sources, sources.workspace), file_(std::move(file)) {}

  WitnessFile write(std::span<const WantedTest> wanted, std::optional<Framework> framework) {
    std::vector<FunctionId> tested;
    for (const WantedTest& test : wanted) tested.push_back(test.difference.pair[test.side]);
    file_.style = chooseStyle(sources_, known_, tested, framework, file_.path);
    WitnessFile written{.outcomes = std::vector<TestOutcome>(wanted.size())};
    std::map<std::string, TestOutcome*> outcomeOf;
    for (std::size_t i = 0; i < wanted.size(); ++i) {
      try {
        outcomeOf[addTest(wanted[i])] = &written.outcomes[i];
      } catch (const Unsupported& error) {
        written.outcomes[i].whyNotWritten = error.reason;
      }
    }
    TestValidator validator(sources_, sources_.workspace, driver_.jobs());
    for (const Rejection& rejection : validator.removeFailingTests(file_))
      outcomeOf.at(rejection.test)->rejection = rejection;
    written.file = validator.finish(file_);
    return written;
  }

private:
  const TestableApi& apiOf(FunctionId id) {
    const CodeBase& codeBase = sources_.program.codeBase(id);
    return apis_.try_emplace(&codeBase, sources_, known_, codeBase, driver_.jobs()).first->second;
  }

  void requireAccess(FunctionId id) {
    const std::optional<evidence::ApiFunction> access = apiOf(id).accessTo(id);
    if (!access || !access->base.empty())
      throw Unsupported(sources_.program.function(id).name + " " + apiOf(id).whyHidden(id));
  }

  // Declares the function under a name of its own, and makes the test call that.
  void callBySymbol(FunctionId id, evidence::GeneratedTest& test) {
    const Program& program = sources_.program;
    const Function& function = program.function(id);
    const std::string name = fmt::format("function{}", indexOf(id));
    const auto spell = [&](TypeId type) {
      const std::string& spelled = program.type(id, type)->name;
      return type == TypeId::Void ? "void" : spelled == "_Bool" ? "bool" : spelled;
    };
    std::vector<std::string> parameters;
    for (const Parameter& parameter : function.parameters) {
      // Its type may be one that no header declares, and all pointers are passed alike.
      const bool isPointer = program.type(id, parameter.type)->kind == TypeKind::Pointer;
      parameters.push_back(isPointer ? "const void*" : spell(parameter.type));
    }
    if (std::ranges::count(file_.pieces, name, &Piece::key) == 0) {
      file_.pieces.push_back(
          {.text = fmt::format("{} {}({}) asm(\"{}\");", spell(function.result), name, join(parameters, ", "),
                               function.isInternal ? exposedSymbolOf(program, id) : function.symbol),
           .key = name});
    }
    for (std::string& statement : test.statements) {
      const std::size_t at = statement.find(function.name + "(");
      if (at == 0 || (at != std::string::npos && (statement[at - 1] == ' ' || statement[at - 1] == '(')))
        statement.replace(at, function.name.size(), name);
    }
  }

  void ignoreLeaks(evidence::GeneratedTest& test) {
    const bool isC = file_.style.isC();
    const Piece guard = isC ? Piece{.text = std::string(kLeakGuardInC)}
                            : Piece{.text = std::string(kLeakGuard), .key = "LeaksIgnored"};
    if (std::ranges::count(file_.pieces, guard.text, &Piece::text) == 0)
      file_.pieces.insert(file_.pieces.begin(), guard);
    if (!isC) test.statements.insert(test.statements.begin(), "const LeaksIgnored leaksIgnored;");
  }

  // Returns the test's name. Throws Unsupported.
  std::string addTest(const WantedTest& wanted) {
    const Program& program = sources_.program;
    const evidence::FunctionPair pair = wanted.difference.pair;
    const FunctionId tested = pair[wanted.side];
    const Function& function = program.function(tested);
    const bool hasPlainSymbol = function.isInternal || !function.symbol.starts_with("_Z");
    const bool callsBySymbol = wanted.mayCallBySymbol && hasPlainSymbol && !function.takesObject() &&
                               !instrument::isHeader(function.file);
    if (!callsBySymbol) requireAccess(tested);
    auto [test, whyNone] = driver_.writeTests(
        wanted.difference, {apiOf(pair[0]).surface(), apiOf(pair[1]).surface()})[wanted.side];
    if (whyNone) throw Unsupported(whyNone);
    // A getter may be virtual, but the other calls name their functions.
    for (const FunctionId id : test.functions) {
      if (id != tested && !apiOf(id).accessTo(id)) requireAccess(id);
    }
    if (callsBySymbol) callBySymbol(tested, test);
    if (std::ranges::any_of(test.functions, [&](FunctionId id) { return mayGiveMemory(program, id); }))
      ignoreLeaks(test);

    const std::string suite = suiteNameFor(function);
    Piece piece{.test = file_.freshName(suite, wanted.name)};
    piece.text = fmt::format("// {}\nTEST({}, {}) {{\n  {}\n}}", forComment(wanted.comment), suite,
                             piece.test.substr(suite.size() + 1), join(test.statements, "\n  "));
    if (callsBySymbol) {
      std::erase(test.functions, tested);
      piece.functions.push_back(tested);
    }
    apiOf(tested).provide(file_, piece, test.functions, test.names);
    return file_.pieces.emplace_back(std::move(piece)).test;
  }

  driver::Driver& driver_;
  Sources& sources_;
  KnownTests known_;
  std::map<const CodeBase*, TestableApi> apis_;
  TestFile file_;
};

}  // namespace

WitnessFile writeWitnessFile(driver::Driver& driver, Sources& sources, std::span<const WantedTest> wanted,
                             TestFile file, std::optional<Framework> framework) {
  return WitnessFileWriter(driver, sources, std::move(file)).write(wanted, framework);
}

}  // namespace saber::reuse
