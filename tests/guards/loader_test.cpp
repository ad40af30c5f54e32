// Small programs go through clang and saber-ir, are loaded, and have their thunks called, confined.
#include "profiler/jit/loader.h"

#include <map>

#include "core/reason.h"
#include "report/wording/reasons.h"
#include "tests/guards/guarded.h"
#include "tests/support/compiled_file.h"
#include "tests/support/source_tree.h"

namespace saber::testing {
namespace {

enum class Tier : std::uint8_t { Quick, Optimised };

// The files of tests/guards/puzzles, as one code base.
class Puzzles {
public:
  static const Puzzles& get() {
    static const Puzzles kPuzzles;
    return kPuzzles;
  }

  const Program& program() const { return *program_; }

  std::string object(UnitId unit, Tier tier) const {
    const std::string& source = program_->unit(unit).source;
    if (source.ends_with("uncompilable.c")) throw Unsupported("it does not compile");
    return objects_.at({source, tier});
  }

  Definition find(std::string_view name) const {
    for (const FunctionId id : program_->functions()) {
      if (program_->function(id).name == name) return program_->home(id);
    }
    throw std::runtime_error("no puzzle is called " + std::string(name));
  }

private:
  Puzzles() {
    const std::filesystem::path folder = "tests/guards/puzzles";
    std::vector<CodeBase> codeBases{{.name = "puzzles", .root = sourceTree() / folder}};
    for (const char* name :
         {"subjects.c", "caller.c", "callee.c", "uncompilable.c", "library.cpp", "shared.cpp"}) {
      CompiledFile file = compileForWorker(folder / name);
      objects_[{file.unit.source, Tier::Quick}] = std::move(file.quickObject);
      objects_[{file.unit.source, Tier::Optimised}] = std::move(file.optimisedObject);
      codeBases[0].units.push_back(std::move(file.unit));
    }
    program_.emplace(std::move(codeBases));
  }

  std::optional<Program> program_;
  std::map<std::pair<std::string, Tier>, std::string> objects_;
};

class Loading : public Guarded, public ::testing::WithParamInterface<Tier> {
protected:
  // Every puzzle takes an `int` or a `long`, and returns an `int`. Gives its result, or how it ended.
  std::string call(std::string_view name, long argument = 0, std::uint8_t variant = 0) {
    const abi::Thunk thunk = loader_.function(puzzles_.find(name)).thunk;
    guards::begin({.variant = variant});
    guards::setStandardInput("7 8");
    void* arguments[] = {new (guards::allocate(16)) long(argument)};
    auto* result = reinterpret_cast<int*>(guards::allocate(16));
    const guards::Outcome outcome = guards::run([&] { thunk(arguments, result); });
    return outcome.ending == guards::Ending::Returned ? std::to_string(*result)
                                                      : report::describe(outcome.reason());
  }

  struct Case {
    const char* name;
    int argument;
    const char* expected;
  };

  // Twice over, since nothing that one call does may reach another.
  void expectAll(std::initializer_list<Case> cases) {
    confined([&] {
      for (int round = 0; round < 2; ++round) {
        for (const auto& [name, argument, expected] : cases) {
          EXPECT_EQ(call(name, argument), expected) << name << '(' << argument << ')';
        }
      }
    });
  }

  const Puzzles& puzzles_ = Puzzles::get();
  profiler::jit::Loader loader_{puzzles_.program(),
                                [this](UnitId unit) { return puzzles_.object(unit, GetParam()); }};
};

TEST_P(Loading, ContainsSubjectsThatMisbehave) {
  expectAll({
      {"loops", 0, "runs too long"},
      {"recurses", 0, "runs too long"},
      {"floods", 0, "prints too much"},
      {"hoards", 0, "allocates too much"},
      {"exits", 0, "calls exit(0)"},
      {"aborts", 0, "calls abort"},
      {"asserts", 0, "fails an assertion"},
      {"asserts", 1, "1"},
      {"readsCharacter", 0, "55"},
      {"forks", 0, "calls fork, which is not allowed"},
      {"startsThread", 5, "16"},
      {"unlinks", 0, "calls unlink, which is not allowed"},
      {"jumps", 5, "5"},
      {"jumpsNowhere", 5, "follows a bad pointer"},
      {"jumpsToASavedPlace", 5, "5"},
      {"seesFixedAddresses", 2, "1"},
  });
}

TEST_P(Loading, ChecksStackHeapAndGlobals) {
  expectAll({
      {"indexesLocal", 3, "3"},
      {"indexesLocal", 4, "writes out of bounds"},
      {"indexesHeap", 3, "0"},
      {"indexesHeap", -1, "reads out of bounds"},
      {"indexesGlobal", 2, "30"},
      {"indexesGlobal", 40, "indexes a global out of bounds"},
      {"classifies", 'a', "1"},
      {"classifies", 300, "reads out of bounds"},
  });
}

TEST_P(Loading, ShowsUpDependenceOnTheVariant) {
  confined([&] {
    for (const char* name : {"rollsDice", "tellsTime", "readsUninitialised"}) {
      const std::string first = call(name, 0, 0);
      EXPECT_NE(call(name, 0, 1), first) << name;
      EXPECT_EQ(call(name, 0, 0), first) << name;
    }
  });
}

TEST_P(Loading, LinksAcrossFiles) {
  expectAll({
      {"isEven", 10, "1"},
      {"isOdd", 10, "0"},
      {"callsOwnToupper", 'a', "-97"},
      {"allocatesDespiteOwnMalloc", 0, "1"},
      {"callsMissing", 0, "0"},
      {"callsMissing", 1, "uses missing, which nothing defines"},
      {"readsMissing", 1, "uses missingTable, which nothing defines"},
      {"testsWeak", 0, "0"},
      {"callsUncompilable", 0, "0"},
      {"callsUncompilable", 1, "uses tolower, which nothing defines"},
      {"sharesInlineStatic", 0, "2"},
  });
  confined([&] { EXPECT_THROW(loader_.load(puzzles_.find("tolower").unit), Unsupported); });
}

TEST_P(Loading, RestoresGlobalsForEveryCall) {
  expectAll({
      {"counts", 5, "105"},
      {"countsPerThread", 5, "6"},
      {"growsStaticString", 100, "133"},
      {"growsStaticVector", 100, "103"},
      {"fillsLocalStatic", 0, "calls abort"},
      {"fillsLocalStatic", 3, "3"},
      {"runsOnce", 0, "1"},
      {"wasConstructed", 0, "1"},
  });
}

TEST_P(Loading, ThrowsAndCatches) {
  expectAll({
      {"catchesAcrossFiles", 4, "4"},
      {"throwsOwn", 4, "throws Failure"},
      {"letsLibraryThrow", 9, "throws std::out_of_range"},
      {"breaksNoexcept", 0, "calls std::terminate"},
  });
}

TEST_P(Loading, CapturesStreams) {
  confined([&] {
    for (int round = 0; round < 2; ++round) {
      EXPECT_EQ(call("echoesSum"), "15");
      EXPECT_EQ(guards::printed(), "15 f 0.5 ok\n");
    }
  });
}

TEST_P(Loading, NumbersBranchesAsTheProgramDoes) {
  confined([&] {
    const Program& program = puzzles_.program();
    const std::uint32_t first = program.firstBranch(program.functionAt(puzzles_.find("callsMissing")));
    for (const int argument : {1, 0}) {
      call("callsMissing", argument);
      ASSERT_EQ(guards::branchesHit().size(), 1U);
      EXPECT_EQ(guards::branchesHit()[0]->id, first + 1 - argument);
      EXPECT_EQ(guards::branchesHit()[0]->hits, 1U);
    }
  });
}

TEST_P(Loading, LooksUpSymbolsAsAUnitSeesThem) {
  confined([&] {
    const UnitId caller = puzzles_.find("isEven").unit;
    void* imported = loader_.lookUp(caller, "toupper");
    EXPECT_EQ(imported, loader_.function(puzzles_.find("toupper")).address);
    EXPECT_EQ(loader_.lookUp(caller, "strlen"), guards::librarySymbol("strlen"));
    EXPECT_EQ(loader_.lookUp(caller, "missing"), nullptr);
    EXPECT_EQ(*static_cast<int*>(loader_.lookUp(puzzles_.find("counts").unit, "counter")), 100);
  });
}

TEST_P(Loading, HidesTheUnitsOfEarlierJobs) {
  confined([&] {
    const UnitId other = puzzles_.find("counts").unit;
    void* counter = nullptr;
    const auto units = loader_.unitsLoadedBy([&] { counter = loader_.lookUp(other, "counter"); });
    const auto variable = reinterpret_cast<long>(counter);
    const auto forbidden = reinterpret_cast<long>(loader_.lookUp(other, "reboot"));
    const auto expectInUse = [&] {
      EXPECT_EQ(call("peeks", variable), "100");
      EXPECT_EQ(call("peeks", forbidden), "calls reboot, which is not allowed");
      EXPECT_NE(loader_.symbolAround(counter), nullptr);
    };
    expectInUse();

    loader_.beginJob();
    EXPECT_EQ(call("peeks", variable), "reads out of bounds");
    EXPECT_EQ(call("peeks", forbidden), "reads out of bounds");
    EXPECT_EQ(loader_.symbolAround(counter), nullptr);

    loader_.loadAgain(units);
    expectInUse();
  });
}

TEST_P(Loading, RefusesADamagedObject) {
  confined([&] {
    profiler::jit::Loader damaged(puzzles_.program(), [](UnitId) { return std::string("no object"); });
    EXPECT_THROW(damaged.load(UnitId{0}), Unsupported);
  });
}

INSTANTIATE_TEST_SUITE_P(Tiers, Loading, ::testing::Values(Tier::Quick, Tier::Optimised),
                         [](const auto& tier) { return tier.param == Tier::Quick ? "Quick" : "Optimised"; });

}  // namespace
}  // namespace saber::testing
