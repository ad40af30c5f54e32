#include "profiler/sequences/call_sequence.h"

#include <algorithm>
#include <span>

namespace saber::profiler::sequences {

void insertStep(CallSequence& sequence, std::size_t at, CallStep step) {
  for (CallStep& later : std::span(sequence).subspan(at)) {
    for (std::size_t& link : later.links) link += link != kNoStep && link >= at;
  }
  sequence.insert(sequence.begin() + at, std::move(step));
}

CallSequence filtered(const CallSequence& sequence, std::vector<bool> wanted) {
  CallSequence left;
  std::vector<std::size_t> places(sequence.size(), kNoStep);
  const auto isGone = [&](std::size_t link) { return link != kNoStep && !wanted[link]; };
  for (std::size_t i = 0; i < sequence.size(); ++i) {
    wanted[i] = wanted[i] && std::ranges::none_of(sequence[i].links, isGone);
    if (!wanted[i]) continue;
    places[i] = left.size();
    for (std::size_t& link : left.emplace_back(sequence[i]).links)
      link = link == kNoStep ? link : places[link];
  }
  return left;
}

CallSequence without(const CallSequence& sequence, std::size_t step) {
  std::vector<bool> wanted(sequence.size(), true);
  wanted[step] = false;
  return filtered(sequence, std::move(wanted));
}

void redirect(CallSequence& sequence, std::size_t first, std::size_t from, std::size_t to) {
  for (CallStep& step : std::span(sequence).subspan(first)) std::ranges::replace(step.links, from, to);
}

Recipe recipeFor(const CallSequence& sequence, std::size_t maker, std::size_t end) {
  std::vector<bool> wanted(sequence.size());
  wanted[maker] = true;
  for (std::ptrdiff_t known = 0; std::ranges::count(wanted, true) > known;) {
    known = std::ranges::count(wanted, true);
    for (std::size_t i = end; i-- > 0;) {
      // A step is assumed to change only its first argument.
      const std::vector<std::size_t>& links = sequence[i].links;
      if (!links.empty() && links[0] != kNoStep && wanted[links[0]]) wanted[i] = true;
      for (const std::size_t link : links) {
        if (wanted[i] && link != kNoStep) wanted[link] = true;
      }
    }
  }
  return {filtered(sequence, wanted),
          static_cast<std::size_t>(std::count(wanted.begin(), wanted.begin() + maker, true))};
}

Value valuesOf(const CallSequence& sequence) {
  Value values = Value::record();
  for (const CallStep& step : sequence) values.items.push_back(step.values);
  return values;
}

CallSequence withValues(CallSequence sequence, const Value& values) {
  for (std::size_t i = 0; i < sequence.size(); ++i) sequence[i].values = values.items[i];
  return sequence;
}

}  // namespace saber::profiler::sequences
