// The layout of a type whose objects a Delegate builds and reads (see delegate.h).
#pragma once

#include "core/type_traits.h"
#include "layout/delegate.h"
#include "layout/type_layout.h"

namespace saber::layout {

class DelegatedLayout final : public TypeLayout {
public:
  DelegatedLayout(Catalog& catalog, TypeRef type, Delegate& delegate)
      : TypeLayout(catalog, type), type_(type), delegate_(delegate) {
    shape = delegate.shapeOf(type);
  }

  bool build(const Value& value, std::byte* at, Memory& /*memory*/) const override {
    return delegate_.build(type_, value, at);
  }
  void read(const std::byte* at, Value& value, Reading& /*reading*/) const override {
    delegate_.read(type_, at, value);
  }

  bool isOrdered() const override { return type_->kind == TypeKind::Pointer; }
  std::weak_ordering compare(const Value& left, const Value& right) const override {
    return delegate_.comparePointers(left, right);
  }
  Hashing hashing() const override { return isOrdered() ? Hashing::Recomputed : Hashing::Unknown; }
  std::size_t hash(const std::byte* at) const override { return load<std::size_t>(at); }

private:
  TypeRef type_;
  Delegate& delegate_;
};

}  // namespace saber::layout
