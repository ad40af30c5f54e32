#include "profiler/witnesses/expectations.h"

#include <fmt/format.h>

#include <algorithm>

#include "layout/type_layout.h"

namespace saber::profiler::witnesses {
namespace {

using namespace execution;
using namespace sequences;

class ExpectationWriter {
public:
  ExpectationWriter(Harness& harness, std::span<const Variable> variables, ApiModel& api, Literals& literals)
      : harness_(harness),
        context_(harness.context()),
        variables_(variables),
        api_(api),
        literals_(literals) {
    // Do this before the function runs. It loads code, which would discard the memory of the call.
    for (const Variable& variable : variables) {
      if (variable.kind == Variable::Kind::Object) completeClass(variable.type);
    }
    completeClass(returnedBy(context_.program, harness.id()));
  }

  Expectations after(const Input& input, std::uint8_t variant) {
    harness_.run(input, call_, {.variant = variant});
    Expectations expectations{.bySlot = std::vector<std::vector<std::string>>(variables_.size())};
    for (std::size_t slot = 0; slot < variables_.size() && call_.returned(); ++slot) {
      Checks checks(context_, literals_);
      addChecks(harness_.slots()[slot], checks);
      for (Check& check : checks.all) {
        expectations.bySlot[slot].push_back(std::move(check.statement));
        for (const Callable* getter : check.getters) expectations.getters.push_back(getter->id);
      }
    }
    return expectations;
  }

private:
  void completeClass(TypeRef type) {
    if (ClassInfo* cls = api_.classOf(type)) api_.complete(*cls);
  }

  void addChecks(const Slot& slot, Checks& checks) const {
    const Variable& variable = variables_[slot.index];
    const Value& after = call_.after.items[slot.index];
    if (slot.role == SlotRole::Result) return addResultChecks(after, checks);
    if (slot.role == SlotRole::Stream && slot.isOutput && !after.items.at(1).items.empty())
      return addTextCheck(name_, after, checks);
    if (variable.kind == Variable::Kind::None) return;
    if (slot.role == SlotRole::Global) {
      if (const auto check = literals_.expectation(name_, variable.type, after))
        checks.all.push_back({*check});
      return;
    }
    std::byte* at =
        layout::loadPointer(static_cast<const std::byte*>(harness_.frame().arguments[slot.argument]));
    const bool isOnStack = variable.kind == Variable::Kind::Value || variable.kind == Variable::Kind::Array;
    if (isOnStack && slot.isOutput && after.isNothing() && !guards::blockAround(at).data())
      throw Unsupported(Reason{Cause::FreesTestVariable});
    switch (variable.kind) {
      case Variable::Kind::OutputStream:
        return addTextCheck(name_ + ".str()", after, checks);
      case Variable::Kind::Cursor:
        if (addPlaceCheck(after.items.at(0), checks)) return;
        [[fallthrough]];
      case Variable::Kind::Value:
        return checks.ofValue(name_, variable.type, at, 1);
      case Variable::Kind::Array: {
        if (!slot.isOutput) return;
        const layout::Layout& item =
            variable.type->kind == TypeKind::Void ? context_.bytes() : context_.layouts.of(variable.type);
        const std::size_t bytes = guards::readableBytes(at, harness_.frame().regions[slot.index].size);
        return checks.ofArray(name_, variable.type, item, at, bytes / item.size);
      }
      default:
        if (const ClassInfo* cls = api_.classOf(variable.type))
          checks.ofObject({name_, variable.handle.holds}, *cls, at);
    }
  }

  void addResultChecks(const Value& value, Checks& checks) const {
    const TypeRef declared = context_.program.type(harness_.id(), harness_.function().result);
    if (declared->kind == TypeKind::Pointer && addPlaceCheck(value, checks)) return;
    auto* at = static_cast<std::byte*>(harness_.frame().result);
    const bool isReference = declared->kind == TypeKind::Reference;
    const ClassInfo* cls = api_.classOf(returnedBy(context_.program, harness_.id()));
    if (cls && !isSmartPointer(declared) && declared->kind != TypeKind::Pointer)
      return checks.ofObject({name_}, *cls, isReference ? layout::loadPointer(at) : at);
    checks.ofValue(name_, isReference ? declared.target() : declared,
                   isReference ? layout::loadPointer(at) : at);
    if (cls && declared->kind == TypeKind::Pointer && layout::loadPointer(at))
      checks.ofObject({name_, Handle::Holds::Pointer}, *cls, layout::loadPointer(at));
  }

  // Returns false unless the pointer points into one of the test's arrays.
  bool addPlaceCheck(const Value& pointer, Checks& checks) const {
    if (pointer.kind != ValueKind::Place) return false;
    const Variable& target = variables_[pointer.tag];
    if (target.kind != Variable::Kind::Array && target.kind != Variable::Kind::Cursor) return false;
    checks.all.push_back(
        {fmt::format("EXPECT_EQ(reinterpret_cast<const char*>({}) - reinterpret_cast<const char*>({}), {});",
                     name_, target.text.empty() ? target.handle.name : target.text, pointer.bits)});
    return true;
  }

  static void addTextCheck(const std::string& expression, const Value& stream, Checks& checks) {
    const std::string text = stream.items.at(1).asText();
    checks.all.push_back(
        {fmt::format("EXPECT_EQ({}, std::string({}, {}));", expression, stringLiteral(text), text.size())});
  }

  Harness& harness_;
  Context& context_;
  std::span<const Variable> variables_;
  ApiModel& api_;
  Literals& literals_;
  Call call_;
  const std::string name_{kVariable};
};

}  // namespace

Expectations expectationsOf(Harness& harness, const Input& input, std::span<const Variable> variables,
                            ApiModel& api, Literals& literals) {
  ExpectationWriter writer(harness, variables, api, literals);
  Expectations expectations = writer.after(input, 0);
  const Expectations again = writer.after(input, 1);
  for (std::size_t slot = 0; slot < variables.size(); ++slot) {
    std::vector<std::string> stable;
    for (const std::string& check : expectations.bySlot[slot]) {
      if (std::ranges::count(again.bySlot[slot], check) > 0 && std::ranges::count(stable, check) == 0)
        stable.push_back(check);
    }
    expectations.bySlot[slot] = std::move(stable);
  }
  return expectations;
}

}  // namespace saber::profiler::witnesses
