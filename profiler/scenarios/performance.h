// Runs one scenario under the guards, and may write down each step as a statement of a test.
#pragma once

#include <deque>
#include <set>

#include "profiler/execution/subject.h"
#include "profiler/scenarios/checks.h"
#include "profiler/scenarios/repertoire.h"

namespace saber::profiler {

struct Statement {
  std::string text;
  std::string variable;       // that it declares for a result, or empty
  std::size_t callStart = 0;  // where the call is in `text`, for when nothing uses the variable
  bool isCheck = false;
};

// What one run shows and the next needs from its start. Objects are numbered as they are made.
struct Hindsight {
  std::set<std::size_t> givenAway;  // freed by the code under test, and so to be made with `new`
  std::set<std::size_t> borrowed;   // freed with a local object
  std::size_t order = 0;            // of freeing the rest; below twice their number
};

struct Staging {
  bool writes = false;
  std::uint8_t variant = 0;
  Hindsight hindsight;
  guards::Observer* observer = nullptr;  // of every call
};

class Performance {
public:
  Performance(Context& context, Literals& literals, Staging staging);

  bool canMake(const Class& cast, const Value& calls);

  // False if the arguments could not be made.
  bool perform(const Entry& entry, const Value& input);
  // Each is false if it faults.
  bool freeResults();
  bool destroyLocals();
  Hindsight hindsight() const;
  std::size_t objectCount() const { return objects_.size(); }

  // Of the last call.
  guards::Outcome outcome{};
  std::vector<BranchHits> branches;

  std::vector<BranchHits> earlierBranches;
  std::int64_t work = 0;
  // It passed something that the function need not accept: a null, a negative length, one object twice, an
  // object whose fields were set, or a buffer of a guessed size.
  bool takesLiberties = false;
  bool freesAVariable = false;
  std::vector<Statement> statements;
  std::set<FunctionId> functions;

private:
  // Also a block of memory that a call returned, which has no class.
  struct Object {
    Handle handle;
    const Class* cast = nullptr;
    std::byte* at = nullptr;
    const Callable* maker = nullptr;
    bool isConst = false;
    bool isChanged = false;
    bool wasOnHeap = false;
  };
  // What the last call may write to.
  struct Watched {
    const Supply* supply;
    std::string name;
    std::byte* at = nullptr;
    std::size_t count = 0;
    Object* object = nullptr;
  };
  struct Arguments {
    Frame frame;
    std::vector<std::string> texts;
    std::vector<Watched> buffers;  // by supply
    bool isLast = false;
  };

  // performance.cpp
  Object* make(const Class& cast, const Value& calls, const std::string& name);
  Object* start(const Class& cast, const Value& call, const std::string& name);
  bool set(Object& object, const Setter& setter, const Value& value);
  bool call(const Callable& callable, Arguments& arguments, const std::string& name, Object*& made);
  Object* keepResult(const Callable& callable, std::byte* result, const std::string& name);
  std::string callText(const Callable& callable, const Arguments& arguments) const;
  bool runs(FunctionRef<void()> code);
  void checkOutputs(const Entry& entry, const Arguments& arguments, Object* made,
                    const std::vector<Check>& before);
  std::vector<Check> look(const Entry& entry, const Arguments& arguments);
  void addChecks(std::vector<Check> checks);
  bool destruct(const Object& object);
  bool isAlive(const Object& object) const;

  // supplies.cpp
  bool supplyAll(const Callable& callable, std::span<const Value> values, Object* receiver,
                 Arguments& arguments);
  bool supplyObject(const Callable& callable, std::size_t index, Object& object, Arguments& arguments);
  bool supplyValue(const Callable& callable, std::size_t index, const Value& value, Arguments& arguments);
  bool supplyBuffer(const Callable& callable, std::size_t index, const Value& value, Arguments& arguments);
  bool supplyStream(const Callable& callable, std::size_t index, const Value& value, Arguments& arguments);
  std::byte* allocateVariable(std::size_t size);
  std::string freshName(std::string_view wanted);
  void write(std::string text);

  Context& context_;
  Literals& literals_;
  Staging staging_;
  std::deque<Object> objects_;
  std::vector<const std::byte*> variables_;
  std::set<std::string, std::less<>> names_;
  std::vector<std::string> restorations_;
  bool linksLocals_ = false;  // so no function may be asked to free what a local leads to
};

}  // namespace saber::profiler
