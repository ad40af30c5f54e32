// Twins with other signatures are found, and near misses are refuted. The programs' names hold the answers:
// `NAME_1`, `NAME_2`, … are a family, and `NAME_miss` differs from it.
#include <gtest/gtest.h>

#include <map>
#include <nlohmann/json.hpp>

#include "tests/end_to_end/harness.h"

namespace saber::testing {
namespace {

using Json = nlohmann::json;

class Idioms : public ::testing::Test {
protected:
  static void SetUpTestSuite() {
    project = std::make_unique<Project>();
    project->copy("tests/matching/programs");
    found = std::make_unique<Findings>(
        cachedJson("idioms", [] { return project->json({"detect", "programs"}); }));
    for (const Json& function : found->json().at("functions")) {
      const std::string name = function.at("name");
      const std::size_t underscore = name.rfind('_');
      if (underscore == std::string::npos || name.find("lambda") != std::string::npos) continue;
      const std::size_t start = name.rfind(':') + 1;
      const std::string family = name.substr(start, underscore - start);
      if (name.ends_with("_miss")) {
        misses[family] = name;
      } else {
        families[family].push_back(name);
      }
    }
  }

  static void TearDownTestSuite() { project.reset(); }

  static inline std::unique_ptr<Project> project;
  static inline std::unique_ptr<Findings> found;
  static inline std::map<std::string, Words> families;
  static inline std::map<std::string, std::string> misses;
};

TEST_F(Idioms, ShareAGroupWithTheirFamilyAndNoOther) {
  ASSERT_EQ(families.size(), 32);
  for (const auto& [family, members] : families) {
    for (const auto& [otherFamily, others] : families) {
      for (const std::string& member : members) {
        for (const std::string& other : others) {
          if (member < other)
            EXPECT_EQ(found->grouped(member, other), family == otherFamily) << member << ' ' << other;
        }
      }
    }
  }
}

TEST_F(Idioms, NearMissesHaveWitnesses) {
  ASSERT_EQ(misses.size(), 8);
  project->output({"index", "programs"});
  for (const auto& [family, miss] : misses) {
    for (const std::string& member : families.at(family)) EXPECT_FALSE(found->grouped(miss, member)) << miss;
    EXPECT_EQ(project->json({"compare", miss, families.at(family).front()}).at("verdict"), "differs") << miss;
  }
}

TEST_F(Idioms, TheResultDoesNotDependOnTheNumberOfJobs) {
  const auto withJobs = [](const char* jobs) {
    Json result = project->json({"detect", "programs/idioms.c", "--workspace", jobs, "-j", jobs});
    result.erase("stats");
    return result;
  };
  EXPECT_EQ(withJobs("1"), withJobs("3"));
}

}  // namespace
}  // namespace saber::testing
