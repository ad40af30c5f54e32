#include "cli/option_values.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <utility>

#include "core/error.h"

namespace saber::cli::value {
namespace {

template <class Number>
std::optional<Number> parsed(std::string_view text) {
  Number number{};
  const char* last = text.data() + text.size();
  const auto [end, error] = std::from_chars(text.data(), last, number);
  if (error != std::errc{} || end != last) return std::nullopt;
  return number;
}

template <class Choice>
Choice oneOf(std::string_view text, std::initializer_list<std::pair<std::string_view, Choice>> choices) {
  std::vector<std::string> names;
  for (const auto& [name, choice] : choices) {
    if (name == text) return choice;
    names.emplace_back(name);
  }
  throw NoSuchChoice{std::move(names)};
}

}  // namespace

std::uint64_t whole(std::string_view text, std::uint64_t least, std::uint64_t most) {
  const auto number = parsed<std::uint64_t>(text);
  if (number && *number >= least && *number <= most) return *number;
  throw InputError(fmt::format("a whole number from {} to {}", least, most));
}

double fraction(std::string_view text) {
  const auto number = parsed<double>(text);
  if (number && *number >= 0 && *number <= 1) return *number;
  throw InputError("a number from 0 to 1");
}

similarity::Weights weights(std::string_view text) {
  constexpr const char* kExpected = "three numbers such as 2,1,1, none negative and not all zero";
  if (std::ranges::count(text, ',') != 2) throw InputError(kExpected);
  std::array<double, 3> numbers{};
  double sum = 0;
  for (double& number : numbers) {
    const std::string_view part = text.substr(0, text.find(','));
    text.remove_prefix(std::min(part.size() + 1, text.size()));
    number = parsed<double>(part).value_or(-1);
    if (number < 0) throw InputError(kExpected);
    sum += number;
  }
  if (!std::isfinite(sum) || sum == 0) throw InputError(kExpected);
  return {numbers[0], numbers[1], numbers[2]};
}

scope::Glob glob(std::string_view text) {
  if (text.starts_with('!')) throw InputError("a glob with no `!` (there are both include and exclude)");
  return {std::string(text), std::filesystem::current_path()};
}

store::Shard shard(std::string_view text) {
  const std::string expected =
      "a stage (index, study, compare or all) and a share from 1/N to N/N, as in study:2/4";
  const std::size_t colon = text.find(':');
  const std::size_t slash = text.find('/', colon);
  const auto* stage = std::ranges::find(store::kStageNames, text.substr(0, colon));
  if (stage == std::end(store::kStageNames) || slash == std::string_view::npos) throw InputError(expected);
  try {
    const auto count = static_cast<unsigned>(whole(text.substr(slash + 1), 1, kMostShards));
    const auto number = static_cast<unsigned>(whole(text.substr(colon + 1, slash - colon - 1), 1, count));
    return {static_cast<store::Stage>(stage - store::kStageNames), number - 1, count};
  } catch (const InputError&) {
    throw InputError(expected);
  }
}

Format format(std::string_view text) {
  using enum Format;
  return oneOf<Format>(text, {{"text", Text},
                              {"json", Json},
                              {"html", Html},
                              {"sarif", Sarif},
                              {"xml", Xml},
                              {"markdown", Markdown}});
}

Framework framework(std::string_view text) {
  using enum Framework;
  return oneOf<Framework>(
      text, {{"gtest", GoogleTest}, {"catch2", Catch2}, {"doctest", Doctest}, {"c", WholeProgram}});
}

Colour colour(std::string_view text) {
  using enum Colour;
  return oneOf<Colour>(text, {{"auto", Auto}, {"always", Always}, {"never", Never}});
}

analysis::UseCase useCase(std::string_view text) {
  using enum analysis::UseCase;
  return oneOf<analysis::UseCase>(
      text, {{"baseline", Baseline}, {"debug", Debug}, {"refactor", Refactor}, {"feature", Feature}});
}

std::vector<analysis::Exclusion> kinds(std::string_view text) {
  using enum analysis::Exclusion;
  std::vector<analysis::Exclusion> found;
  for (std::size_t start = 0, end = 0; end < text.size(); start = end + 1) {
    end = std::min(text.find(',', start), text.size());
    found.push_back(
        oneOf<analysis::Exclusion>(text.substr(start, end - start),
                                   {{"tests", Test}, {"generated", Generated}, {"vendored", Vendored}}));
  }
  return found;
}

}  // namespace saber::cli::value
