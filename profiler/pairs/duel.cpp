#include "profiler/pairs/duel.h"

#include "core/assign.h"

namespace saber::profiler {

bool Duel::covers(SideIndex side, std::size_t output) const {
  return std::any_of(mapping_.outputs.begin(), mapping_.outputs.end(), [&](const Joint& joint) {
    const auto& covered = sides_[side]->outputs[joint[side]].covers;
    return std::find(covered.begin(), covered.end(), output) != covered.end();
  });
}

void Duel::use(Mapping mapping) {
  mapping_ = std::move(mapping);
  const auto& [first, second] = sides_;
  agreements_.clear();
  partnerSlots_.assign(first->subject.slots().size(), std::nullopt);
  for (const Joint& joint : mapping_.outputs) {
    agreements_.emplace_back(first->outputs[joint[0]], second->outputs[joint[1]]);
    partnerSlots_[first->outputs[joint[0]].path.slot] = second->outputs[joint[1]].path.slot;
  }
  for (const Joint& joint : mapping_.inputs) {
    auto& partner = partnerSlots_[first->inputs[joint[0]].path.slot];
    if (!partner) partner = second->inputs[joint[1]].path.slot;
  }
  for (const SideIndex side : kSides) {
    exempt_[side].clear();
    for (std::size_t i = 0; i < sides_[side]->outputs.size(); ++i) {
      const bool isExempt = sides_[side]->notes.outputs[i].role != OutputRole::Informative;
      if (isExempt && sides_[side]->outputs[i].view == View::Plain && !covers(side, i))
        exempt_[side].push_back(i);
    }
  }
}

bool Duel::carry(SideIndex from, const Run& source, std::span<const Joint> inputs, Run& target, Watch watch) {
  const Specimen& giver = *sides_[from];
  Specimen& taker = *sides_[otherSide(from)];
  for (std::uint32_t slot = 0; slot < source.input.items.size(); ++slot) {
    const auto carries = [&](const Joint& joint) { return giver.inputs[joint[from]].path.slot == slot; };
    const bool isNull = source.input.items[slot].isNothing() && giver.subject.slots()[slot].isNullable;
    if (isNull && std::none_of(inputs.begin(), inputs.end(), carries)) return false;
  }
  values_.assign(taker.inputs.size(), nullptr);
  for (const Joint& joint : inputs) values_[joint[otherSide(from)]] = &giver.input(joint[from], source);
  return taker.runOn(values_, taker.primary(), target, watch);
}

bool Duel::outputAgrees(std::size_t joint, Likeness likeness) const {
  const Value& first = runs_[0].outputs[mapping_.outputs[joint][0]];
  const Value& second = runs_[1].outputs[mapping_.outputs[joint][1]];
  if (first.kind == ValueKind::Place && second.kind == ValueKind::Place &&
      partnerSlots_[first.tag].value_or(second.tag) != second.tag) {
    return false;
  }
  return agreements_[joint](first, second, runs_[0].input, likeness);
}

Encounter Duel::compareOutputs(Likeness likeness) const {
  const Call& first = runs_[0].call;
  const Call& second = runs_[1].call;
  if (!first.returned() || !second.returned()) {
    return {first.ending == second.ending && first.detail == second.detail ? Meeting::Agreed
                                                                           : Meeting::Differed};
  }
  for (std::size_t joint = 0; joint < agreements_.size(); ++joint) {
    if (!outputAgrees(joint, likeness)) return {Meeting::Differed};
  }
  for (const SideIndex side : kSides) {
    for (const std::size_t output : exempt_[side]) {
      if (!sides_[side]->keepsRole(output, runs_[side])) return {Meeting::OutputAwoke, side, output};
    }
  }
  return {Meeting::Agreed};
}

Encounter Duel::judgeLoneCompletion(SideIndex completes) const {
  // Twins of like speed run out of fuel at slightly different sizes, which says nothing of their domains.
  constexpr std::int64_t kFarSlower = 50;
  const Call& failed = runs_[otherSide(completes)].call;
  if (failed.faulted()) return {Meeting::OneFaults, otherSide(completes)};
  const bool isOnlySlow =
      failed.ending == guards::Ending::OutOfFuel && runs_[completes].call.work * kFarSlower > failed.work;
  const bool hasNoRoom =
      failed.ending == guards::Ending::OutOfMemory || failed.trouble == Call::Trouble::Unreadable;
  return {isOnlySlow || hasNoRoom ? Meeting::NoEvidence : Meeting::OneHandles, completes};
}

Encounter Duel::meet(SideIndex from, const Input& input, Likeness likeness, Watch watch) {
  Run& source = runs_[from];
  Run& target = runs_[otherSide(from)];
  target.call.branches.clear();
  target.call.work = 0;
  assign(source.input, input);
  sides_[from]->run(source, watch);
  if (source.call.trouble == Call::Trouble::NotBuilt) return {};
  if (!carry(from, source, mapping_.inputs, target, watch)) {
    return {source.call.completed() ? Meeting::OneHandles : Meeting::NoEvidence, from};
  }
  if (source.call.completed() && target.call.completed()) return compareOutputs(likeness);
  if (source.call.completed() || target.call.completed())
    return judgeLoneCompletion(source.call.completed() ? from : otherSide(from));
  return {};
}

bool Duel::repeats(SideIndex from, const Input& input, Meeting meeting, Likeness likeness) {
  if (meet(from, input, likeness, {.variant = 1}).meeting != meeting) return false;
  const std::array hashes = {runs_[0].call.hash(), runs_[1].call.hash()};
  return meet(from, input, likeness).meeting == meeting &&
         hashes == std::array{runs_[0].call.hash(), runs_[1].call.hash()};
}

}  // namespace saber::profiler
