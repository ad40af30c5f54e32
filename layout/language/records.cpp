// The layouts of structs and classes, including the nodes of trees.
#include "layout/language/records.h"

#include <algorithm>
#include <utility>

#include "layout/language/buffers.h"
#include "layout/language/linked_lists.h"
#include "layout/language/numbers.h"

namespace saber::layout {
namespace {

bool isLink(const Links& links, const FieldGroup& group) {
  return std::find(links.forward.begin(), links.forward.end(), group.field) != links.forward.end();
}

// Links come last, so that nodes that differ only in where they declare them have equal values.
std::vector<FieldGroup> groupsOf(Catalog& catalog, TypeRef record, const Links& links) {
  std::vector<FlatField> fields = flatten(catalog, record).fields;
  std::erase_if(fields, [&](const FlatField& field) {
    return field == links.previous || field == links.parent || (links.isList() && field == links.next);
  });
  std::vector<FieldGroup> groups;
  std::vector<FieldGroup> linking;
  for (FieldGroup& group : groupFields(catalog, fields))
    (isLink(links, group) ? linking : groups).push_back(std::move(group));
  groups.insert(groups.end(), linking.begin(), linking.end());
  if (links.isList()) groups.push_back({*links.next});
  return groups;
}

TypeLayout& groupLayout(Catalog& catalog, const FieldGroup& group, std::optional<TypeRef> whole) {
  return bufferItemOf(catalog, group.field) ? bufferLayout(catalog, group, whole)
                                            : listHeaderLayout(catalog, group, whole);
}

std::vector<PlacedMember> place(Catalog& catalog, const std::vector<FieldGroup>& groups) {
  std::vector<PlacedMember> members;
  for (const FieldGroup& group : groups) {
    const FlatField& field = group.field;
    if (group.hasDerivedFields()) {
      members.push_back({field.name, 0, &groupLayout(catalog, group, std::nullopt)});
    } else if (field.bitWidth > 0) {
      members.push_back(
          {field.name, 0, &bitFieldLayout(catalog, *field.type, field.bitOffset, field.bitWidth)});
    } else {
      members.push_back({field.name, field.offset(), &catalog.of(field.type)});
    }
  }
  return members;
}

std::vector<std::string> ancestryOf(Catalog& catalog, TypeRef record) {
  std::vector<std::string> ancestry;
  for (const Field& field : record->fields) {
    if (field.role != FieldRole::Base && field.role != FieldRole::VirtualBase) continue;
    ancestry = ancestryOf(catalog, catalog.completed(record.sibling(field.type)));
    break;
  }
  ancestry.push_back(record->name);
  return ancestry;
}

class RecordLayout : public MembersLayout {
public:
  RecordLayout(Catalog& catalog, TypeRef type, const std::vector<FieldGroup>& groups)
      : MembersLayout(catalog, type) {
    setMembers(type->name, place(catalog, groups)).ancestry = ancestryOf(catalog, type);
  }
};

// A node with back links, which are filled in when it is built and checked when it is read.
class BackLinkedLayout final : public RecordLayout {
public:
  BackLinkedLayout(Catalog& catalog, TypeRef type, const std::vector<FieldGroup>& groups, const Links& links)
      : RecordLayout(catalog, type, groups) {
    if (links.next) nextOffset_ = links.next->offset();
    if (links.previous) previousOffset_ = links.previous->offset();
    if (links.parent) parentOffset_ = links.parent->offset();
  }

  bool build(const Value& value, std::byte* at, Memory& memory) const override {
    const Holder holder = std::exchange(holder_, {this, at});
    const bool built = RecordLayout::build(value, at, memory);
    holder_ = holder;
    if (!built) return false;
    if (previousOffset_ && next(at) != nullptr) store(next(at) + *previousOffset_, at);
    if (parentOffset_) {
      // Siblings were built from within this node, but share its parent.
      const std::byte* parent = holder.layout == this ? holder.node : nullptr;
      for (std::byte* node = at; node != nullptr; node = next(node)) store(node + *parentOffset_, parent);
    }
    return true;
  }

  void read(const std::byte* at, Value& value, Reading& reading) const override {
    const Holder holder = std::exchange(holder_, {this, at});
    RecordLayout::read(at, value, reading);
    holder_ = holder;
    if (holder.layout == this && !leadsBack(at, holder.node)) markBroken(value, reading);
  }

private:
  // The node from within which another is being built or read. Containers may lie between the two.
  struct Holder {
    const BackLinkedLayout* layout;
    const std::byte* node;
  };
  static inline thread_local Holder holder_{};

  std::byte* next(const std::byte* node) const {
    return nextOffset_ ? loadPointer(node + *nextOffset_) : nullptr;
  }

  bool leadsBack(const std::byte* node, const std::byte* holder) const {
    const bool isSibling = next(holder) == node;
    if (isSibling && previousOffset_ && loadPointer(node + *previousOffset_) != holder) return false;
    return !parentOffset_ ||
           loadPointer(node + *parentOffset_) == (isSibling ? loadPointer(holder + *parentOffset_) : holder);
  }

  std::optional<std::size_t> nextOffset_;
  std::optional<std::size_t> previousOffset_;
  std::optional<std::size_t> parentOffset_;
};

const TypeLayout& record(Catalog& catalog, TypeRef type) {
  const FlatRecord flat = flatten(catalog, type);
  if (isLibraryType(*type) && (!flat.fields.empty() || flat.hasVtable || flat.hasUnplacedBase)) {
    return catalog.refuse(type);
  }
  const Links links = linksOf(catalog, type);
  const std::vector<FieldGroup> groups = groupsOf(catalog, type, links);
  const bool isSequence = groups.size() == 1 && groups[0].hasDerivedFields() && links.forward.empty();
  const bool isView = isSequence && flat.fields.size() == 2 && bufferItemOf(catalog, groups[0].field);

  TypeLayout& layout = isSequence ? groupLayout(catalog, groups[0], type)
                       : links.previous || links.parent
                           ? catalog.make<BackLinkedLayout>(catalog, type, groups, links)
                           : catalog.make<RecordLayout>(catalog, type, groups);
  layout.kind = flat.hasConstructors ? TypeLayout::Kind::Class : TypeLayout::Kind::PlainStruct;
  if (flat.hasUnplacedBase) {
    layout.refusal = {Cause::UnusableBase, {type->name}};
    layout.hidesState = true;
  } else if (flat.hasVtable) {
    layout.refusal = {Cause::HasVirtualFunctions, {type->name}};
  } else if (flat.hasConstructors && flat.hasPrivateFields && !isView) {
    layout.refusal = {Cause::HasPrivateFields, {type->name}};
  }
  return layout;
}

const Recogniser kRecord{{TypeKind::Record}, record};

}  // namespace

PlacedMember payloadOf(Catalog& catalog, TypeRef node) {
  std::vector<FieldGroup> groups = groupsOf(catalog, node, linksOf(catalog, node));
  groups.pop_back();
  std::vector<PlacedMember> members = place(catalog, groups);
  if (members.size() == 1) return members[0];
  auto& payload = catalog.make<MembersLayout>();
  payload.setMembers(node->name, std::move(members)).ancestry = ancestryOf(catalog, node);
  return {node->name, 0, &payload};
}

}  // namespace saber::layout
