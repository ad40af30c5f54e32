#include "profiler/conversion/leaves.h"

namespace saber::profiler {
namespace {

std::string memberName(const std::string& holder, const std::string& member) {
  if (member.empty()) return holder;
  if (member == "*") return member + holder;
  return holder == "this" ? member : holder + '.' + member;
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

std::vector<Leaf> leavesOf(const std::string& name, const Shape& shape, std::uint32_t slot) {
  std::vector<Leaf> leaves;
  collect({name, &shape, {slot, {}}}, leaves);
  return leaves;
}

}  // namespace saber::profiler
