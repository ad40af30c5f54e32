// Writes one input of a function as C++ statements that declare its arguments, make its objects and call it.
#pragma once

#include <set>
#include <string>
#include <vector>

#include "profiler/execution/harness.h"
#include "profiler/sequences/checks.h"

namespace saber::profiler::witnesses {

// The variable that a test declares for a slot.
struct Variable {
  enum class Kind : std::uint8_t {
    None,  // the argument is a literal
    Value,
    Array,
    Cursor,  // a pointer into the array `text`
    Object,
    OutputStream,
  };
  Kind kind = Kind::None;
  sequences::Handle handle;
  TypeRef type;  // for an array, that of its items
  std::string text;
};

class CallWriter {
public:
  CallWriter(execution::Context& context, sequences::Literals& literals)
      : context_(context), literals_(literals) {}

  // Sets the members below. Throws Unsupported if a test cannot make the input.
  void write(const execution::Harness& harness, const execution::Input& input);

  std::vector<std::string> statements;  // those before the call
  std::string call;                     // an expression
  std::vector<Variable> variables;      // by slot
  std::set<FunctionId> functions;       // all that the statements call

private:
  // One function's arguments, with `this` first.
  struct Arguments {
    FunctionId function{};
    const execution::CallPlan& plan;
    unsigned nesting = 0;
    std::vector<std::string> texts;
    std::optional<sequences::Handle> receiver;
  };

  Arguments noArguments(FunctionId function, const execution::CallPlan& plan, unsigned nesting) const;
  std::string spellCall(const Arguments& arguments);
  std::string freshName(std::string_view wanted);
  void requireWritable(const std::string& name, TypeRef type) const;

  void setGlobal(const execution::Harness& harness, const execution::Slot& slot, const Value& value);
  Variable pass(const execution::Slot& slot, const Value& value, Arguments& arguments);
  Variable passBuffer(const execution::Slot& slot, const Value& value, TypeRef type, Arguments& arguments);
  Variable declareValue(const std::string& name, TypeRef type, const Value& value);
  Variable declareArray(const std::string& name, TypeRef item, const Value& items, std::size_t capacity);
  Variable declareCursor(const std::string& name, TypeRef pointer, const Value& text);
  Variable declareStream(const execution::Slot& slot, TypeRef type, const Value& value);
  Variable makeObject(const std::string& name, TypeRef type, const Value& calls, unsigned nesting);

  execution::Context& context_;
  sequences::Literals& literals_;
  std::set<std::string> names_{"result"};
};

}  // namespace saber::profiler::witnesses
