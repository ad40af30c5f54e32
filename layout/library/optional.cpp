#include "layout/catalog.h"

namespace saber::layout {
namespace {

// {value, bool engaged}
class OptionalLayout final : public TypeLayout {
public:
  OptionalLayout(Catalog& catalog, TypeRef type)
      : TypeLayout(catalog, type), inner_(catalog.of(catalog.argument(type, 0))) {
    shape.form = MaybeShape{&inner_.shape};
    parts.push_back(&inner_);
  }

  bool build(const Value& value, std::byte* at, Memory& memory) const override {
    if (value.isNothing()) return true;
    store(at + inner_.size, true);
    return inner_.build(value, at, memory);
  }

  void read(const std::byte* at, Value& value, Reading& reading) const override {
    const auto engaged = load<std::uint8_t>(at + inner_.size);
    if (engaged > 1) return markBroken(value, reading);
    engaged == 0 ? value.set(ValueKind::Nothing) : inner_.read(at, value, reading);
  }

private:
  const TypeLayout& inner_;
};

const TypeLayout& optional(Catalog& catalog, TypeRef type) {
  const TypeRef inner = catalog.argument(type, 0);
  if (inner->size == 0 || inner->size >= type->size) return catalog.refuse(type);
  return catalog.make<OptionalLayout>(catalog, type);
}

const Recogniser kOptional{{"std::optional"}, optional};

}  // namespace
}  // namespace saber::layout
