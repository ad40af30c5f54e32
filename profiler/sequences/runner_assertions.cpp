// The part of SequenceRunner that writes the assertions after a call.
#include <fmt/format.h>

#include <algorithm>

#include "core/demangle.h"
#include "layout/type_layout.h"
#include "profiler/sequences/sequence_runner.h"

namespace saber::profiler::sequences {
namespace {

using By = ParamPlan::By;

// The limit applies once to the checks of the result, and once to those of all that the call changed.
// `amplify` may later remove the checks that detect no mutant.
constexpr std::size_t kMaxChecks = 12;
constexpr std::size_t kMaxTextLength = 400;

bool fitsALiteral(std::string_view text) {
  return text.size() <= kMaxTextLength && text.find('\0') == std::string_view::npos;
}

}  // namespace

std::vector<Check> SequenceRunner::currentChecks(Arguments& arguments) {
  Checks checks(shared_.context, literals_);
  for (const Watched& watched : arguments.buffers) {
    if (!watched.param) continue;
    const ParamPlan& param = *watched.param;
    if (watched.object) {
      if (isAlive(*watched.object))
        checks.ofObject(watched.object->handle, *watched.object->cls, watched.object->at);
    } else if (param.by == By::Stream) {
      Value state;
      layout::Reading reading{execution::arena()};
      param.slot->read(arguments.frame, state, reading);
      const std::string text = state.items[1].asText();
      if (!reading.cut && fitsALiteral(text))
        checks.all.push_back(
            {fmt::format("EXPECT_EQ({}.str(), {});", watched.name, stringLiteral(text)), text.empty()});
    } else if (param.by == By::Variable || param.by == By::OutPointer) {
      checks.ofValue(watched.name, param.target, watched.at);
    } else if (param.isWritable()) {
      checks.ofArray(watched.name, param.target, *param.layout, watched.at, watched.count);
    }
  }
  for (const auto& [param, address] : arguments.kind.globals) checks.ofValue(param.name, param.type, address);
  return std::move(checks.all);
}

void SequenceRunner::addChecks(std::vector<Check> checks) {
  const bool areAllDefault = std::ranges::all_of(checks, &Check::isDefault);
  std::size_t added = 0;
  for (Check& check : checks) {
    if (added == (areAllDefault ? 2 : kMaxChecks)) break;
    const bool guardsALaterOne = check.statement.starts_with("ASSERT");
    if (check.isDefault && !areAllDefault && !guardsALaterOne) continue;
    for (const Callable* getter : check.getters) {
      if (!getter->isVirtual) functions.insert(getter->id);
    }
    statements.push_back({.text = std::move(check.statement), .isCheck = true});
    ++added;
  }
}

// If a set-up call returns something like a status object, asserts that it reports success.
void SequenceRunner::checkStatus(const Object& made) {
  constexpr std::string_view kExpect = "EXPECT";
  if (made.holds != Handle::Holds::Object) return;
  Checks checks(shared_.context, literals_);
  checks.ofObject(made.handle, *made.cls, made.at);
  const auto holds = std::ranges::find_if(
      checks.all, [](const Check& check) { return check.statement.starts_with("EXPECT_TRUE("); });
  if (holds == checks.all.end()) return;
  holds->statement.replace(0, kExpect.size(), "ASSERT");
  addChecks({*holds});
}

// If the result points into one of the call's arrays, its offset says more than the data that it points to.
std::optional<Check> SequenceRunner::checkOfPlace(const Arguments& arguments,
                                                  const std::string& result) const {
  const TypeRef type = arguments.kind.callable->result;
  if (type->kind != TypeKind::Pointer) return std::nullopt;
  const std::byte* at = layout::loadPointer(arguments.frame.result);
  for (const Watched& buffer : arguments.buffers) {
    if (buffer.count == 0 || buffer.name.empty() || buffer.param->target->name != type.target()->name)
      continue;
    const std::size_t size = buffer.param->layout->size;
    if (at >= buffer.at && at <= buffer.at + buffer.count * size && type.target()->kind != TypeKind::Void)
      return Check{fmt::format("EXPECT_EQ({} - {}, {});", result, buffer.name, (at - buffer.at) / size)};
  }
  return std::nullopt;
}

void SequenceRunner::checkOutputs(Arguments& arguments, const Object* made,
                                  const std::vector<Check>& before) {
  const Callable& callable = *arguments.kind.callable;
  const std::size_t first = statements.size();
  Checks result(shared_.context, literals_);
  const std::string name = made ? made->handle.name : statements.back().variable;
  const auto* at = static_cast<const std::byte*>(arguments.frame.result);
  const auto same =
      std::ranges::find_if(objects_, [&](const Object& other) { return made && other.at == made->at; });
  if (made && &*same != made && made->cls && same->cls == made->cls && made->handle.isPointer()) {
    result.all.push_back({fmt::format("EXPECT_EQ({}, {});", made->handle.pointer(), same->handle.pointer())});
  } else if (made && made->cls) {
    if (made->holds >= Handle::Holds::Pointer)
      result.all.push_back({fmt::format("ASSERT_NE({}, nullptr);", name)});
    result.ofObject(made->handle, *made->cls, made->at);
  } else if (const auto place = checkOfPlace(arguments, name)) {
    result.all.push_back(*place);
  } else if (!name.empty()) {
    const bool isReference = callable.result->kind == TypeKind::Reference;
    result.ofValue(name, isReference ? callable.result.target() : callable.result,
                   isReference ? layout::loadPointer(at) : at, isReference);
  }
  addChecks(std::move(result.all));

  const std::vector<Check> after = currentChecks(arguments);
  std::vector<Check> changed;
  for (Check check : after) {
    check.isDefault = false;
    const bool isAsserted =
        std::ranges::count(std::span(statements).subspan(first), check.statement, &TestStatement::text) > 0;
    if (!isAsserted && std::ranges::count(before, check.statement, &Check::statement) == 0)
      changed.push_back(std::move(check));
  }
  addChecks(std::move(changed));
  // Unchanged values are asserted only if there is nothing else to assert.
  if (statements.size() == first) addChecks(after);
}

void SequenceRunner::wrapLastStatement(std::string_view macro, const std::string& more) {
  TestStatement& last = statements.back();
  const std::string call = last.text.substr(last.callStart, last.text.size() - last.callStart - 1);
  last = {.text = fmt::format("{}({}{});", macro, call, more), .isCheck = true};
}

void SequenceRunner::checkLastCall(Arguments& arguments, const Object* made, const std::vector<Check>& before,
                                   const std::string& printed) {
  if (outcome.ending == guards::Ending::Threw) {
    const std::string type = demangled(std::string(outcome.detail));
    const bool isNamed =
        literals_.canName(type) || (type.starts_with("std::") && type.find_first_of("<_", 5) != 5 &&
                                    type.find('<') == std::string::npos);
    if (literals_.canName(type)) literals_.namesUsed.insert(type);
    return wrapLastStatement(isNamed ? "EXPECT_THROW" : "EXPECT_ANY_THROW", isNamed ? ", " + type : "");
  }
  const std::size_t last = statements.size() - 1;
  checkOutputs(arguments, made, before);
  if (!printed.empty() && fitsALiteral(printed)) {
    statements.insert(statements.begin() + last + 1,
                      {.text = fmt::format("EXPECT_EQ(testing::internal::GetCapturedStdout(), {});",
                                           stringLiteral(printed))});
    statements.insert(statements.begin() + last, {"testing::internal::CaptureStdout();"});
  } else if (statements.size() == last + 1 && !made) {
    wrapLastStatement("EXPECT_NO_THROW", "");
  }
}

}  // namespace saber::profiler::sequences
