// std::basic_string and std::basic_string_view.
#include <string_view>

#include "layout/library/container.h"
#include "layout/sequence_layout.h"

namespace saber::layout {
namespace {

class TextLayout : public SequenceLayout {
public:
  TextLayout(Catalog& catalog, TypeRef type, std::size_t dataOffset, std::size_t lengthOffset)
      : SequenceLayout(catalog, type), dataOffset_(dataOffset), lengthOffset_(lengthOffset) {
    setElement(catalog.of(catalog.argument(type, 0)));
    const TypeRef traits = catalog.argument(type, 1);
    hasUsualTraits_ = traits->templateName == "std::char_traits";
  }

  void read(const std::byte* at, Value& value, Reading& reading) const override {
    readArray(loadPointer(at + dataOffset_), load<std::size_t>(at + lengthOffset_), value, reading);
  }

  bool isOrdered() const override { return hasUsualTraits_; }
  // Strings compare their characters as unsigned, as values do.
  std::weak_ordering compare(const Value& left, const Value& right) const override {
    return order(left, right);
  }

  Hashing hashing() const override { return hasUsualTraits_ ? Hashing::Cached : Hashing::Unknown; }
  std::size_t hash(const std::byte* at) const override {
    const std::size_t bytes = load<std::size_t>(at + lengthOffset_) * element().size;
    return std::hash<std::string_view>{}({load<const char*>(at + dataOffset_), bytes});
  }

protected:
  bool refer(std::byte* at, std::byte* data, std::size_t length) const {
    store(at + dataOffset_, data);
    store(at + lengthOffset_, length);
    return data != nullptr;
  }

private:
  std::size_t dataOffset_;
  std::size_t lengthOffset_;
  bool hasUsualTraits_;
};

// {data, length, union {local characters, capacity}}
class StringLayout final : public TextLayout {
public:
  static constexpr std::size_t kLocalOffset = 2 * kWord;
  static constexpr std::size_t kLocalBytes = 16;

  StringLayout(Catalog& catalog, TypeRef type) : TextLayout(catalog, type, 0, kWord) {}

  bool build(const Value& value, std::byte* at, Memory& memory) const override {
    const std::size_t length = value.items.size();
    if ((length + 1) * element().size <= kLocalBytes) {
      return element().buildMany(value.items, at + kLocalOffset, memory) &&
             refer(at, at + kLocalOffset, length);
    }
    store(at + kLocalOffset, length);
    return refer(at, buildArray(value.items, length + 1, memory), length);
  }
};

// {length, data}
class StringViewLayout final : public TextLayout {
public:
  StringViewLayout(Catalog& catalog, TypeRef type) : TextLayout(catalog, type, kWord, 0) {}

  bool build(const Value& value, std::byte* at, Memory& memory) const override {
    return refer(at, buildArray(value.items, value.items.size(), memory), value.items.size());
  }
};

const TypeLayout& stringView(Catalog& catalog, TypeRef type) {
  if (type->size != 2 * kWord || catalog.argument(type, 0)->size == 0) return catalog.refuse(type);
  return catalog.make<StringViewLayout>(catalog, type);
}

const Recogniser kString{
    {"std::basic_string"},
    usualContainer<StringLayout, StringLayout::kLocalOffset + StringLayout::kLocalBytes>};
const Recogniser kStringView{{"std::basic_string_view"}, stringView};

}  // namespace
}  // namespace saber::layout
