#include "layout/language/extents.h"

#include <algorithm>

#include "core/text.h"
#include "core/type_traits.h"
#include "layout/language/pointers.h"

namespace saber::layout {
namespace {

using Words = std::initializer_list<std::string_view>;

// The best names come first. `size` is late because, beside another length, it is the capacity.
const Words kLengths = {"length", "len", "count", "cnt",   "used", "num",
                        "nr",     "n",   "nmemb", "avail", "size", "sz"};
const Words kByteLengths = {"length", "len", "size", "sz"};
const Words kTextLengths = {"length", "len"};
const Words kCapacities = {"capacity", "cap",     "allocated", "alloced", "alloc",
                           "reserved", "maxsize", "maxlen",    "size"};
const Words kEnds = {"end", "last", "limit", "finish", "stop"};
const Words kStorageEnds = {"capacity", "cap", "endofstorage", "capend"};
const Words kTails = {"tail", "last", "back", "rear", "end"};
// These words name no particular field, so `num_items` is treated like `num`.
const Words kItems = {"",       "item", "elem", "element", "elt",  "entry",
                      "entrie", "byte", "char", "node",    "value"};
// Pointer names that suggest a buffer. `{char* data; size_t size}` is one, but `{char* name; size_t size}`
// and `{char* word; int count}` are not.
const Words kStorage = {"data",   "buf",   "buffer",  "ptr",      "p",     "s",     "str",
                        "string", "bytes", "chars",   "text",     "base",  "begin", "start",
                        "mem",    "src",   "content", "contents", "value", "items"};

// How a field's name relates to a pointer's.
enum class NameMatch : std::uint8_t {
  Named,    // `key_len` for `key`, wherever it is
  General,  // `len`, if it is beside the pointer
};

// Whether `name` is `word` plus a prefix or suffix that relates it to `pointer` in the way that `match` says.
bool matchesName(std::string_view name, std::string_view word, std::string_view pointer, NameMatch match) {
  const auto fits = [&](std::string_view qualifier) {
    if (qualifier.size() > 2 && qualifier.ends_with('s')) qualifier.remove_suffix(1);
    if (match == NameMatch::General) return isOneOf(qualifier, kItems);
    if (qualifier.empty()) return false;
    return pointer.starts_with(qualifier) ||
           (word != "n" && qualifier.size() > 1 && pointer.ends_with(qualifier));
  };
  return (name.starts_with(word) && fits(name.substr(word.size()))) ||
         (word != "n" && name.ends_with(word) && fits(name.substr(0, name.size() - word.size())));
}

bool isCount(const FlatField& field) {
  const bool isWhole = field.type->kind == TypeKind::Integer || field.type->name == "unsigned char";
  return isWhole && field.bitWidth == 0 && field.type->size <= kWord;
}

class Grouper {
public:
  Grouper(Catalog& catalog, const std::vector<FlatField>& fields)
      : catalog_(catalog), fields_(fields), isDerived_(fields.size()) {
    for (const FlatField& field : fields) groups_.push_back({field});
  }

  std::vector<FieldGroup> groups() && {
    for (const NameMatch match : {NameMatch::Named, NameMatch::General}) {
      for (std::size_t index = 0; index < fields_.size(); ++index) {
        if (isDerived_[index]) continue;
        if (const std::optional<TypeRef> item = bufferItemOf(catalog_, fields_[index])) {
          groupBuffer(index, *item, match);
        } else if (const std::optional<Pointer> pointer = asPointer(catalog_, fields_[index].type)) {
          const bool isList = linksOf(catalog_, pointer->pointee).isList();
          if (isList) groupList(index, pointer->pointee, match);
        }
      }
    }
    std::vector<FieldGroup> kept;
    for (std::size_t index = 0; index < groups_.size(); ++index) {
      if (!isDerived_[index]) kept.push_back(std::move(groups_[index]));
    }
    return kept;
  }

private:
  void groupBuffer(std::size_t index, TypeRef item, NameMatch match) {
    FieldGroup& group = groups_[index];
    const auto isEnd = [&](const FlatField& field) { return pointsTo(field, item) && item->size > 0; };
    Words lengths = item->kind == TypeKind::Void ? kByteLengths : kLengths;
    const bool mayBeName =
        match == NameMatch::General && item->name == "char" && !isOneOf(group.field.plainName, kStorage);
    if (mayBeName) lengths = kTextLengths;

    if (!group.length) group.length = claim(index, lengths, match, isCount);
    if (!group.length) group.length = claim(index, kEnds, match, isEnd);
    // If there is no length field, the whole capacity counts as the contents.
    if (!group.length && match == NameMatch::General)
      group.length = claim(index, {"capacity", "cap"}, match, isCount);
    if (!group.length || group.capacity) return;
    group.capacity = claim(index, kCapacities, match, isCount);
    if (!group.capacity) group.capacity = claim(index, kStorageEnds, match, isEnd);
  }

  void groupList(std::size_t index, TypeRef node, NameMatch match) {
    FieldGroup& group = groups_[index];
    const std::string& name = group.field.plainName;
    const bool isHead =
        name.ends_with("head") || isOneOf(name, {"first", "front", "top", "begin", "start", "list"});
    if (!isHead && !isPlural(name)) return;
    if (!group.tail)
      group.tail = claim(index, kTails, match, [&](const FlatField& field) { return pointsTo(field, node); });
    if (!group.length) group.length = claim(index, kLengths, match, isCount);
  }

  bool pointsTo(const FlatField& field, TypeRef target) const {
    return field.type->kind == TypeKind::Pointer && catalog_.completed(field.type.target()) == target;
  }

  // Whether the two fields are close together, with only counts and derived fields between them.
  bool areNeighbours(std::size_t one, std::size_t other) const {
    const auto [low, high] = std::minmax(one, other);
    // A buffer's fields are a pointer, a length, a capacity and perhaps a position.
    constexpr std::size_t kFarthest = 3;
    for (std::size_t between = low + 1; between < high; ++between) {
      if (!isDerived_[between] && !isCount(fields_[between])) return false;
    }
    return high - low <= kFarthest;
  }

  template <class Predicate>
  std::optional<FlatField> claim(std::size_t pointer, Words words, NameMatch match, Predicate hasRightType) {
    for (const std::string_view word : words) {
      // Fields after the pointer are tried first.
      for (std::size_t step = 1; step < fields_.size(); ++step) {
        const std::size_t index = (pointer + step) % fields_.size();
        const FlatField& field = fields_[index];
        if (isDerived_[index] || groups_[index].hasDerivedFields() || !hasRightType(field)) continue;
        if (match == NameMatch::General && !areNeighbours(pointer, index)) continue;
        if (!matchesName(field.plainName, word, fields_[pointer].plainName, match)) continue;
        isDerived_[index] = true;
        return field;
      }
    }
    return std::nullopt;
  }

  Catalog& catalog_;
  const std::vector<FlatField>& fields_;
  std::vector<FieldGroup> groups_;
  std::vector<bool> isDerived_;
};

}  // namespace

std::vector<FieldGroup> groupFields(Catalog& catalog, const std::vector<FlatField>& fields) {
  return Grouper(catalog, fields).groups();
}

std::optional<TypeRef> bufferItemOf(Catalog& catalog, const FlatField& field) {
  const std::optional<Pointer> pointer = asPointer(catalog, field.type);
  if (!pointer) return std::nullopt;
  const TypeRef pointee = pointer->pointee;
  if (pointer->ownership == Ownership::Unique && pointee->kind == TypeKind::Array &&
      isNumber(pointee.target())) {
    return pointee.target();
  }
  if (pointer->ownership != Ownership::Raw) return std::nullopt;
  if (pointee->kind == TypeKind::Void) return pointee;
  // The count beside the root of a tree is not the length of an array of roots.
  const Links links = linksOf(catalog, pointee);
  const bool isNode = links.isList() || (!links.forward.empty() && !isPlural(field.plainName));
  return canBePointedTo(*pointee) && !isNode ? std::optional(pointee) : std::nullopt;
}

Counter::Counter(const FlatField& field)
    : offset_(field.offset()),
      size_(field.type->size),
      most_(SIZE_MAX >> (8 * (kWord - size_) + (field.type->isSigned ? 1 : 0))) {}

}  // namespace saber::layout
