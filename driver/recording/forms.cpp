#include "driver/recording/forms.h"

#include <algorithm>
#include <array>
#include <string_view>

namespace saber::recording {
namespace {

using namespace recorder;

constexpr std::uint32_t kWord = sizeof(void*);

// State that belongs to the process or its libraries, and means nothing in another.
constexpr std::array<std::string_view, 15> kForeignTypes{"_IO_FILE",
                                                         "__jmp_buf_tag",
                                                         "__va_list_tag",
                                                         "std::locale",
                                                         "std::ios_base",
                                                         "std::basic_ios",
                                                         "std::basic_istream",
                                                         "std::basic_ostream",
                                                         "std::basic_iostream",
                                                         "std::basic_ifstream",
                                                         "std::basic_ofstream",
                                                         "std::basic_fstream",
                                                         "std::basic_istringstream",
                                                         "std::basic_ostringstream",
                                                         "std::basic_stringstream"};

constexpr std::array<std::string_view, 4> kNodeBases{
    "std::_Rb_tree_node_base", "std::__detail::_List_node_base", "std::__detail::_Hash_node_base",
    "std::_Fwd_list_node_base"};

template <std::size_t kCount>
bool isAmong(const std::array<std::string_view, kCount>& names, TypeRef type) {
  return std::ranges::find(names, type->templateName) != names.end();
}

// The type of the items, if `type` is the class that holds a standard container's nodes.
TypeRef nodeItemOf(TypeRef type) {
  const std::string& name = type->templateName;
  const std::size_t position = name == "std::_Rb_tree" || name == "std::_Hashtable" ? 1 : 0;
  const bool holdsNodes = position == 1 || name == "std::_List_base" || name == "std::_Fwd_list_base";
  return holdsNodes && position < type->arguments.size() ? type.sibling(type->arguments[position])
                                                         : TypeRef{};
}

std::uint32_t itemOffset(TypeRef base, TypeRef item) {
  const std::uint32_t alignment = std::max(item->alignment, 1U);
  return (base->size + alignment - 1) / alignment * alignment;
}

void addBytes(std::uint32_t offset, std::uint64_t size, std::vector<CaptureStep>& steps) {
  if (!steps.empty() && steps.back().kind == CaptureStepKind::Bytes &&
      steps.back().offset + steps.back().count == offset) {
    steps.back().count += size;
  } else if (size > 0) {
    steps.push_back({CaptureStepKind::Bytes, offset, 0, static_cast<std::uint32_t>(size)});
  }
}

void addBits(std::uint64_t first, std::uint32_t width, std::vector<CaptureStep>& steps) {
  for (std::uint64_t bit = first; bit < first + width; ++bit) {
    const auto offset = static_cast<std::uint32_t>(bit / 8);
    if (steps.empty() || steps.back().kind != CaptureStepKind::Bits || steps.back().offset != offset)
      steps.push_back({CaptureStepKind::Bits, offset, 0, 0});
    steps.back().count |= 1U << (bit % 8);
  }
}

// Six of a long double's sixteen bytes are padding.
std::uint64_t bytesUsedBy(TypeRef number) {
  return number->name == "long double" ? 10 : number->size;
}

}  // namespace

bool isPolymorphic(const Program& program, TypeRef type) {
  type = program.completed(type);
  return std::ranges::any_of(type->fields, [&](const Field& field) {
    return field.role == FieldRole::VtablePointer || field.role == FieldRole::VirtualBase ||
           (field.role == FieldRole::Base && isPolymorphic(program, type.sibling(field.type)));
  });
}

Forms::Forms(const Program& program, PlanDraft& draft) : program_(program), draft_(draft) {
  draft_.forms.push_back({FormKind::Numbers, 1, {}});  // kBytesForm
}

FormId Forms::of(TypeRef type) {
  return of(FormKey{type, {}});
}

FormId Forms::of(FormKey key) {
  key.type = program_.completed(key.type);
  if (key.type->size == 0 || key.type->size > UINT32_MAX || key.type->declaredOnly) return kBytesForm;
  const auto [entry, isNew] = known_.try_emplace(key, draft_.forms.size());
  if (isNew) {
    draft_.forms.emplace_back();
    waiting_.emplace_back(*entry);
  }
  return entry->second;
}

FormId Forms::pointerTo(TypeRef type, CaptureStepKind how) {
  const FormId target = of(type);
  const auto [entry, isNew] = pointers_.try_emplace({target, how}, draft_.forms.size());
  if (isNew) draft_.forms.push_back({FormKind::Mixed, kWord, store({{how, 0, target, 0}})});
  return entry->second;
}

void Forms::finish() {
  while (!waiting_.empty()) {
    const auto [key, id] = waiting_.back();
    waiting_.pop_back();
    describe(key, id);
  }
}

void Forms::describe(FormKey key, FormId id) {
  const TypeRef type = key.type;
  auto size = static_cast<std::uint32_t>(type->size);
  Steps steps;
  flatten(type, 0, key.item, steps);
  if (key.item.unit != nullptr) {
    const TypeRef item = program_.completed(key.item);
    flatten(item, itemOffset(type, item), {}, steps);
    size = itemOffset(type, item) + item->size;
  }

  FormKind kind = isPolymorphic(program_, type) ? FormKind::Polymorphic : FormKind::Mixed;
  if (steps.size() == 1 && steps[0].kind == CaptureStepKind::Bytes && steps[0].count == size)
    kind = type->kind == TypeKind::Character && size == 1 ? FormKind::Character : FormKind::Numbers;
  draft_.forms[id] = {kind, size, store(steps)};
}

void Forms::flatten(TypeRef type, std::uint32_t offset, TypeRef item, Steps& steps) {
  type = program_.completed(type);
  switch (type->kind) {
    case TypeKind::Void:
    case TypeKind::Function:
      return;
    case TypeKind::Pointer:
    case TypeKind::Reference:
      return steps.push_back(pointerStep(type, offset, item));
    case TypeKind::Array:
      if (type->count == 0) return;
      return steps.push_back(
          {CaptureStepKind::Array, offset, of(type.target()), static_cast<std::uint32_t>(type->count)});
    case TypeKind::Record:
    case TypeKind::Union:
      return flattenRecord(type, offset, item, steps);
    default:
      return addBytes(offset, bytesUsedBy(type), steps);
  }
}

void Forms::flattenRecord(TypeRef type, std::uint32_t offset, TypeRef item, Steps& steps) {
  if (isAmong(kForeignTypes, type) || flattenLibraryType(type, offset, steps)) return;
  if (type->declaredOnly) return addBytes(offset, type->size, steps);
  if (const TypeRef own = nodeItemOf(type); own.unit != nullptr) item = own;

  for (const Field& field : type->fields) {
    const auto at = static_cast<std::uint32_t>(offset + field.offset());
    if (field.bitWidth != 0) {
      addBits(offset * std::uint64_t{8} + field.bitOffset, field.bitWidth, steps);
    } else if (field.role == FieldRole::VtablePointer) {
      steps.push_back({CaptureStepKind::Code, at, 0, 0});
    } else if (field.role == FieldRole::VirtualBase) {
      // The offset of a virtual base is stored in the vtable, and no field stands for the vtable pointer.
      steps.push_back({CaptureStepKind::Code, offset, 0, 0});
    } else {
      flatten(type.sibling(field.type), at, item, steps);
    }
  }
}

// Handles the library types whose unused parts hold stale bytes. False for any other type.
bool Forms::flattenLibraryType(TypeRef type, std::uint32_t offset, Steps& steps) {
  if (type->arguments.empty()) return false;
  const TypeRef first = type.sibling(type->arguments[0]);
  if (type->templateName == "std::basic_string" && type->size == 4 * kWord && first->size != 0) {
    steps.push_back({CaptureStepKind::String, offset, 0, static_cast<std::uint32_t>(first->size)});
  } else if (type->templateName == "std::vector" && type->size == 3 * kWord &&
             first->kind != TypeKind::Boolean) {
    steps.push_back({CaptureStepKind::Vector, offset, of(first), 0});
  } else if (type->templateName == "std::_Optional_payload_base" && !type->fields.empty()) {
    const auto flag = static_cast<std::uint32_t>(type->fields.back().offset());
    steps.push_back({CaptureStepKind::Optional, offset, of(first), flag});
    addBytes(offset + flag, 1, steps);
  } else {
    return false;
  }
  return true;
}

CaptureStep Forms::pointerStep(TypeRef pointer, std::uint32_t offset, TypeRef item) {
  const TypeRef target = pointer.target();
  if (target->kind == TypeKind::Function) return {CaptureStepKind::Code, offset, 0, 0};
  if (isAmong(kForeignTypes, target)) return {CaptureStepKind::Link, offset, 0, 0};
  if (isAmong(kNodeBases, target)) {
    return {item.unit != nullptr ? CaptureStepKind::Node : CaptureStepKind::Reference, offset,
            of(FormKey{target, item}), 0};
  }
  const FormId form = of(target);
  const bool isOne = pointer->kind == TypeKind::Reference && form != kBytesForm;
  return {isOne ? CaptureStepKind::Reference : CaptureStepKind::Pointer, offset, form, 0};
}

Range Forms::store(const Steps& steps) {
  const Range range{static_cast<std::uint32_t>(draft_.steps.size()),
                    static_cast<std::uint32_t>(steps.size())};
  draft_.steps.insert(draft_.steps.end(), steps.begin(), steps.end());
  return range;
}

}  // namespace saber::recording
