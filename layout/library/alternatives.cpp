#include "layout/library/alternatives.h"

namespace saber::layout {

void AlternativesLayout::setAlternatives(std::string name, std::vector<const TypeLayout*> alternatives) {
  parts = std::move(alternatives);
  NumberShape& index = index_.form.emplace<NumberShape>(NumberShape{NumberKind::Enum, 16, false});
  RecordShape& record = shape.form.emplace<RecordShape>(RecordShape{std::move(name), {{"index", &index_}}});
  for (const TypeLayout* alternative : parts) {
    const auto position = std::ssize(index.enumerators);
    index.enumerators.push_back({std::to_string(position), position});
    record.members.push_back({std::to_string(position), &alternative->shape});
  }
}

bool AlternativesLayout::buildActive(const Value& value, std::byte* at, Memory& memory) const {
  const std::size_t active = activeIndex(value);
  return parts[active]->build(itemOrNothing(value, 1 + active), at, memory);
}

}  // namespace saber::layout
