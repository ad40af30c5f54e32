// The value of a std::filesystem::path is its text.
#include <filesystem>

#include "layout/catalog.h"

namespace saber::layout {
namespace {

using Path = std::filesystem::path;

// A path is {text, pointer to a list}. The low bits of the pointer are the kind of path, and only a path of
// several components has a list. The list is a header followed by the components, each {path, position}.
constexpr std::size_t kListOffset = sizeof(std::string);
constexpr std::uintptr_t kKindBits = 3;
constexpr std::size_t kComponentSize = sizeof(Path) + kWord;
struct ListHeader {
  int size;
  int capacity;
};

class PathLayout final : public TypeLayout {
public:
  PathLayout(Catalog& catalog, TypeRef type, TypeRef text)
      : TypeLayout(catalog, type), text_(catalog.of(text)) {
    shapedLike = &text_;
    parts.push_back(&text_);
  }

  // The library itself splits the text, and the result is copied.
  bool build(const Value& value, std::byte* at, Memory& memory) const override {
    return copy(Path(value.asText()), at, memory);
  }

  void read(const std::byte* at, Value& value, Reading& reading) const override {
    text_.read(at, value, reading);
  }

private:
  bool copy(const Path& path, std::byte* at, Memory& memory) const {
    if (!text_.build(Value::text(path.native()), at, memory)) return false;
    const auto* original = reinterpret_cast<const std::byte*>(&path);
    if (const std::uintptr_t single = load<std::uintptr_t>(original + kListOffset) & kKindBits) {
      store(at + kListOffset, single);
      return true;
    }
    const auto count = static_cast<int>(std::distance(path.begin(), path.end()));
    std::byte* list = memory.allocate(sizeof(ListHeader) + count * kComponentSize, kWord);
    if (list == nullptr) return false;
    store(at + kListOffset, list);
    store(list, ListHeader{count, count});
    std::byte* next = list + sizeof(ListHeader);
    for (const Path& component : path) {
      if (!copy(component, next, memory)) return false;
      std::memcpy(next + sizeof(Path), reinterpret_cast<const std::byte*>(&component) + sizeof(Path), kWord);
      next += kComponentSize;
    }
    return true;
  }

  const TypeLayout& text_;
};

const TypeLayout& path(Catalog& catalog, TypeRef type) {
  if (type->size != sizeof(Path) || type->fields.empty()) return catalog.refuse(type);
  return catalog.make<PathLayout>(catalog, type, type.sibling(type->fields[0].type));
}

const Recogniser kPath{{"std::filesystem::path"}, path};

}  // namespace
}  // namespace saber::layout
