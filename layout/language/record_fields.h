// Analyses the fields of a struct or class, so that saber can build and read objects of it. It flattens base
// classes into one list of fields, and guesses from types and names which fields are the links of a list or a
// tree (next, previous, parent, children).
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "layout/catalog.h"

namespace saber::layout {

struct FlatField {
  std::string name;
  // The name in lower case, without underscores or an `m_`: "m_itemCount" becomes "itemcount".
  std::string plainName;
  TypeRef type;  // resolved to its definition
  std::uint64_t bitOffset = 0;
  std::uint32_t bitWidth = 0;

  std::size_t offset() const { return bitOffset / 8; }
  bool operator==(const FlatField&) const = default;
};

// A record whose bases and anonymous structs are replaced by their fields. A base from a library stays one
// field.
struct FlatRecord {
  std::vector<FlatField> fields;
  bool hasConstructors = false;
  bool hasPrivateFields = false;
  bool hasVtable = false;
  bool hasUnplacedBase = false;  // it has a base that is virtual or never defined
};
// The result is empty for a type that is not a record.
FlatRecord flatten(Catalog& catalog, TypeRef record);

// The fields through which a record points to other records of its own type.
struct Links {
  std::vector<FlatField> forward;
  std::optional<FlatField> next;      // the one of `forward` that leads to a sibling
  std::optional<FlatField> previous;  // the back link of `next`
  std::optional<FlatField> parent;    // the back link of the rest of `forward`

  bool isList() const { return forward.size() == 1 && next; }
};
Links linksOf(Catalog& catalog, TypeRef record);

// True for "children" and "items", but not for "rhs" or "address".
bool isPlural(std::string_view plainName);

}  // namespace saber::layout
