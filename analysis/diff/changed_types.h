// Finds the structs and classes whose fields differ between the revisions. Assumed memory is matched by
// offset, so it cannot serve the functions that handle them.
#pragma once

#include <map>
#include <string>

#include "analysis/diff/change.h"

namespace saber::diff {

// Ordered from the smallest change to the greatest.
enum class LayoutChange : std::uint8_t {
  None,
  Extended,  // the fields that both revisions have are where they were
  Rearranged,
};

struct ChangedType {
  LayoutChange change = LayoutChange::None;
  std::string name;
};

class ChangedTypes {
public:
  explicit ChangedTypes(const Program& program);

  // Of the class of a method.
  ChangedType ofOwner(FunctionId id) const;
  // The greatest change among the types that a function's object, parameters, result and globals lead to.
  ChangedType handledBy(FunctionId id) const;

private:
  enum class Following : std::uint8_t { Members, MembersAndPointers };
  ChangedType greatestFrom(std::vector<TypeRef> open, Following following) const;

  const Program& program_;
  std::map<std::string, LayoutChange> changes_;
};

}  // namespace saber::diff
