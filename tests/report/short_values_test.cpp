#include "report/short_values.h"

#include <gmock/gmock.h>

namespace saber::report {
namespace {

using namespace ::testing;

TEST(ShortValues, KeepThePartOfALongResultThatDiffers) {
  const std::string same(5000, 'a');
  const ShownCall call = shortened({{"n = 1", "n = 1"}, {same + "left" + same, same + "right" + same}});
  EXPECT_THAT(call.outputs[0], AllOf(StartsWith("… a"), HasSubstr("left"), EndsWith("a …"), SizeIs(Lt(100))));
  EXPECT_THAT(call.outputs[1], AllOf(HasSubstr("right"), SizeIs(Lt(100))));
  EXPECT_EQ(call.inputs[0], "n = 1");
}

TEST(ShortValues, KeepBothEndsOfALongInput) {
  const std::string input = "text = " + std::string(5000, 'a') + ", n = 7";
  EXPECT_THAT(shortened({{input, input}, {"1", "2"}}).inputs[1],
              AllOf(StartsWith("text = "), EndsWith("n = 7"), SizeIs(Lt(400))));
}

}  // namespace
}  // namespace saber::report
