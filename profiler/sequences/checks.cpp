#include "profiler/sequences/checks.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/qualified_names.h"
#include "layout/type_layout.h"
#include "runtime/guards/guards.h"

namespace saber::profiler::sequences {
namespace {

constexpr unsigned kMaxCheckDepth = 3;
constexpr std::size_t kMaxItemsChecked = 64;

bool isDefault(const Value& value) {
  return value.bits == 0 && value.items.empty();
}

}  // namespace

void Checks::ofValue(const std::string& expression, TypeRef type, const std::byte* at, unsigned depth) {
  type = context_.program.completed(type);
  const bool isSmart = isSmartPointer(type);
  if (guards::readableBytes(at, type->size) < type->size && depth > 0) return;
  if (type->kind == TypeKind::Array && (isNumber(type.target()) || literals_.canWrite(type)))
    return ofArray(expression, type.target(), context_.layouts.of(type.target()), at, type->count);
  if (isCString(type) || ((isNumber(type) || type->name.starts_with("std::")) && literals_.canWrite(type))) {
    Value value;
    layout::Reading reading{execution::arena()};
    context_.layouts.of(type).read(at, value, reading);
    const auto statement =
        reading.cut || reading.broken ? std::nullopt : literals_.expectation(expression, type, value);
    if (statement) return all.push_back({*statement, isDefault(value)});
  }
  if (type->kind == TypeKind::Pointer || isSmart) {
    const auto* target = *reinterpret_cast<const std::byte* const*>(at);
    if (!target) return all.push_back({fmt::format("EXPECT_EQ({}, nullptr);", expression), true});
    const TypeRef pointee =
        context_.program.completed(isSmart ? type.sibling(type->arguments.at(0)) : type.target());
    if (guards::readableBytes(target, pointee->size) < pointee->size) return;
    // GoogleTest would print a character pointer as a string.
    all.push_back(
        {fmt::format(fmt::runtime(pointee->kind == TypeKind::Character ? "ASSERT_TRUE({} != nullptr);"
                                                                       : "ASSERT_NE({}, nullptr);"),
                     expression)});
    ofFields({expression, Handle::Holds::Pointer}, pointee, target, depth + 1);
  } else {
    ofFields({expression}, type, at, depth + 1);
  }
}

void Checks::ofBitField(const std::string& expression, TypeRef type, const Field& field,
                        const std::byte* record) {
  const std::size_t end = field.bitOffset + field.bitWidth;
  std::byte* copy = guards::allocate(sizeof(std::uint64_t));
  if (!copy || !literals_.canCompare(type) || guards::readableBytes(record, (end + 7) / 8) * 8 < end) return;
  const auto bitAt = [&](std::size_t bit) {
    return std::to_integer<std::uint64_t>(record[bit / 8] >> (bit % 8)) & 1;
  };
  std::uint64_t bits = type->isSigned && bitAt(end - 1) != 0 ? UINT64_MAX : 0;
  for (std::size_t bit = end; bit-- > field.bitOffset;) bits = bits << 1 | bitAt(bit);
  layout::store(copy, bits);
  // Catch2 and doctest take a reference to the operand, which a bit-field cannot give.
  ofValue(fmt::format("static_cast<{}>({})", literals_.spell(type), expression), type, copy);
}

void Checks::ofFields(const Handle& handle, TypeRef type, const std::byte* at, unsigned depth) {
  if (type->kind != TypeKind::Record || !literals_.canSeeInto(type) || depth > kMaxCheckDepth) return;
  literals_.namesUsed.insert(type->name);
  std::vector<Field> fields = type->fields;
  // Check the object's own data first, because it says more than the objects that it points to.
  std::ranges::stable_partition(fields, [&](const Field& field) {
    return isCString(type.sibling(field.type)) || type.sibling(field.type)->kind != TypeKind::Pointer;
  });
  for (const Field& field : fields) {
    const TypeRef held = type.sibling(field.type);
    const bool leadsBack = field.name.starts_with("prev") || field.name.starts_with("parent");
    if (!field.isPublic || leadsBack) continue;
    if (field.role == FieldRole::Base)
      ofFields(handle, context_.program.completed(held), at + field.offset(), depth);
    if (field.role != FieldRole::Member || !isUsableName(field.name)) continue;
    if (field.bitWidth != 0) {
      ofBitField(handle.member(field.name), held, field, at);
    } else if (held->kind != TypeKind::Pointer || held.target()->kind == TypeKind::Record ||
               isCString(held)) {
      ofValue(handle.member(field.name), held, at + field.offset(), depth);
    } else if (const std::byte* target = layout::loadPointer(at + field.offset());
               isNumber(held.target()) && target && guards::readableBytes(target, held.target()->size) > 0) {
      // The length of the array is not known, so only its first item is checked.
      ofValue(handle.member(field.name) + "[0]", held.target(), target, depth + 1);
    }
  }
}

void Checks::ofObject(const Handle& handle, const ClassInfo& cls, std::byte* at) {
  if (guards::readableBytes(at, std::max<std::size_t>(cls.type->size, 1)) == 0) return;
  ofFields(handle, cls.type, at, 1);
  ofGetters(handle, cls, at, false);
}

void Checks::ofGetters(const Handle& handle, const ClassInfo& cls, std::byte* at, bool isNested) {
  for (const Callable* getter : cls.getters) {
    std::byte* self = at + cls.offsetOf(*getter->params[0].ofClass).value_or(0);
    const abi::Thunk thunk = getter->thunkFor(self);
    void* argument = static_cast<void*>(&self);
    std::byte* result = guards::allocate(getter->result->size + kResultPadding);
    const bool isReference = getter->result->kind == TypeKind::Reference;
    const TypeRef type = context_.program.completed(isReference ? getter->result.target() : getter->result);
    const bool isPlain = literals_.canExpect(type);
    if (!thunk || !result || (isNested && !isPlain) ||
        guards::run([&] { thunk(&argument, result); }).ending != guards::Ending::Returned)
      continue;
    if (isReference) result = layout::loadPointer(result);
    const std::string call =
        getter->function->takesObject()
            ? handle.member(lastPart(getter->function->name)) + "()"
            : fmt::format("{}({})", getter->function->name,
                          getter->params[0].isPointer() ? handle.pointer() : handle.object());
    Checks seen(context_, literals_);
    if (isPlain) {
      seen.ofValue(call, type, result, 1);
    } else {
      // The getter returned an object. Keep only the most informative check of that object.
      seen.ofGetters({call}, *getter->made, result, true);
      const auto score = [](const Check& check) {
        return std::tuple(!check.isDefault, check.getters[0]->function->takesObject(),
                          check.statement.ends_with("\");"));
      };
      if (!seen.all.empty()) seen.all = {*std::ranges::max_element(seen.all, {}, score)};
    }
    for (Check& check : seen.all) all.emplace_back(std::move(check)).getters.push_back(getter);
  }
}

void Checks::ofArray(const std::string& name, TypeRef item, const layout::Layout& layout, const std::byte* at,
                     std::size_t count) {
  if (item->kind != TypeKind::Void && !literals_.canCompare(item)) {
    for (std::size_t i = 0; i < std::min<std::size_t>(count, 3); ++i)
      ofValue(fmt::format("{}[{}]", name, i), item, at + i * layout.size, 1);
    return;
  }
  Value list = Value::list(std::vector<Value>(count));
  layout::Reading reading{execution::arena()};
  layout.readMany(at, list.items, reading);
  const auto written = std::find_if_not(list.items.rbegin(), list.items.rend(), isDefault).base();
  const bool isEmpty = written == list.items.begin();
  if (item->name == "char" && written != list.items.end() &&
      std::none_of(list.items.begin(), written, isDefault)) {
    list.items.erase(written, list.items.end());
    return all.push_back({fmt::format("EXPECT_STREQ({}, {});", name, stringLiteral(list.asText())), isEmpty});
  }
  // In a large buffer, check only the part that was written.
  if (count >= kMaxItemsChecked) list.items.erase(written, list.items.end());
  list.items.resize(std::min(list.items.size(), kMaxItemsChecked));
  if (list.items.empty()) return;
  if (item->name == "char") {
    return all.push_back({fmt::format("EXPECT_EQ(std::string({0}, {1}), std::string({2}, {1}));", name,
                                      list.items.size(), stringLiteral(list.asText())),
                          isEmpty});
  }
  const std::string vector =
      fmt::format("std::vector<{}>", item->kind == TypeKind::Void ? "unsigned char" : literals_.spell(item));
  all.push_back({fmt::format("EXPECT_EQ({0}({1}, {1} + {2}), ({0}{3}));", vector, name, list.items.size(),
                             literals_.items(item, list)),
                 isEmpty});
}

}  // namespace saber::profiler::sequences
