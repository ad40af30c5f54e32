// The common part of sets and maps, ordered or not.
#pragma once

#include "core/function_ref.h"
#include "profiler/layout/catalog.h"
#include "profiler/layout/sequence_layout.h"

namespace saber::layout {

class AssociativeLayout : public SequenceLayout {
public:
  AssociativeLayout(Catalog& catalog, TypeRef type, Arrangement arrangement);

  // As refuseUnusual does, and for a map whose values have no known size.
  static const TypeLayout* refuseUnusualEntries(Catalog& catalog, TypeRef type, std::size_t size);

protected:
  enum class Direction : std::uint8_t { Ascending, Descending };

  // It starts each item.
  const TypeLayout& key() const { return *key_; }
  // The template arguments after the key, and after the value of a map.
  TypeRef policy(Catalog& catalog, std::size_t index) const {
    return catalog.argument(type_, (isMap_ ? 2 : 1) + index);
  }
  // Sets the refusal, unless there is one: "… has the comparator X, which is not known".
  void refuseUnknown(std::string_view role, TypeRef policy);

  // Visits the items in the order of the keys' own operator<, which for char is not that of their values, and
  // skips those that a unique container cannot hold. Stops with false as soon as `visit` gives false.
  bool inKeyOrder(const Value& list, Direction direction, FunctionRef<bool(const Value&)> visit) const;

private:
  TypeRef type_;
  bool isMap_;
  bool isUnique_;
  const TypeLayout* key_;
};

}  // namespace saber::layout
