// An unchanged run of `detect` shows the saved result again. Any other run must not.
#include <gmock/gmock.h>

#include <nlohmann/json.hpp>
#include <thread>

#include "tests/end_to_end/harness.h"

namespace saber::testing {
namespace {

using ::testing::HasSubstr;
using ::testing::Not;

constexpr std::string_view kTwins = R"(
unsigned bits(unsigned n) {  // first note
  unsigned count = 0;
  for (; n; n >>= 1) count += 3 * (n & 1) + 1;
  return count;
}
unsigned weigh(unsigned n) {
  return n ? weigh(n / 2) + (n % 2 ? 4 : 1) : 0;
}
)";

class LastResult : public ::testing::Test {
protected:
  LastResult() {
    project_.write("src/twins.c", kTwins);
    // A file that was written just before it was indexed is indexed again by the next run, because its time
    // cannot show a later edit.
    std::this_thread::sleep_for(std::chrono::milliseconds(50));
    first_ = detect({});
  }

  nlohmann::json detect(Words options) const {
    options.insert(options.begin(), {"detect", "src"});
    nlohmann::json report = project_.json(options);
    report.at("stats").erase("seconds");
    return report;
  }

  void edit(std::string_view from, std::string_view to) const {
    std::string text(kTwins);
    project_.write("src/twins.c", text.replace(text.find(from), from.size(), to));
  }

  Project project_;
  nlohmann::json first_;
};

TEST_F(LastResult, IsShownAgainWithoutBeingSavedAgain) {
  const std::string stored = project_.read(".saber/workspace.db");
  EXPECT_EQ(first_.at("groups").size(), 1U);
  nlohmann::json again = project_.json({"detect"});
  again.at("stats").erase("seconds");
  EXPECT_EQ(again, first_);
  EXPECT_TRUE(project_.read(".saber/workspace.db") == stored);
}

TEST_F(LastResult, IsNotUsedForAnotherQuestion) {
  EXPECT_NE(detect({"--seed", "7"}), first_);
  EXPECT_EQ(detect({}), first_);
  EXPECT_EQ(detect({"--subject", "bits"}).at("clones").size(), 1U);
  EXPECT_EQ(detect({}).at("clones").size(), 2U);
}

TEST_F(LastResult, IsNotUsedAfterAnEditOfTheCode) {
  edit("? 4 : 1", "? 5 : 1");
  EXPECT_TRUE(detect({}).at("groups").empty());
}

TEST_F(LastResult, IsNotUsedAfterAnEditOfAComment) {
  edit("first note", "second note");
  EXPECT_THAT(project_.output({"detect", "src", "--format", "html"}), Not(HasSubstr("first note")));
  edit("first note", "saber: ignore");
  EXPECT_TRUE(detect({}).at("groups").empty());
}

}  // namespace
}  // namespace saber::testing
