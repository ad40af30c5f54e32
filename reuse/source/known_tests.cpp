#include "reuse/source/known_tests.h"

#include <algorithm>
#include <set>
#include <tuple>

#include "analysis/function_lookup.h"
#include "core/qualified_names.h"
#include "reuse/source/name_words.h"
#include "store/recordings.h"

namespace saber::reuse {
namespace {

// Returns the name of the class that GoogleTest generates for a test.
std::string classOf(std::string name) {
  std::ranges::replace(name, '.', '_');
  return name + "_Test";
}

// GoogleTest runs `Suite.Name` as `Prefix/Suite.Name/3` or as `Suite/3.Name` if it has parameters.
std::string nameInSource(const RecordedTest& test) {
  if (const std::size_t end = test.name.find(kDoctestSuiteSeparator);
      test.framework == Framework::Doctest && end != std::string::npos)
    return test.name.substr(end + kDoctestSuiteSeparator.size());
  const std::size_t dot = test.name.find('.');
  if (test.framework != Framework::GoogleTest || dot == std::string::npos) return test.name;
  std::string suite = test.name.substr(0, dot);
  if (const std::size_t slash = suite.rfind('/'); slash != std::string::npos) {
    const bool isTyped = suite.find_first_not_of("0123456789", slash + 1) == std::string::npos;
    suite = isTyped ? suite.substr(0, slash) : suite.substr(slash + 1);
  }
  return suite + test.name.substr(dot, test.name.find('/', dot) - dot);
}

// The framework whose test macro generated this function, if any.
std::optional<Framework> generatorOf(const Function& function) {
  const auto has = [&](std::string_view part) { return function.name.find(part) != std::string::npos; };
  if (function.name.ends_with("::TestBody")) return Framework::GoogleTest;
  if (has("C_A_T_C_H") || has("CATCH2_INTERNAL_TEST")) return Framework::Catch2;
  if (has("DOCTEST_ANON_")) return Framework::Doctest;
  return std::nullopt;
}

}  // namespace

bool isTestFile(const std::string& shortPath) {
  const bool isOutsideRoot = shortPath.starts_with('/');
  const std::set<std::string_view> testWords{"test",       "tests",    "unittest", "unittests",
                                             "testing",    "testutil", "gtest",    "gmock",
                                             "googletest", "doctest",  "catch2"};
  return std::ranges::any_of(wordsOfName(isOutsideRoot ? shortPath.substr(shortPath.rfind('/')) : shortPath),
                             [&](const std::string& word) { return testWords.contains(word); });
}

std::vector<Definition> referencesOf(const Program& program, Definition from) {
  std::vector<Definition> found;
  for (const std::string& symbol : program.function(from).references) {
    const Program::Target target = program.resolve(from.unit, symbol);
    if (const auto* at = std::get_if<Definition>(&target)) found.push_back(*at);
  }
  return found;
}

KnownTests::KnownTests(Sources& sources, const store::Workspace& workspace) : sources_(sources) {
  const Program& program = sources.program;
  std::map<std::string, bool> testFiles;
  for (const FunctionId id : program.functions()) {
    const auto [file, isNew] = testFiles.try_emplace(analysis::shortFile(program, id));
    if (isNew) file->second = isTestFile(file->first);
    isTestCode_.push_back(file->second);
  }
  for (std::size_t unit = 0; unit < program.unitCount(); ++unit) findIn(static_cast<UnitId>(unit));
  for (std::size_t i = 0; i < tests_.size(); ++i) tests_[i].targets = targetsOf(bodies_[i]);
  for (const CodeBase& codeBase : program.codeBases()) addRecorded(codeBase, workspace);
  rank();
}

void KnownTests::findIn(UnitId unit) {
  const Program& program = sources_.program;
  const std::vector<Function>& functions = program.unit(unit).functions;
  const auto add = [&](Definition body, std::string name, Framework framework) {
    if (program.home(program.functionAt(body)) != body) return;
    const Function& function = program.function(body);
    tests_.push_back({std::move(name), function.file, function.line, unit, framework});
    bodies_.push_back(body);
  };

  // The test macros of each file, keyed both by GoogleTest's class name and by line number.
  std::map<std::string_view, std::map<std::string, const Declaration*>> macros;
  std::set<std::string_view> classes;
  for (std::uint32_t index = 0; index < functions.size(); ++index) {
    const Function& function = functions[index];
    if (const std::optional<Framework> framework = generatorOf(function)) {
      const bool isGoogleTest = framework == Framework::GoogleTest;
      const auto [file, isNew] = macros.try_emplace(function.file);
      for (const Declaration& test :
           isNew ? std::span(sources_.outline(function.file).declarations) : std::span<const Declaration>()) {
        if (test.kind == DeclarationKind::Test)
          file->second[classOf(test.name)] = file->second[std::to_string(test.line)] = &test;
      }
      const auto test =
          file->second.find(isGoogleTest ? withoutTemplateArguments(lastPart(qualifierOf(function.name)))
                                         : std::to_string(function.line));
      isTestCode_[indexOf(program.functionAt({unit, index}))] = true;
      if (test == file->second.end()) continue;
      add({unit, index}, test->second->name, *framework);
      if (!isGoogleTest) continue;
      const TypeRef owner{&program.unit(unit), function.owner};
      classes.insert(owner->name);
      if (!owner->fields.empty()) classes.insert(owner.sibling(owner->fields[0].type)->name);
    } else if (function.name == "main" && isTestCode(program.functionAt({unit, index}))) {
      // Without a framework, or with one like Unity, a test is a function that `main` refers to.
      for (const Definition named : referencesOf(program, {unit, index})) {
        const Function& test = program.function(named);
        if (test.file == function.file && test.kind == FunctionKind::Free && test.parameters.empty())
          add(named, test.name, Framework::WholeProgram);
      }
    }
  }
  // Fixtures may share a file with the code that they test.
  for (std::uint32_t index = 0; index < functions.size(); ++index) {
    if (classes.contains(program.unit(unit).type(functions[index].owner).name))
      isTestCode_[indexOf(program.functionAt({unit, index}))] = true;
  }
}

std::vector<FunctionId> KnownTests::targetsOf(Definition body) const {
  const Program& program = sources_.program;
  std::vector<Definition> helpers{body};
  std::set<FunctionId> seen{program.functionAt(body)};
  std::vector<FunctionId> targets;
  for (std::size_t next = 0; next < helpers.size(); ++next) {
    for (const Definition at : referencesOf(program, helpers[next])) {
      const FunctionId id = program.functionAt(at);
      const FunctionKind kind = program.function(at).kind;
      if (!seen.insert(id).second || kind == FunctionKind::Destructor) continue;
      if (isTestCode(id) || kind == FunctionKind::Lambda) {
        helpers.push_back(at);
      } else {
        targets.push_back(id);
      }
    }
  }
  return targets;
}

void KnownTests::addRecorded(const CodeBase& codeBase, const store::Workspace& workspace) {
  const Program& program = sources_.program;
  const std::vector<RecordedTest> recorded = store::Recordings(workspace).tests(codeBase.name);
  std::map<std::string, std::size_t> byName;
  std::set<FunctionId> bodies;
  for (std::size_t i = 0; i < bodies_.size() && !recorded.empty(); ++i) {
    if (&program.codeBase(tests_[i].unit) == &codeBase) byName.emplace(tests_[i].name, i);
    bodies.insert(program.functionAt(bodies_[i]));
  }
  for (const RecordedTest& run : recorded) {
    std::set<FunctionId> called;
    for (const Hash key : run.called) {
      if (const auto id = program.withKey(key)) called.insert(*id);
    }
    const auto isBody = [&](FunctionId id) { return bodies.contains(id); };
    if (!run.passedOrFailed() || run.isSuiteFunction() ||
        (run.framework == Framework::WholeProgram && std::ranges::any_of(called, isBody)))
      continue;
    const auto [known, isNew] = byName.try_emplace(nameInSource(run), tests_.size());
    KnownTest& test = isNew ? tests_.emplace_back(KnownTest{known->first}) : tests_[known->second];
    if (test.lastRun != LastRun::Failed) test.lastRun = run.failed() ? LastRun::Failed : LastRun::Passed;

    // If a function ran and no other code under test refers to it, the test must have called it directly,
    // from its fixture or through a pointer.
    std::erase_if(called, [&](FunctionId id) {
      return isTestCode(id) || program.function(id).kind == FunctionKind::Destructor;
    });
    std::set<FunctionId> outermost = called;
    for (const FunctionId caller : called) {
      for (const Definition callee : referencesOf(program, program.home(caller))) {
        // A constructor refers to all virtual methods of its class, without calling them.
        const bool isInVtable = program.function(caller).kind == FunctionKind::Constructor &&
                                program.function(callee).kind == FunctionKind::Method;
        if (program.functionAt(callee) != caller && !isInVtable) outermost.erase(program.functionAt(callee));
      }
    }
    for (const FunctionId id : outermost) {
      if (std::ranges::count(test.targets, id) == 0) test.targets.push_back(id);
    }
  }
}

void KnownTests::rank() {
  std::map<FunctionId, std::vector<std::tuple<bool, bool, std::size_t, const KnownTest*>>> ranked;
  for (const KnownTest& test : tests_) {
    for (const FunctionId target : test.targets) {
      const double likeness = nameLikeness(test.name, lastPart(sources_.program.function(target).name));
      ranked[target].emplace_back(test.lastRun == LastRun::Failed, likeness == 0, test.targets.size(), &test);
    }
  }
  for (auto& [target, tests] : ranked) {
    std::ranges::sort(tests);
    for (const auto& entry : tests) byTarget_[target].push_back(std::get<const KnownTest*>(entry));
  }
}

}  // namespace saber::reuse
