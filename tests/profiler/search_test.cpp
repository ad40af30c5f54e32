// profiler/study/search_loop.h: which inputs the loop attends to, on inputs that are plain numbers.
#include <map>

#include "profiler/study/search_loop.h"
#include "tests/profiler/fixture.h"

namespace saber::profiler::testing {
namespace {

// Finds nothing new, and notes what the loop asks for.
class IdleKind final : public study::InputKind<int> {
public:
  study::Merit attempt(int&) override { return {}; }
  void observe(const int& input, study::OperandLog&) override { observed.push_back(input); }
  bool isOver() const override { return false; }
  void generate(int&) override {}
  void mutate(int&, const int& parent) override { ++children[parent]; }
  int roundLength(const int&) const override { return 1; }
  void replaceOperands(const int&, const generation::Operands&, FunctionRef<bool(int&)>) override {}

  std::vector<int> observed;
  std::map<int, int> children;
};

TEST(SearchLoop, FavoursInputsThatReachTheGoal) {
  IdleKind kind;
  Random random(1);
  study::SearchLoop<int> loop(kind, random, 100);
  for (int input = 0; input < 20; ++input)
    loop.keep(input, {input == 5 || input == 9 ? study::Novelty::Goal : study::Novelty::Branch});
  for (int step = 0; step < 3000; ++step) loop.step();

  EXPECT_THAT(std::vector(kind.observed.begin(), kind.observed.begin() + 3), ElementsAre(5, 9, 0));
  EXPECT_NEAR(kind.children[5] + kind.children[9], 2000, 150);
  EXPECT_GT(kind.children[9], 2 * kind.children[5]);
}

}  // namespace
}  // namespace saber::profiler::testing
