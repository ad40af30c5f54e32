// What a Performance asserts after its calls.
#include <fmt/format.h>

#include <algorithm>
#include <sstream>

#include "profiler/layout/type_layout.h"
#include "profiler/scenarios/performance.h"

namespace saber::profiler {
namespace {

using By = Supply::By;

constexpr std::size_t kMostChecks = 6;  // of the result, and of all that the call changed
constexpr std::size_t kLongestText = 400;

bool fitsALiteral(std::string_view text) {
  return text.size() <= kLongestText && text.find('\0') == std::string_view::npos;
}

}  // namespace

std::vector<Check> Performance::look(const Arguments& arguments) {
  Checks checks(stage_.context, literals_);
  for (const Watched& watched : arguments.buffers) {
    if (!watched.supply) continue;
    const Supply& supply = *watched.supply;
    if (watched.object) {
      if (isAlive(*watched.object))
        checks.ofObject(watched.object->handle, *watched.object->cast, watched.object->at);
    } else if (supply.by == By::Stream) {
      const std::string_view text = reinterpret_cast<const std::ostringstream*>(watched.at)->view();
      if (fitsALiteral(text))
        checks.all.push_back(
            {fmt::format("EXPECT_EQ({}.str(), {});", watched.name, stringLiteral(text)), text.empty()});
    } else if (supply.by == By::Variable || supply.by == By::Receiver) {
      checks.ofValue(watched.name, supply.target, watched.at);
    } else if (supply.isWritable()) {
      checks.ofArray(watched.name, supply.target, *supply.layout, watched.at, watched.count);
    }
  }
  for (const auto& [supply, address] : arguments.move.globals)
    checks.ofValue(supply.name, supply.type, address);
  return std::move(checks.all);
}

void Performance::addChecks(std::vector<Check> checks) {
  const bool areAllDull = std::ranges::all_of(checks, &Check::isDull);
  std::size_t added = 0;
  for (Check& check : checks) {
    if (added == (areAllDull ? 2 : kMostChecks)) break;
    const bool guardsALaterOne = check.statement.starts_with("ASSERT");
    if (check.isDull && !areAllDull && !guardsALaterOne) continue;
    for (const Callable* observer : check.observers) {
      if (!observer->isVirtual) functions.insert(observer->id);
    }
    statements.push_back({.text = std::move(check.statement), .isCheck = true});
    ++added;
  }
}

// A step of the set-up that returns something like a status must not fail unseen.
void Performance::checkStatus(const Object& made) {
  constexpr std::string_view kExpect = "EXPECT";
  if (made.holds != Handle::Holds::Object) return;
  Checks checks(stage_.context, literals_);
  checks.ofObject(made.handle, *made.cast, made.at);
  const auto holds = std::ranges::find_if(
      checks.all, [](const Check& check) { return check.statement.starts_with("EXPECT_TRUE("); });
  if (holds == checks.all.end()) return;
  holds->statement.replace(0, kExpect.size(), "ASSERT");
  addChecks({*holds});
}

// Of a pointer into one of the call's arrays, where it points says more than what is there.
std::optional<Check> Performance::checkOfPlace(const Arguments& arguments, const std::string& result) const {
  const TypeRef type = arguments.move.callable->result;
  if (type->kind != TypeKind::Pointer) return std::nullopt;
  const std::byte* at = layout::loadPointer(arguments.frame.result);
  for (const Watched& buffer : arguments.buffers) {
    if (buffer.count == 0 || buffer.name.empty() || buffer.supply->target->name != type.target()->name)
      continue;
    const std::size_t size = buffer.supply->layout->size;
    if (at >= buffer.at && at <= buffer.at + buffer.count * size && type.target()->kind != TypeKind::Void)
      return Check{fmt::format("EXPECT_EQ({} - {}, {});", result, buffer.name, (at - buffer.at) / size)};
  }
  return std::nullopt;
}

void Performance::checkOutputs(const Arguments& arguments, const Object* made,
                               const std::vector<Check>& before) {
  const Callable& callable = *arguments.move.callable;
  const std::size_t first = statements.size();
  Checks result(stage_.context, literals_);
  const std::string name = made ? made->handle.name : statements.back().variable;
  const auto* at = static_cast<const std::byte*>(arguments.frame.result);
  const auto same =
      std::ranges::find_if(objects_, [&](const Object& other) { return made && other.at == made->at; });
  if (made && &*same != made && made->cast && same->cast == made->cast && made->handle.isPointer()) {
    result.all.push_back({fmt::format("EXPECT_EQ({}, {});", made->handle.pointer(), same->handle.pointer())});
  } else if (made && made->cast) {
    if (made->holds >= Handle::Holds::Pointer)
      result.all.push_back({fmt::format("ASSERT_NE({}, nullptr);", name)});
    result.ofObject(made->handle, *made->cast, made->at);
  } else if (const auto place = checkOfPlace(arguments, name)) {
    result.all.push_back(*place);
  } else if (!name.empty()) {
    const bool isReference = callable.result->kind == TypeKind::Reference;
    result.ofValue(name, isReference ? callable.result.target() : callable.result,
                   isReference ? layout::loadPointer(at) : at, isReference);
  }
  addChecks(std::move(result.all));

  const std::vector<Check> after = look(arguments);
  std::vector<Check> changed;
  for (Check check : after) {
    check.isDull = false;
    const bool isSaid =
        std::ranges::count(std::span(statements).subspan(first), check.statement, &Statement::text) > 0;
    if (!isSaid && std::ranges::count(before, check.statement, &Check::statement) == 0)
      changed.push_back(std::move(check));
  }
  addChecks(std::move(changed));
  // That it changed nothing is worth saying only if there is nothing else.
  if (statements.size() == first) addChecks(after);
}

void Performance::wrapLastStatement(std::string_view macro, const std::string& more) {
  Statement& last = statements.back();
  const std::string call = last.text.substr(last.callStart, last.text.size() - last.callStart - 1);
  last = {.text = fmt::format("{}({}{});", macro, call, more), .isCheck = true};
}

void Performance::checkLastCall(const Arguments& arguments, const Object* made,
                                const std::vector<Check>& before, const std::string& printed) {
  if (outcome.ending == guards::Ending::Threw) {
    const std::string type = guards::describe(outcome).substr(std::string_view("throws ").size());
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

}  // namespace saber::profiler
