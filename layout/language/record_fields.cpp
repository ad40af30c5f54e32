#include "layout/language/record_fields.h"

#include <algorithm>
#include <cctype>

#include "core/text.h"
#include "layout/language/pointers.h"

namespace saber::layout {
namespace {

std::string plainNameOf(std::string_view name) {
  const bool hasPrefix = name.size() > 2 && (name[0] == 'm' || name[0] == 'p') &&
                         (name.starts_with("m_") || std::isupper(static_cast<unsigned char>(name[1])) != 0);
  std::string plain;
  for (const unsigned char letter : name.substr(hasPrefix ? 1 : 0)) {
    if (letter != '_') plain += static_cast<char>(std::tolower(letter));
  }
  return plain;
}

void addFields(Catalog& catalog, TypeRef record, std::uint64_t start, FlatRecord& flat) {
  flat.hasConstructors |= record->hasConstructors;
  for (const Field& field : record->fields) {
    const TypeRef type = catalog.completed(record.sibling(field.type));
    const std::uint64_t bitOffset = start + field.bitOffset;
    const bool isBase = field.role == FieldRole::Base;
    if (field.role == FieldRole::VtablePointer) {
      flat.hasVtable = true;
    } else if (field.role == FieldRole::VirtualBase || (isBase && type->declaredOnly)) {
      flat.hasUnplacedBase = true;
    } else if (isBase && isLibraryType(*type)) {
      const FlatRecord base = flatten(catalog, type);
      flat.hasVtable |= base.hasVtable;
      if (!base.fields.empty()) flat.fields.push_back({type->templateName, {}, type, bitOffset});
    } else if (isBase || (field.name.empty() && type->kind == TypeKind::Record)) {
      addFields(catalog, type, bitOffset, flat);
    } else {
      flat.hasPrivateFields |= !field.isPublic;
      flat.fields.push_back({field.name, plainNameOf(field.name), type, bitOffset, field.bitWidth});
    }
  }
}

// Whether `type` leads to `record`, directly or through pointers, arrays and library templates.
bool leadsTo(Catalog& catalog, TypeRef type, TypeRef record) {
  type = catalog.completed(type);
  if (type == record) return true;
  if (type->kind == TypeKind::Pointer || type->kind == TypeKind::Array)
    return leadsTo(catalog, type.target(), record);
  return type->kind == TypeKind::Record && isLibraryType(*type) &&
         std::any_of(type->arguments.begin(), type->arguments.end(),
                     [&](TypeId argument) { return leadsTo(catalog, type.sibling(argument), record); });
}

bool mentions(const FlatField& field, std::string_view word) {
  return field.plainName.find(word) != std::string::npos;
}

template <class Predicate>
std::optional<FlatField> firstThat(const std::vector<FlatField>& fields, Predicate predicate) {
  const auto found = std::find_if(fields.begin(), fields.end(), predicate);
  return found == fields.end() ? std::nullopt : std::optional(*found);
}

}  // namespace

FlatRecord flatten(Catalog& catalog, TypeRef record) {
  FlatRecord flat;
  if (record->kind == TypeKind::Record) addFields(catalog, record, 0, flat);
  return flat;
}

Links linksOf(Catalog& catalog, TypeRef record) {
  Links links;
  if (isLibraryType(*record)) return links;
  for (FlatField& field : flatten(catalog, record).fields) {
    if (leadsTo(catalog, field.type, record)) links.forward.push_back(std::move(field));
  }
  const auto pointsToOne = [&](const FlatField& field) {
    const std::optional<Pointer> pointer = asPointer(catalog, field.type);
    return pointer && pointer->pointee == record && !isPlural(field.plainName);
  };
  const auto isRaw = [&](const FlatField& field) {
    return field.type->kind == TypeKind::Pointer && pointsToOne(field);
  };
  const auto isNext = [&](const FlatField& field) {
    return pointsToOne(field) && (mentions(field, "next") || field.plainName == "sibling");
  };
  const auto isPrevious = [&](const FlatField& field) {
    return isRaw(field) &&
           (mentions(field, "prev") || isOneOf(field.plainName, {"back", "prior", "pred", "before"}));
  };
  const auto isParent = [&](const FlatField& field) {
    return isRaw(field) && (mentions(field, "parent") || isOneOf(field.plainName, {"up", "father", "par"}));
  };

  // A link counts as a back link only if a forward link remains for it to be the reverse of.
  const std::optional<FlatField> previous = firstThat(links.forward, isPrevious);
  links.next = firstThat(links.forward, isNext);
  if (!links.next && links.forward.size() == (previous ? 2 : 1)) {
    links.next = firstThat(links.forward,
                           [&](const FlatField& field) { return field != previous && pointsToOne(field); });
  }
  if (!links.next && links.forward.size() == 1) links.next = previous;
  if (previous && links.next && previous != links.next) {
    links.previous = previous;
    std::erase(links.forward, *previous);
  }
  const std::optional<FlatField> parent = firstThat(links.forward, isParent);
  if (parent && parent != links.next && links.forward.size() > (links.next ? 2 : 1)) {
    links.parent = parent;
    std::erase(links.forward, *parent);
  }
  return links;
}

bool isPlural(std::string_view plainName) {
  const bool onlyEndsSo = plainName.ends_with("ss") || plainName.ends_with("us") || plainName.ends_with("hs");
  return plainName.ends_with("children") || (plainName.ends_with('s') && !onlyEndsSo);
}

}  // namespace saber::layout
