#include "profiler/conversion/member_setter.h"

#include <algorithm>

#include "generation/conform.h"
#include "generation/generator.h"
#include "profiler/execution/context.h"
#include "profiler/execution/objects.h"
#include "runtime/guards/guards.h"

namespace saber::profiler::conversion {
namespace {

using namespace execution;

constexpr int kTrials = 10;

struct Trial {
  Value call;
  Value state;  // the object afterwards, at the index of its slot
};

// Builds several objects, each by the calls in `before` and then one call of the operation.
std::vector<Trial> tryOut(const Slot& slot, const Operation& operation, std::span<const Value> before) {
  generation::Generator generator(0, {});
  std::vector<Trial> trials;
  for (int i = 0; i < kTrials; ++i) {
    Value calls{ValueKind::Calls, 0, 0, {before.begin(), before.end()}};
    generator.makeCall(calls.items.emplace_back(), operation, generation::InputStyle::Plain, 0);
    Frame frame{};
    guards::begin({});
    if (!slot.build(calls, frame)) continue;
    Trial& trial = trials.emplace_back(calls.items.back(), Value::record(std::vector<Value>(slot.index + 1)));
    layout::Reading reading{execution::arena()};
    slot.read(frame, trial.state.items.back(), reading);
  }
  return trials;
}

bool always(const std::vector<Trial>& trials, FunctionRef<bool(const Trial&)> holds) {
  return trials.size() >= kTrials / 3 && std::ranges::all_of(trials, holds);
}

std::optional<Leaf> findArgument(const Operation& operation, const std::vector<Trial>& trials,
                                 FunctionRef<bool(const Value& argument, const Trial&)> matches) {
  for (std::uint32_t i = 0; i < operation.parameters.size(); ++i) {
    std::vector<Leaf> candidates = leavesOf({}, *operation.parameters[i].shape, i);
    candidates.push_back({{}, operation.parameters[i].shape, {i, {}}});
    for (const Leaf& leaf : candidates) {
      if (always(trials, [&](const Trial& trial) { return matches(leaf.path.in(trial.call), trial); }))
        return leaf;
    }
  }
  return std::nullopt;
}

std::optional<Leaf> argumentEchoedIn(const Leaf& member, const Operation& operation,
                                     const std::vector<Trial>& trials) {
  return findArgument(operation, trials, [&](const Value& argument, const Trial& trial) {
    return order(argument, member.path.in(trial.state)) == 0;
  });
}

}  // namespace

MemberSetter::MemberSetter(const Slot& slot, std::span<const Leaf> members) : sources_(members.size()) {
  learnMaker(slot, members);
  if (calls_.empty()) return;
  for (const Operation& step : slot.object->shape().as<ObjectShape>()->steps) {
    if (!step.parameters.empty()) learnStep(slot, members, step);
  }
}

void MemberSetter::learnMaker(const Slot& slot, std::span<const Leaf> members) {
  std::ptrdiff_t most = -1;
  for (const Operation& maker : slot.object->shape().as<ObjectShape>()->makers) {
    const std::vector<Trial> trials = tryOut(slot, maker, {});
    if (trials.empty()) continue;
    std::vector<std::optional<Source>> sources(members.size());
    for (std::size_t i = 0; i < members.size(); ++i) {
      if (auto argument = argumentEchoedIn(members[i], maker, trials))
        sources[i] = Source{0, std::move(argument)};
    }
    const auto echoes = std::ranges::count_if(sources, [](const auto& source) { return source.has_value(); });
    if (echoes <= most) continue;
    most = echoes;
    sources_ = std::move(sources);
    calls_ = {trials.front().call};
  }
}

void MemberSetter::learnStep(const Slot& slot, std::span<const Leaf> members, const Operation& step) {
  const std::vector<Trial> trials = tryOut(slot, step, std::span(calls_).first(1));
  bool isUsed = false;
  for (std::size_t i = 0; i < members.size(); ++i) {
    if (sources_[i]) continue;
    const auto onlyItemIs = [&](const Value& item, const Trial& trial) {
      const Value& list = members[i].path.in(trial.state);
      return list.isList() && list.items.size() == 1 && order(list.items[0], item) == 0;
    };
    if (auto argument = argumentEchoedIn(members[i], step, trials)) {
      sources_[i] = Source{calls_.size(), std::move(argument)};
    } else if (auto item = findArgument(step, trials, onlyItemIs)) {
      sources_[i] = Source{calls_.size(), std::move(item), &step};
    } else if (always(trials, [&](const Trial& trial) {
                 return onlyItemIs(Value::record(trial.call.items), trial);
               })) {
      sources_[i] = Source{calls_.size(), std::nullopt, &step};
    }
    isUsed |= sources_[i].has_value();
  }
  if (isUsed) calls_.push_back(trials.front().call);
}

bool MemberSetter::add(const Source& source, const Value& items, Value& calls) const {
  const Shape arguments{
      RecordShape{.members = source.argument ? std::vector<Member>() : source.adder->parameters}};
  for (const Value& item : items.items) {
    Value& call = calls.items.emplace_back(calls_[source.call]);
    if (source.argument) {
      if (!generation::convert(item, *source.argument->shape, source.argument->path.in(call))) return false;
    } else {
      Value record;
      if (!generation::convert(item, arguments, record)) return false;
      call.items = std::move(record.items);
    }
  }
  return items.isList();
}

bool MemberSetter::make(std::span<const Value* const> members, Value& calls) const {
  for (std::size_t i = 0; i < members.size(); ++i) {
    if (members[i] && !sources_[i]) return false;
  }
  calls.setItems(ValueKind::Calls, 1);
  calls.items[0] = calls_.at(0);
  for (std::size_t call = 0; call < calls_.size(); ++call) {
    bool isMade = call == 0;
    for (std::size_t i = 0; i < members.size(); ++i) {
      if (!members[i] || sources_[i]->call != call) continue;
      const Source& source = *sources_[i];
      if (source.adder) {
        if (!add(source, *members[i], calls)) return false;
        continue;
      }
      if (!std::exchange(isMade, true)) calls.items.push_back(calls_[call]);
      if (!generation::convert(*members[i], *source.argument->shape,
                               source.argument->path.in(calls.items.back())))
        return false;
    }
  }
  return true;
}

}  // namespace saber::profiler::conversion
