#include "profiler/conversion/leaves.h"

namespace saber::profiler::conversion {
namespace {

// The record of a `char**` cursor has the members "*" and "", for the pointer and the string that it is in.
evidence::AccessPath memberName(evidence::AccessPath holder, const std::string& member) {
  if (member == "*") {
    holder.isDereferenced = true;
  } else if (!member.empty()) {
    holder.members.push_back(member);
  }
  return holder;
}

void collect(const Leaf& part, std::vector<Leaf>& leaves) {
  const auto* record = part.shape->as<RecordShape>();
  if (!record) {
    if (!part.shape->as<OpaqueShape>()) leaves.push_back(part);
    return;
  }
  for (std::uint32_t i = 0; i < record->members.size(); ++i) {
    Leaf member{memberName(part.name, record->members[i].name), record->members[i].shape, part.path};
    member.path.members.push_back(i);
    collect(member, leaves);
  }
}

}  // namespace

std::vector<Leaf> leavesOf(const evidence::AccessPath& name, const Shape& shape, std::uint32_t slot) {
  std::vector<Leaf> leaves;
  collect({name, &shape, {slot, {}}}, leaves);
  return leaves;
}

}  // namespace saber::profiler::conversion
