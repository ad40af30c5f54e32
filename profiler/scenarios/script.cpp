#include "profiler/scenarios/script.h"

#include <algorithm>
#include <span>

namespace saber::profiler {

void insertAct(Script& script, std::size_t at, Act act) {
  for (Act& later : std::span(script).subspan(at)) {
    for (std::size_t& link : later.links) link += link != kNoAct && link >= at;
  }
  script.insert(script.begin() + at, std::move(act));
}

Script filtered(const Script& script, std::vector<bool> wanted) {
  Script left;
  std::vector<std::size_t> places(script.size(), kNoAct);
  const auto isGone = [&](std::size_t link) { return link != kNoAct && !wanted[link]; };
  for (std::size_t i = 0; i < script.size(); ++i) {
    wanted[i] = wanted[i] && std::ranges::none_of(script[i].links, isGone);
    if (!wanted[i]) continue;
    places[i] = left.size();
    for (std::size_t& link : left.emplace_back(script[i]).links) link = link == kNoAct ? link : places[link];
  }
  return left;
}

Script without(const Script& script, std::size_t act) {
  std::vector<bool> wanted(script.size(), true);
  wanted[act] = false;
  return filtered(script, std::move(wanted));
}

void redirect(Script& script, std::size_t first, std::size_t from, std::size_t to) {
  for (Act& act : std::span(script).subspan(first)) std::ranges::replace(act.links, from, to);
}

Recipe recipeFor(const Script& script, std::size_t maker, std::size_t end) {
  std::vector<bool> wanted(script.size());
  wanted[maker] = true;
  for (std::ptrdiff_t known = 0; std::ranges::count(wanted, true) > known;) {
    known = std::ranges::count(wanted, true);
    for (std::size_t i = end; i-- > 0;) {
      // What an act changes is taken to be its first argument.
      const std::vector<std::size_t>& links = script[i].links;
      if (!links.empty() && links[0] != kNoAct && wanted[links[0]]) wanted[i] = true;
      for (const std::size_t link : links) {
        if (wanted[i] && link != kNoAct) wanted[link] = true;
      }
    }
  }
  return {filtered(script, wanted),
          static_cast<std::size_t>(std::count(wanted.begin(), wanted.begin() + maker, true))};
}

Value valuesOf(const Script& script) {
  Value values = Value::record();
  for (const Act& act : script) values.items.push_back(act.values);
  return values;
}

Script withValues(Script script, const Value& values) {
  for (std::size_t i = 0; i < script.size(); ++i) script[i].values = values.items[i];
  return script;
}

}  // namespace saber::profiler
