// A std::any is built as if it were a variant of nothing, int, double and std::string.
//
// It cannot be read. Only its manager function knows the type that it holds, and that function is user code
// once the user has assigned to it.
#include <any>
#include <array>

#include "layout/catalog.h"
#include "layout/library/alternatives.h"

namespace saber::layout {
namespace {

// The user's file need not mention the types that are held, so they are described here. The first four follow
// void in the order of the alternatives.
const Unit& heldTypes() {
  const auto record = [](const char* name, std::size_t size, std::vector<TypeId> arguments = {}) {
    return Type{.kind = TypeKind::Record,
                .name = name,
                .templateName = name,
                .size = size,
                .alignment = size == 1 ? 1U : 8U,
                .arguments = std::move(arguments)};
  };
  static const Unit kUnit{
      .types = {{},
                record("std::monostate", 1),
                {.kind = TypeKind::Integer, .name = "int", .size = 4, .alignment = 4, .isSigned = true},
                {.kind = TypeKind::Real, .name = "double", .size = 8, .alignment = 8, .isSigned = true},
                record("std::basic_string", sizeof(std::string), {TypeId{5}, TypeId{6}, TypeId{7}}),
                {.kind = TypeKind::Character, .name = "char", .size = 1, .isSigned = true},
                record("std::char_traits", 1),
                record("std::allocator", 1)}};
  return kUnit;
}

std::byte* managerOf(const std::any& example) {
  return loadPointer(&example);
}

// {manager, union {the object if it fits in a word, a pointer to it}}. The managers are saber's own. The
// user's any_cast accepts them, because it compares type_infos when the managers differ.
class AnyLayout final : public AlternativesLayout {
public:
  AnyLayout(Catalog& catalog, TypeRef type) : AlternativesLayout(catalog, type) {
    std::vector<const TypeLayout*> alternatives;
    for (std::size_t index = 1; index <= managers_.size(); ++index)
      alternatives.push_back(&catalog.of({&heldTypes(), static_cast<TypeId>(index)}));
    setAlternatives(type->templateName, std::move(alternatives));
    hidesState = true;
  }

  bool build(const Value& value, std::byte* at, Memory& memory) const override {
    const TypeLayout& held = *parts[activeIndex(value)];
    store(at, managers_[activeIndex(value)]);
    if (held.size <= kWord) return buildActive(value, at + kWord, memory);
    std::byte* block = memory.allocate(held.size, held.alignment);
    store(at + kWord, block);
    return block != nullptr && buildActive(value, block, memory);
  }

  void read(const std::byte* /*at*/, Value& value, Reading& /*reading*/) const override {
    value.setItems(ValueKind::Record, 1 + parts.size());
    for (Value& item : value.items) item.set(ValueKind::Unknown);
    value.items[1].set(ValueKind::Record);  // the empty alternative has no contents that could be unknown
  }

private:
  std::array<std::byte*, 4> managers_{nullptr, managerOf(0), managerOf(0.0), managerOf(std::string())};
};

const TypeLayout& any(Catalog& catalog, TypeRef type) {
  return type->size == sizeof(std::any) ? catalog.make<AnyLayout>(catalog, type) : catalog.refuse(type);
}

const Recogniser kAny{{"std::any"}, any};

}  // namespace
}  // namespace saber::layout
