#include "layout/members_layout.h"

namespace saber::layout {

RecordShape& MembersLayout::setMembers(std::string name, std::vector<PlacedMember> members) {
  members_ = std::move(members);
  RecordShape& record = shape.form.emplace<RecordShape>(RecordShape{.name = std::move(name)});
  for (const PlacedMember& member : members_) {
    record.members.push_back({member.name, &member.layout->shape});
    parts.push_back(member.layout);
  }
  return record;
}

bool MembersLayout::build(const Value& value, std::byte* at, Memory& memory) const {
  std::size_t index = 0;
  for (const PlacedMember& member : members_) {
    if (!member.layout->build(itemOrNothing(value, index++), at + member.offset, memory)) return false;
  }
  return true;
}

void MembersLayout::read(const std::byte* at, Value& value, Reading& reading) const {
  if (const NestedRead nested{value, members_.size(), reading}) {
    value.setItems(ValueKind::Record, members_.size());
    Value* item = value.items.data();
    for (const PlacedMember& member : members_) member.layout->read(at + member.offset, *item++, reading);
  }
}

}  // namespace saber::layout
