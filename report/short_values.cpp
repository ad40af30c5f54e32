#include "report/short_values.h"

#include <fmt/core.h>

#include <algorithm>

namespace saber::report {
namespace {

constexpr std::size_t kLongestResult = 100;
constexpr std::size_t kShownBefore = 24;
constexpr std::size_t kShownAfter = 40;
constexpr std::size_t kLongestInput = 360;
constexpr std::size_t kEndOfInput = 80;
// How far a cut is moved so that it falls between two members or items.
constexpr std::size_t kSlack = 24;

std::size_t cutAfter(const std::string& text, std::size_t at) {
  const std::size_t comma = text.find(", ", at);
  return std::min(comma - at <= kSlack ? comma : at, text.size());
}

std::size_t cutBefore(const std::string& text, std::size_t at) {
  const std::size_t comma = text.rfind(", ", at);
  return comma != std::string::npos && at - comma <= kSlack ? comma + 2 : at <= kSlack ? 0 : at;
}

std::string aroundDifference(const std::string& text, const std::string& other) {
  if (text.size() <= kLongestResult) return text;
  const std::size_t at = text == other ? 0 : std::ranges::mismatch(text, other).in1 - text.begin();
  const std::size_t start = at < kShownBefore ? 0 : cutBefore(text, at - kShownBefore);
  const std::size_t end = cutAfter(text, std::max(at, kShownBefore) + kShownAfter);
  return fmt::format("{}{}{}", start > 0 ? "… " : "", text.substr(start, end - start),
                     end < text.size() ? " …" : "");
}

std::string withoutMiddle(const std::string& text) {
  if (text.size() <= kLongestInput) return text;
  return text.substr(0, cutAfter(text, kLongestInput - 2 * kEndOfInput)) + " … " +
         text.substr(cutBefore(text, text.size() - kEndOfInput));
}

}  // namespace

ShownCall shortened(ShownCall call) {
  for (std::string& input : call.inputs) input = withoutMiddle(input);
  call.outputs = {aroundDifference(call.outputs[0], call.outputs[1]),
                  aroundDifference(call.outputs[1], call.outputs[0])};
  return call;
}

}  // namespace saber::report
