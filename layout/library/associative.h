// The base class for the layouts of std::set, std::map and their multi and unordered forms. These layouts
// build a container in memory, byte for byte as libstdc++ would, from a list of items, and read it back.
#pragma once

#include "core/function_ref.h"
#include "layout/catalog.h"
#include "layout/sequence_layout.h"

namespace saber::layout {

class AssociativeLayout : public SequenceLayout {
public:
  AssociativeLayout(Catalog& catalog, TypeRef type, Arrangement arrangement);

  // Like `refuseUnusual` in container.h, but also refuses a map whose mapped type has no known size.
  static const TypeLayout* refuseUnusualEntries(Catalog& catalog, TypeRef type, std::size_t size);

protected:
  enum class Direction : std::uint8_t { Ascending, Descending };

  // The layout of the key, which is at the start of each item.
  const TypeLayout& key() const { return *key_; }
  // Returns a template argument such as the comparator or the hasher. Index 0 follows the key, or a map's
  // mapped type.
  TypeRef policy(Catalog& catalog, std::size_t index) const {
    return catalog.argument(type_, (isMap_ ? 2 : 1) + index);
  }
  // Sets the refusal, unless there is one: "… has the comparator X, which is not known".
  void refuseUnknown(Cause cause, TypeRef policy);

  // Visits the items in the order of the keys' own operator<, which for char differs from the order of their
  // values. Skips duplicates that a unique container cannot hold. Stops and returns false as soon as `visit`
  // returns false.
  bool inKeyOrder(const Value& list, Direction direction, FunctionRef<bool(const Value&)> visit) const;

private:
  TypeRef type_;
  bool isMap_;
  bool isUnique_;
  const TypeLayout* key_;
};

}  // namespace saber::layout
