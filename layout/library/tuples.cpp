// std::pair and std::tuple.
#include <algorithm>

#include "layout/catalog.h"
#include "layout/members_layout.h"

namespace saber::layout {
namespace {

class TupleLayout final : public MembersLayout {
public:
  TupleLayout(Catalog& catalog, TypeRef type, const std::vector<Field>& fields)
      : MembersLayout(catalog, type) {
    std::vector<PlacedMember> placed;
    for (const Field& field : fields)
      placed.push_back({field.name, field.offset(), &catalog.of(type.sibling(field.type))});
    setMembers(type->templateName, std::move(placed));
  }

  bool isOrdered() const override {
    return std::all_of(parts.begin(), parts.end(), [](const TypeLayout* part) { return part->isOrdered(); });
  }

  std::weak_ordering compare(const Value& left, const Value& right) const override {
    for (std::size_t index = 0; index < members().size(); ++index) {
      const auto ordering =
          members()[index].layout->compare(itemOrNothing(left, index), itemOrNothing(right, index));
      if (ordering != 0) return ordering;
    }
    return std::weak_ordering::equivalent;
  }
};

const TypeLayout& pair(Catalog& catalog, TypeRef type) {
  std::vector<Field> fields = type->fields;
  std::erase_if(fields, [](const Field& field) { return field.role != FieldRole::Member; });
  if (fields.size() != 2) return catalog.refuse(type);
  return catalog.make<TupleLayout>(catalog, type, fields);
}

// Finds the offset of each element: element I lies at the start of the base _Head_base<I, T>. Returns how
// many were found.
std::size_t placeElements(Catalog& catalog, TypeRef type, std::uint64_t bitOffset,
                          std::vector<Field>& elements) {
  if (type->templateName == "std::_Head_base") {
    if (type->valueArguments.empty()) return 0;
    const auto index = static_cast<std::size_t>(type->valueArguments[0]);
    if (index >= elements.size()) return 0;
    elements[index].bitOffset = bitOffset;
    return 1;
  }
  std::size_t found = 0;
  for (const Field& base : type->fields) {
    found += placeElements(catalog, catalog.completed(type.sibling(base.type)), bitOffset + base.bitOffset,
                           elements);
  }
  return found;
}

const TypeLayout& tuple(Catalog& catalog, TypeRef type) {
  std::vector<Field> elements;
  for (const TypeId argument : type->arguments)
    elements.push_back({std::to_string(elements.size()), argument});
  if (placeElements(catalog, type, 0, elements) != elements.size()) return catalog.refuse(type);
  return catalog.make<TupleLayout>(catalog, type, elements);
}

const Recogniser kPair{{"std::pair"}, pair};
const Recogniser kTuple{{"std::tuple"}, tuple};

}  // namespace
}  // namespace saber::layout
