// What the fields of a record are for, as far as their types and names tell.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "profiler/layout/catalog.h"

namespace saber::layout {

struct FlatField {
  std::string name;
  // In lower case, without underscores or an `m_`: "m_itemCount" is "itemcount".
  std::string plainName;
  TypeRef type;  // completed
  std::uint64_t bitOffset = 0;
  std::uint32_t bitWidth = 0;

  std::size_t offset() const { return bitOffset / 8; }
  bool operator==(const FlatField&) const = default;
};

// A record with its bases and anonymous structs dissolved. A base from a library stays one field.
struct FlatRecord {
  std::vector<FlatField> fields;
  bool hasConstructors = false;
  bool hasPrivateFields = false;
  bool hasVtable = false;
  bool hasUnplacedBase = false;  // virtual, or never defined
};
// Of anything but a record it is empty.
FlatRecord flatten(Catalog& catalog, TypeRef record);

// The fields by which a record leads to others of its type.
struct Links {
  std::vector<FlatField> forward;
  std::optional<FlatField> next;      // the one of `forward` that leads to a sibling
  std::optional<FlatField> previous;  // mirrors `next`
  std::optional<FlatField> parent;    // mirrors the rest of `forward`

  bool isList() const { return forward.size() == 1 && next; }
};
Links linksOf(Catalog& catalog, TypeRef record);

// "children", "items"; not "rhs" or "address".
bool isPlural(std::string_view plainName);
bool isOneOf(std::string_view word, std::initializer_list<std::string_view> words);

}  // namespace saber::layout
