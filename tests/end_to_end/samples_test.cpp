// The outcomes that samples/README.md promises.
#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "tests/end_to_end/harness.h"

namespace saber::testing {
namespace {

using namespace ::testing;
using Json = nlohmann::json;

Json link(const char* subject, const char* candidate) {
  return {{"subject", subject}, {"candidate", candidate}};
}

TEST(Shop, FindsWhatWasWrittenTwiceAndTheBug) {
  const Project project;
  project.copy("samples/shop");
  const Findings found = project.detect({"shop"});
  EXPECT_TRUE(found.grouped("count_flags", "shop::optionsChosen"));
  EXPECT_TRUE(found.grouped("limit", "shop::clampQuantity")) << "arguments in another order";
  EXPECT_TRUE(found.grouped("upcase", "shop::shout")) << "in place against a returned copy";
  EXPECT_TRUE(found.grouped("largest", "shop::dearest")) << "pointer and length against a vector";
  EXPECT_FALSE(found.grouped("shop::total", "shop::dearest"));
  EXPECT_FALSE(found.grouped("is_leap", "shop::hasLeapDay"));
  EXPECT_TRUE(found.nearTwins("is_leap", "shop::hasLeapDay"));
  EXPECT_EQ(found.status("luhn_ok"), "analysed");
  EXPECT_EQ(found.status("has_receipt"), "analysed");
  EXPECT_EQ(found.status("fatal"), "skipped");

  EXPECT_EQ(project.json({"report"}), found.json());
  const Findings listed(project.json({"list"}));
  EXPECT_EQ(listed.json().at("functions"), found.json().at("functions"));
  EXPECT_EQ(listed.function("shop::hasLeapDay").at("complexity"), 3);
  EXPECT_THAT(project.output({"list"}),
              AllOf(HasSubstr("int limit(int low, int high, int value)"), HasSubstr("skipped: ")));
}

TEST(Lookalikes, DifferWithWitnessesThatCanBeCheckedByEye) {
  const Project project;
  project.copy("samples/lookalikes");
  const Findings found = project.detect({"lookalikes"});
  EXPECT_THAT(found.json().at("groups"), IsEmpty());

  const Json sign = project.json({"compare", "magnitude", "identity"});
  ASSERT_EQ(sign.at("verdict"), "differs");
  EXPECT_EQ(sign.at("witness").at("input"), "x = -1");
  EXPECT_EQ(sign.at("witness").at("subject"), "1");
  EXPECT_EQ(sign.at("witness").at("candidate"), "-1");

  for (const auto& [first, second] :
       {std::pair("difference", "distance"), std::pair("copy_sorted", "copy")}) {
    const Json pair = project.json({"compare", first, second});
    ASSERT_EQ(pair.at("verdict"), "differs") << first;
    EXPECT_NE(pair.at("witness").at("subject"), pair.at("witness").at("candidate")) << first;
  }
}

TEST(Conversion, MapsAFieldToAStreamAndAnArgumentToAGlobal) {
  const Project project;
  project.copy("samples/conversion");
  EXPECT_THAT(project.detect({"conversion"}).candidates("repeatName"), Contains("dupString"));

  const Json pair = project.json({"compare", "repeatName", "dupString"});
  EXPECT_EQ(pair.at("verdict"), "differs");
  EXPECT_TRUE(pair.at("witness").is_object());
  EXPECT_THAT(pair.at("mapping").at("inputs"),
              UnorderedElementsAre(link("p.name", "in"), link("n", "repeat_count")));
}

TEST(Sorting, InsertionAndShiftedSelectionSortAreOnlyMetamorphicClones) {
  const Project project;
  project.copy("samples/sorting/metamorphic.cpp");
  const Findings byProperties = project.detect({"--weights", "0,0,1", "metamorphic.cpp"});
  EXPECT_THAT(byProperties.candidates("insertionSort"), Contains("selectionSortAndShift"));

  const Findings byResults = project.detect({"--weights", "1,0,0"});
  EXPECT_FALSE(byResults.grouped("insertionSort", "selectionSortAndShift"));
  EXPECT_THAT(byResults.candidates("insertionSort"), Not(Contains("selectionSortAndShift")));
}

TEST(Sorting, BubbleSortsAreTraceClonesAndMergeSortIsLessSo) {
  const Project project;
  project.copy("samples/sorting/traces.c");
  const Words ranked = project.detect({"--weights", "0,1,0", "traces.c"}).candidates("bubble_sort_ints");
  ASSERT_THAT(ranked, Not(IsEmpty()));
  EXPECT_EQ(ranked.front(), "bubble_sort_doubles");
  EXPECT_GT(project.json({"compare", "bubble_sort_ints", "bubble_sort_doubles"}).at("trace").get<double>(),
            project.json({"compare", "bubble_sort_ints", "merge_sort"}).at("trace").get<double>());
}

TEST(Pasted, ALoopIsFoundInsideALargerFunction) {
  const Project project;
  project.copy("samples/pasted");
  const Findings found = project.detect({"pasted"});
  const Json& part = found.clone("checksum", "describe_packet").at("part");
  ASSERT_TRUE(part.is_object());
  EXPECT_EQ(part.at("inside"), found.function("describe_packet").at("id"));
  // The pasted lines are 33 to 41; the loops before and after end at 29 and begin at 44.
  EXPECT_THAT(part.at("first_line").get<int>(), AllOf(Gt(29), Le(35)));
  EXPECT_THAT(part.at("last_line").get<int>(), AllOf(Ge(39), Le(44)));
}

TEST(Refactor, OffersTheSimplestFirstAndNothingUnsafe) {
  const Project project;
  project.copy("samples/refactor");
  const Findings found = project.detect({"--use-case", "refactor", "--top", "0", "refactor"});
  EXPECT_EQ(found.json().at("use_case"), "refactor");
  EXPECT_THAT(found.candidates("median_nested"), ElementsAre("median_xor", "median_clamped"));
  EXPECT_THAT(found.candidates("median_xor"), Not(Contains("median_clamped")));
  EXPECT_THAT(project.output({"report"}), HasSubstr("use median_xor("));

  const Findings all =
      project.detect({"--use-case", "refactor", "--all", "--top", "0", "--subject", "median_xor"});
  EXPECT_THAT(all.candidates("median_xor"), IsSupersetOf({"median_clamped", "median_nested"}));
  EXPECT_THAT(all.candidates("median_xor"),
              Each(Not(AnyOf("median_of_readings", "median_of_distinct", "median_short"))));
}

TEST(Feature, FindsAClassInAnotherCodeBase) {
  const Project project;
  project.copy("samples/feature");
  const Findings found =
      project.detect({"--use-case", "feature", "--subject", "History", "feature/app", "feature/library"});
  EXPECT_EQ(found.clone("History::peak", "stats::Series::highest").at("verdict"), "equivalent");
  EXPECT_EQ(found.clone("History::countAbove", "stats::Series::exceeding").at("verdict"), "equivalent");
  ASSERT_THAT(found.json().at("classes"), SizeIs(1));
  EXPECT_EQ(found.json().at("classes")[0].at("candidate"), "stats::Series");
  EXPECT_EQ(found.json().at("sites").at(0).at("codebase"), "library");
}

}  // namespace
}  // namespace saber::testing
