#include "profiler/scenarios/checks.h"

#include <fmt/format.h>

#include <algorithm>

#include "profiler/layout/type_layout.h"
#include "runtime/guards/guards.h"

namespace saber::profiler {
namespace {

constexpr unsigned kDeepestCheck = 3;
constexpr std::size_t kMostItemsChecked = 64;

bool isDull(const Value& value) {
  return value.bits == 0 && value.items.empty();
}

}  // namespace

std::string_view memberName(const Function& method) {
  const std::string_view name = method.name;
  std::size_t start = 0;
  int depth = 0;
  for (std::size_t at = 0; at < name.size() && !name.substr(start).starts_with("operator"); ++at) {
    depth += (name[at] == '<') - (name[at] == '>');
    if (depth == 0 && name.substr(at).starts_with("::")) start = at + 2;
  }
  return name.substr(start);
}

void Checks::ofValue(const std::string& expression, TypeRef type, const std::byte* at, unsigned depth) {
  type = context_.program.completed(type);
  const bool isSmart = isSmartPointer(type);
  if (guards::readableBytes(at, type->size) < type->size && depth > 0) return;
  if (isCString(type) || isNumber(type) ? isCString(type) || literals_.canWrite(type)
                                        : type->name.starts_with("std::") && literals_.canWrite(type)) {
    Value value;
    layout::Reading reading{arena()};
    context_.layouts.of(type).read(at, value, reading);
    const auto statement =
        reading.cut || reading.broken ? std::nullopt : literals_.expectation(expression, type, value);
    if (statement) return all.push_back({*statement, isDull(value)});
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

void Checks::ofFields(const Handle& handle, TypeRef type, const std::byte* at, unsigned depth) {
  if (type->kind != TypeKind::Record || !literals_.canSeeInto(type) || depth > kDeepestCheck) return;
  literals_.namesUsed.insert(type->name);
  std::vector<Field> fields = type->fields;
  // What it holds itself says more than what it leads to.
  std::ranges::stable_partition(fields, [&](const Field& field) {
    return isCString(type.sibling(field.type)) || type.sibling(field.type)->kind != TypeKind::Pointer;
  });
  for (const Field& field : fields) {
    const TypeRef held = type.sibling(field.type);
    const bool leadsBack = field.name.starts_with("prev") || field.name.starts_with("parent");
    if (!field.isPublic || field.role != FieldRole::Member || field.bitWidth != 0 ||
        !isFreeWord(field.name) || leadsBack)
      continue;
    if (held->kind == TypeKind::Array && isNumber(held.target())) {
      ofArray(handle.member(field.name), held.target(), context_.layouts.of(held.target()),
              at + field.offset(), held->count);
    } else if (held->kind != TypeKind::Pointer || held.target()->kind == TypeKind::Record ||
               isCString(held)) {
      ofValue(handle.member(field.name), held, at + field.offset(), depth);
    }
  }
}

void Checks::ofObject(const Handle& handle, const Class& cast, std::byte* at) {
  if (guards::readableBytes(at, std::max<std::size_t>(cast.type->size, 1)) == 0) return;
  ofFields(handle, cast.type, at, 1);
  // A C struct's fields show what its getters would.
  if (!cast.isC || !literals_.canSeeInto(cast.type)) ofObservers(handle, cast, at, false);
}

void Checks::ofObservers(const Handle& handle, const Class& cast, std::byte* at, bool isNested) {
  for (const Callable* observer : cast.observers) {
    std::byte* self = at + cast.offsetOf(*observer->supplies[0].ofClass).value_or(0);
    const abi::Thunk thunk = observer->thunkFor(self);
    void* argument = static_cast<void*>(&self);
    std::byte* result = guards::allocate(observer->result->size + 16);
    const bool isReference = observer->result->kind == TypeKind::Reference;
    const TypeRef type =
        context_.program.completed(isReference ? observer->result.target() : observer->result);
    const bool isPlain = literals_.canCompare(type);
    if (!thunk || !result || (isNested && !isPlain) ||
        guards::run([&] { thunk(&argument, result); }).ending != guards::Ending::Returned)
      continue;
    if (isReference) result = layout::loadPointer(result);
    const std::string call =
        observer->function->takesObject()
            ? handle.member(memberName(*observer->function)) + "()"
            : fmt::format("{}({})", observer->function->name,
                          observer->supplies[0].isPointer() ? handle.pointer() : handle.object());
    Checks seen(context_, literals_);
    if (isPlain) {
      seen.ofValue(call, type, result, 1);
    } else {
      // One look at it is enough: the one that says most.
      seen.ofObservers({call}, *observer->made, result, true);
      const auto merit = [](const Check& check) {
        return std::tuple(!check.isDull, check.observers[0]->function->takesObject(),
                          check.statement.ends_with("\");"));
      };
      if (!seen.all.empty()) seen.all = {*std::ranges::max_element(seen.all, {}, merit)};
    }
    for (Check& check : seen.all) all.emplace_back(std::move(check)).observers.push_back(observer);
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
  layout::Reading reading{arena()};
  layout.readMany(at, list.items, reading);
  const auto written = std::find_if_not(list.items.rbegin(), list.items.rend(), isDull).base();
  const bool isEmpty = written == list.items.begin();
  if (item->name == "char" && written != list.items.end() &&
      std::none_of(list.items.begin(), written, isDull)) {
    list.items.erase(written, list.items.end());
    return all.push_back({fmt::format("EXPECT_STREQ({}, {});", name, stringLiteral(list.asText())), isEmpty});
  }
  // Of a room, only what was used.
  if (count >= kMostItemsChecked) list.items.erase(written, list.items.end());
  list.items.resize(std::min(list.items.size(), kMostItemsChecked));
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

}  // namespace saber::profiler
