#include "driver/recording/call_text.h"

#include <algorithm>
#include <cstring>
#include <functional>

#include "core/print.h"
#include "core/text.h"
#include "core/type_traits.h"
#include "driver/recording/host_memory.h"
#include "driver/recording/named_places.h"
#include "driver/recording/planner.h"

namespace saber::recording {
namespace {

using namespace layout;

// A recorded memory image, restored in this process so that its values can be printed.
class RestoredImage {
public:
  RestoredImage(const Image& image, Layouts& layouts) : image_(image), layouts_(layouts) {
    for (const ImageBlock& block : image.blocks) memory_.allocate(block.size, 1);
    for (std::uint32_t i = 0; i < image.blocks.size(); ++i) {
      writeBlock(image.blocks[i], memory_.block(i).data(), [&](const ImageLink& link) -> void* {
        // Other pointers get an arbitrary address that is neither null nor in a block.
        return link.aim == LinkKind::Block ? memory_.block(link.target).data() + link.addend
                                           : static_cast<void*>(this);
      });
    }
  }

  std::string showRoot(std::uint32_t position, TypeRef type, bool isObject = false) {
    const ImageRoot* root = image_.root(position);
    if (root == nullptr) return kUnknown;
    const std::byte* at = memory_.block(root->block).data() + root->offset;
    return isObject ? show(pointerAt(at), type) : show(at, type);
  }

  // Empty if the image does not hold the global.
  std::string showGlobal(const Symbol& symbol, TypeRef type) {
    for (std::uint32_t i = 0; i < image_.blocks.size(); ++i) {
      if (image_.blocks[i].global == symbol) return show(memory_.block(i).data(), type);
    }
    return "";
  }

private:
  static constexpr const char* kUnknown = "?";

  const std::byte* pointerAt(const std::byte* at) {
    const std::byte* pointer = nullptr;
    if (memory_.readableBytes(at, sizeof pointer) == sizeof pointer)
      std::memcpy(&pointer, at, sizeof pointer);
    return pointer;
  }

  std::string show(const std::byte* at, TypeRef type) {
    const Layout& layout = layouts_.of(type);
    if (at == nullptr || memory_.readableBytes(at, layout.size) < layout.size) return kUnknown;
    if (type->kind == TypeKind::Pointer && pointerAt(at) != nullptr) {
      const TypeKind held = type.target()->kind;
      if (held == TypeKind::Integer || held == TypeKind::Real)
        return showItems(pointerAt(at), layouts_.of(type.target()));
      if (held == TypeKind::Void || held == TypeKind::Character) {
        if (type.target()->size <= 1) return showBytes(pointerAt(at));
      }
    }
    Value value;
    Reading reading{memory_};
    layout.read(at, value, reading);
    return print(value, &layout.shape);
  }

  std::string showItems(const std::byte* at, const Layout& item) {
    if (!memory_.numberAround(at)) return kUnknown;
    Value list;
    list.setItems(ValueKind::List, memory_.readableBytes(at, Reading::kMaxValues) / item.size);
    Reading reading{memory_};
    item.readMany(at, list.items, reading);
    const Shape shape{SequenceShape{.element = &item.shape}};
    return print(list, &shape);
  }

  std::string showBytes(const std::byte* at) {
    if (!memory_.numberAround(at)) return kUnknown;
    const std::string_view bytes(reinterpret_cast<const char*>(at),
                                 memory_.readableBytes(at, Reading::kMaxValues));
    const Shape character{NumberShape{NumberKind::Character, 8, false}};
    const Shape text{SequenceShape{.element = &character}};
    return print(Value::text(bytes.substr(0, bytes.find_last_not_of('\0') + 1)), &text);
  }

  const Image& image_;
  Layouts& layouts_;
  HostMemory memory_;
};

std::string describeWritten(const std::vector<NamedValue>& values) {
  std::vector<std::string> parts;
  for (const auto& [name, value] : values)
    parts.push_back((name == NamedValue::kResult ? "" : name + " = ") + print(value));
  return join(parts, ", ");
}

}  // namespace

CallText describe(const Program& program, Layouts& layouts, FunctionId id, const RecordedCall& call) {
  const std::string noReturn = "does not return";
  if (call.isWritten)
    return {describeWritten(call.inputs), call.returned ? describeWritten(call.outputs) : noReturn};

  const Function& function = program.function(id);
  const std::vector<NamedPlace> arguments = argumentsOf(program, id);
  RestoredImage before(call.before, layouts);
  RestoredImage after(call.after, layouts);
  std::vector<std::string> inputs;
  std::vector<std::string> outputs;
  if (function.result != TypeId::Void)
    outputs.push_back(after.showRoot(arguments.size(), program.type(id, function.result)));

  const auto add = [&](const std::string& name, const std::string& was, const std::string& is) {
    if (!was.empty()) inputs.push_back(name + " = " + was);
    if (!is.empty() && is != was) outputs.push_back(name + " = " + is);
  };
  for (std::uint32_t i = 0; i < arguments.size(); ++i) {
    const bool isObject = i == 0 && function.takesObject();
    const bool isMade = isObject && function.kind == FunctionKind::Constructor;
    const bool isGone = isObject ? function.kind == FunctionKind::Destructor : !isIndirect(arguments[i].type);
    add(arguments[i].name, isMade ? "" : before.showRoot(i, arguments[i].type, isObject),
        isGone ? "" : after.showRoot(i, arguments[i].type, isObject));
  }
  if (std::ranges::any_of(call.before.blocks, std::mem_fn(&ImageBlock::isGlobal))) {
    for (const GlobalId global : program.reach(id).globals) {
      const TypeRef type{&program.unit(global.unit), program.global(global).type};
      const Symbol symbol = symbolOf(program, global);
      add(program.global(global).name, before.showGlobal(symbol, type), after.showGlobal(symbol, type));
    }
  }
  return {join(inputs, ", "), call.returned ? join(outputs, ", ") : noReturn};
}

}  // namespace saber::recording
