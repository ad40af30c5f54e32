#include "driver/recording/patches.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstring>

#include "core/reason.h"
#include "core/type_traits.h"
#include "driver/recording/host_memory.h"
#include "driver/recording/named_places.h"
#include "driver/recording/planner.h"
#include "generation/conform.h"
#include "layout/layouts.h"
#include "layout/members_layout.h"

namespace saber::recording {
namespace {

using namespace layout;
using evidence::Output;
using evidence::Pointee;
using evidence::ReturnValue;
using evidence::Variable;

constexpr std::uint32_t kWord = sizeof(void*);

// A list behind a pointer to characters is a C string, which its layout knows how to build.
bool isArrayOf(TypeRef item, const Value& value) {
  return value.isList() &&
         (item->kind == TypeKind::Void || item->kind == TypeKind::Integer || item->kind == TypeKind::Real);
}

class PatchMaker {
public:
  PatchMaker(const Program& program, Layouts& layouts, FunctionId id, const RecordedCall& call)
      : program_(program), layouts_(layouts), id_(id), function_(program.function(id)), call_(call) {}

  recorder::Patch make(const std::vector<Output>& outputs) {
    for (const Output& output : outputs)
      std::visit([&](const auto& where) { add(where, output); }, output.where);
    if (!call_.returned && function_.result != TypeId::Void && !hasResult_)
      throw Unsupported("a call that is skipped needs a result");
    return {call_.test, recorder::hashOfInputs(call_.before), call_.ordinal, !call_.returned, takeImage()};
  }

private:
  ImageBlock& blockAt(const std::byte* start) {
    while (image_.blocks.size() < memory_.count()) {
      const auto size = static_cast<std::uint32_t>(memory_.block(image_.blocks.size()).size());
      image_.blocks.push_back({.size = size, .runs = {{0, size, {}}}});
    }
    return image_.blocks[*memory_.numberAround(start)];
  }

  void addRoot(std::uint32_t position, const std::byte* start) {
    image_.roots.push_back({position, *memory_.numberAround(start), 0});
  }

  // The memory started as zeros, so a word that points into a block can only be a pointer.
  Image takeImage() {
    for (std::uint32_t i = 0; i < memory_.count(); ++i) {
      const std::byte* bytes = memory_.block(i).data();
      ImageBlock& block = blockAt(bytes);
      for (std::uint32_t offset = 0; offset + kWord <= block.size; offset += kWord) {
        const std::byte* pointer = nullptr;
        std::memcpy(&pointer, bytes + offset, kWord);
        if (const auto target = memory_.numberAround(pointer)) {
          block.links.push_back({offset, LinkKind::Block, *target,
                                 static_cast<std::uint32_t>(pointer - memory_.block(*target).data())});
        }
      }
      for (ByteRun& run : block.runs)
        run.bytes.assign(reinterpret_cast<const char*>(bytes) + run.offset, run.size);
    }
    return std::move(image_);
  }

  void add(ReturnValue /*where*/, const Output& output) {
    const Value& value = output.value;

    const TypeRef type = program_.type(id_, function_.result);
    if (type->kind == TypeKind::Void) throw Unsupported("the function has no result");
    std::byte* result = nullptr;
    // An iterator is a pointer in a wrapper.
    if ((isIndirect(type) || type->size == kWord) && value.kind == ValueKind::Place) {
      if (value.bits > roomBehind(value.tag)) throw Unsupported("the result points outside its argument");
      result = memory_.allocate(kWord, kWord);
      blockAt(result).links.push_back(
          {0, LinkKind::Argument, value.tag, static_cast<std::uint32_t>(value.bits)});
    } else if (type->kind == TypeKind::Reference ||
               (type->kind == TypeKind::Pointer && isArrayOf(type.target(), value))) {
      const std::byte* referred = type->kind == TypeKind::Reference
                                      ? build(type.target(), value)
                                      : buildItems(type.target(), value, Pointee::Extent::Items);
      result = memory_.allocate(kWord, kWord);
      std::memcpy(result, &referred, kWord);
    } else {
      result = buildOver(type, output);
    }
    addRoot(function_.parameters.size() + (function_.takesObject() ? 1 : 0), result);
    hasResult_ = true;
  }

  void add(Pointee where, const Output& output) {
    const std::size_t room = roomBehind(where.position);
    const TypeRef type = pointeeType(where.position);
    const std::byte* built = where.extent == Pointee::Extent::One ? buildOver(type, output)
                             : where.extent == Pointee::Extent::Nodes
                                 ? buildNodes(where.position, output.value)
                                 : buildItems(type, output.value, where.extent);
    if (blockAt(built).size > room)
      throw Unsupported("an output is larger than the memory that the test gave");
    addRoot(where.position, built);
  }

  void add(Variable where, const Output& output) {
    const TypeRef type{&program_.unit(where.global.unit), program_.global(where.global).type};
    blockAt(buildOver(type, output)).global = symbolOf(program_, where.global);
  }

  // How many bytes the pointer argument at this position led to.
  std::size_t roomBehind(std::uint32_t position) const {
    const ImageRoot* root = call_.before.root(position);
    const ImageLink* link = root != nullptr ? call_.before.linkAt(*root) : nullptr;
    if (link == nullptr) throw Unsupported("an output goes through an argument that pointed to nothing");
    return call_.before.blocks[link->target].size - link->addend;
  }

  TypeRef pointeeType(std::uint32_t position) const {
    const TypeRef type = argumentsOf(program_, id_).at(position).type;
    if (position == 0 && function_.takesObject()) return type;
    if (!isIndirect(type)) throw Unsupported("an output goes through an argument that is no pointer");
    return type.target();
  }

  const Layout& layoutOf(TypeRef type) {
    if (const auto reason = layouts_.whyNotBuildable(type)) throw Unsupported(reason);
    return layouts_.of(type);
  }

  void buildAt(const Layout& layout, const Value& value, std::byte* at) {
    Value converted;
    if (!generation::convert(value, layout.shape, converted) || !layout.build(converted, at, memory_))
      throw Unsupported("an output does not fit its type");
  }

  std::byte* build(TypeRef type, const Value& value) {
    const Layout& layout = layoutOf(type);
    std::byte* at = memory_.allocate(layout.size, layout.alignment);
    buildAt(layout, value, at);
    return at;
  }

  // Builds the output. If it cannot be built whole, only the changed members are written, which leaves a
  // vtable pointer and unreadable members intact.
  std::byte* buildOver(TypeRef type, const Output& output) {
    const Layout& layout = layouts_.of(type);
    const bool isWhole = !layouts_.whyNotBuildable(type) && !layouts_.hidesState(type);
    if (isWhole || !output.old || dynamic_cast<const MembersLayout*>(&layout) == nullptr)
      return build(type, output.value);
    std::byte* start = memory_.allocate(layout.size, layout.alignment);
    std::vector<ByteRun> runs;
    buildChanges(layout, output.value, *output.old, start, 0, runs);
    std::sort(runs.begin(), runs.end(),
              [](const ByteRun& a, const ByteRun& b) { return a.offset < b.offset; });
    blockAt(start).runs = std::move(runs);
    return start;
  }

  void buildChanges(const Layout& layout, const Value& value, const Value& old, std::byte* start,
                    std::size_t offset, std::vector<ByteRun>& runs) {
    const auto* record = dynamic_cast<const MembersLayout*>(&layout);
    if (record == nullptr) {
      buildAt(layout, value, start + offset);
      runs.push_back({static_cast<std::uint32_t>(offset), static_cast<std::uint32_t>(layout.size), {}});
      return;
    }
    const std::vector<PlacedMember>& members = record->members();
    if (value.items.size() != members.size() || old.items.size() != members.size())
      throw Unsupported("an output does not fit its type");
    for (std::size_t i = 0; i < members.size(); ++i) {
      if (value.items[i] == old.items[i]) continue;
      // A bit field, or a buffer with its length, is placed from the start of the record.
      const bool overlapsOthers = members[i].offset == 0 && i > 0;
      if (overlapsOthers || members[i].layout->size == 0)
        throw Unsupported(fmt::format("the member {} cannot be written alone", members[i].name));
      buildChanges(*members[i].layout, value.items[i], old.items[i], start, offset + members[i].offset, runs);
    }
  }

  // Builds a linked list or a tree, and returns its first node.
  const std::byte* buildNodes(std::uint32_t position, const Value& value) {
    const std::byte* first = loadPointer(build(argumentsOf(program_, id_).at(position).type, value));
    if (first == nullptr) throw Unsupported("an output leaves no node where the test has one");
    return first;
  }

  std::byte* buildItems(TypeRef type, const Value& list, Pointee::Extent extent) {
    if (!list.isList()) throw Unsupported("an output does not fit its type");
    const Layout* layout = type->kind == TypeKind::Void ? nullptr : &layoutOf(type);
    const auto size = static_cast<std::uint32_t>(layout != nullptr ? layout->size : 1);
    const std::size_t count = list.items.size() + (extent == Pointee::Extent::String ? 1 : 0);
    std::byte* at = memory_.allocate(count * size, kWord);

    std::vector<ByteRun> runs;
    for (std::uint32_t i = 0; i < count; ++i) {
      if (i < list.items.size()) {
        const Value& item = list.items[i];
        if (item.isNothing() && type->kind != TypeKind::Pointer) continue;
        if (layout != nullptr) buildAt(*layout, item, at + std::size_t{i} * size);
        if (layout == nullptr) at[i] = static_cast<std::byte>(item.bits);
      }
      if (runs.empty() || runs.back().offset + runs.back().size != i * size)
        runs.push_back({i * size, 0, {}});
      runs.back().size += size;
    }
    blockAt(at).runs = std::move(runs);
    return at;
  }

  const Program& program_;
  Layouts& layouts_;
  FunctionId id_;
  const Function& function_;
  const RecordedCall& call_;
  HostMemory memory_;
  Image image_;
  bool hasResult_ = false;
};

}  // namespace

std::vector<recorder::Patch> makePatches(const Program& program, FunctionId function,
                                         std::span<const Replacement> replacements) {
  Layouts layouts(program);
  std::vector<recorder::Patch> patches;
  for (const Replacement& replacement : replacements) {
    if (replacement.call->isWritten)
      throw Unsupported("a profile that was written by hand has no test to run");
    patches.push_back(PatchMaker(program, layouts, function, *replacement.call).make(replacement.outputs));
  }
  return patches;
}

}  // namespace saber::recording
