// Runs one sequence of API calls for test generation, under the guards (the run-time checks that detect
// faults and limit the work). It records the branches that each step takes, and tracks the objects that the
// steps make. On request it also writes the steps as C++ statements, with assertions after the last call.
#pragma once

#include <deque>
#include <map>
#include <set>

#include "profiler/execution/harness.h"
#include "profiler/sequences/checks.h"
#include "profiler/sequences/sequence_context.h"

namespace saber::profiler::sequences {

struct TestStatement {
  std::string text;
  std::string variable;       // the variable that it declares for a result, or empty
  std::size_t callStart = 0;  // where the call starts in `text`, so that an unused variable can be cut off
  bool isCheck = false;
  bool isInfix = false;  // the call is written as `a + b`, so `.member` cannot follow it
};

// Who must free each object. This is known only at the end of a run, but affects how the objects are
// declared, so it is passed on to the next run. Objects are numbered in the order in which they are made.
struct OwnershipFacts {
  std::set<std::size_t> givenAway;  // a call frees these, so they must be made with `new`
  std::set<std::size_t> owned;      // the test must hold these in a unique_ptr
  std::set<std::size_t> borrowed;   // the test must not free these
  CallSequence closers;             // calls that free what the test cannot free itself
};

struct RunOptions {
  bool writes = false;       // whether to write the steps as C++ statements
  std::uint8_t variant = 0;  // selects addresses, times and uninitialised memory
  OwnershipFacts ownership;
  guards::Observer* observer = nullptr;  // observes the last step only
};

// The result of one step.
struct StepResult {
  bool ran = false;  // false if its objects do not exist or have the wrong type
  bool completed = false;
  bool gave = false;  // whether it produced an object
  std::vector<execution::BranchHits> branches;
};

class SequenceRunner {
public:
  // Runs the sequence up to the first step that throws or fails. Its steps must have been prepared with
  // StepCatalog::prepare.
  SequenceRunner(SequenceContext& shared, const CallSequence& sequence, RunOptions options = {});

  // Whether every step ran, and the last one returned or threw.
  bool ranFully() const;

  // Frees the objects as the end of the test would, and adds to `ownership()` how each must be held. Returns
  // false if that faults.
  bool cleanUp();
  // Frees only this object. Other objects that are freed with it are marked as borrowed. If freeing it
  // faults, the object itself is marked as borrowed.
  void tryFreeing(std::size_t object);
  const OwnershipFacts& ownership() const { return options_.ownership; }
  std::size_t objectCount() const { return objects_.size(); }
  // After `cleanUp`, returns the steps whose objects were not freed.
  std::vector<std::size_t> leaks() const;

  std::vector<StepResult> results;  // one for each step
  guards::Outcome outcome{};        // how the last call ended
  // Whether the sequence did something that a function need not accept. It may have passed a null, a negative
  // length or a buffer of a guessed size. Or it passed an object after setting its fields, passing it
  // elsewhere or freeing it.
  bool mayBeMisuse = false;
  std::vector<TestStatement> statements;
  std::set<FunctionId> functions;

private:
  // How the test frees an object.
  enum class Disposal : std::uint8_t {
    None,   // it is not the test's to free
    Scope,  // its destructor runs when the variable goes out of scope
    Delete,
    DeleteArray,
    Free,
    Destroyer,  // by a call of ClassInfo::destroyer
    Closer,     // only by some other call, which `planCleanUp` must find
  };

  // An object that the test has made. It can also be a block of memory that a call returned, which has no
  // class.
  struct Object {
    // How the call returned it. `handle` says how the test holds it.
    Handle::Holds holds = Handle::Holds::Object;
    const ClassInfo* cls = nullptr;
    std::byte* at = nullptr;
    const Callable* maker = nullptr;
    bool isConst = false;
    bool isChanged = false;
    bool wasOnHeap = false;
    Handle handle;
    std::size_t number = 0;
    std::size_t step = 0;
    Disposal disposal = Disposal::None;
  };
  // An argument that the call may write to, and that is therefore checked afterwards.
  struct Watched {
    const ParamPlan* param;
    std::string name;
    std::byte* at = nullptr;
    std::size_t count = 0;
    Object* object = nullptr;
  };
  struct Arguments {
    const StepKind& kind;
    std::string wantedName;  // the name for the object that the call makes
    abi::Thunk thunk = nullptr;
    execution::Frame frame;
    std::vector<Value> values;  // one for each slot
    std::vector<std::string> texts;
    std::vector<Watched> buffers;  // one for each parameter
  };

  // sequence_runner.cpp: running the steps. The functions that run a step return false if it cannot be run.
  bool runStep(const CallStep& step, const std::string& name, bool isLast);
  bool declare(const ClassInfo& cls, const std::string& name);
  bool set(const StepKind& kind, const CallStep& step);
  bool call(const StepKind& kind, const CallStep& step, const std::string& name, bool isLast);
  void setGlobals(const StepKind& kind, const CallStep& step);
  Object* keepResult(const Callable& callable, std::byte* result, const std::string& name);
  std::vector<const Object*> keepOutPointers(const Arguments& arguments);
  Object& keep(Object object, const std::string& name);
  bool runs(FunctionRef<void()> code);
  bool isAlive(const Object& object) const;
  Object* linked(std::size_t link) const;

  // runner_source.cpp: writing variables and calls.
  void write(std::string text);
  std::string freshName(std::string_view wanted);
  // Declares a variable and returns its name. An equal constant that was declared earlier is reused.
  std::string writeVariable(const ParamPlan& param, const std::string& wantedName, const Value& value);
  void writeCall(const Arguments& arguments, const Object* made, const std::string& name);
  static TestStatement spellCall(const Arguments& arguments);

  // runner_arguments.cpp: passing the arguments, and writing them as source.
  bool passAll(const CallStep& step, Arguments& arguments);
  static bool buildSlots(const CallStep& step, Arguments& arguments);
  bool mayBeMisuseToPass(const Object& object, std::size_t index, const CallStep& step,
                         const StepKind& kind) const;
  bool passObject(std::size_t index, Object& object, Arguments& arguments);
  bool passWithoutSlot(std::size_t index, const CallStep& step, Arguments& arguments);
  // These write the source of an argument that a slot has built.
  void declareBuilt(std::size_t index, const CallStep& step, Arguments& arguments);
  void declareValue(std::size_t index, const Value& value, std::byte* at, Arguments& arguments);
  void declareBuffer(std::size_t index, const Value& value, std::byte* at, Arguments& arguments);
  void declareStream(std::size_t index, const Value& value, std::byte* at, Arguments& arguments);
  void writeNull(std::size_t index, Arguments& arguments);
  void passLength(std::size_t index, const Value& given, Arguments& arguments);
  std::byte* allocateVariable(std::size_t size);

  // runner_assertions.cpp: writing the assertions.
  std::vector<Check> currentChecks(Arguments& arguments);
  void addChecks(std::vector<Check> checks);
  void checkStatus(const Object& made);
  std::optional<Check> checkOfPlace(const Arguments& arguments, const std::string& result) const;
  void checkOutputs(Arguments& arguments, const Object* made, const std::vector<Check>& before);
  void checkLastCall(Arguments& arguments, const Object* made, const std::vector<Check>& before,
                     const std::string& printed);
  void wrapLastStatement(std::string_view macro, const std::string& more);

  // runner_cleanup.cpp: freeing the objects.
  Disposal disposalOf(const Object& object) const;
  bool release(Object& object, bool isLast);
  bool dispose(const Object& object, Disposal disposal, bool isWritten);
  bool destruct(const Object& object);
  bool freedAVariable() const;

  SequenceContext& shared_;
  Literals& literals_;
  RunOptions options_;
  guards::Observer* observer_ = nullptr;
  bool givesForLater_ = false;  // whether a later step uses the object of the current one
  std::deque<Object> objects_;
  std::vector<Object*> given_;  // the object that each step made, or null
  std::vector<const std::byte*> variables_;
  std::set<std::string, std::less<>> names_;
  std::map<std::string, std::string> lastDeclared_;  // the name that each declaration was given
  std::vector<std::string> restorations_;
  // A field has been set to point to another of the test's variables, so no function may be asked to free
  // what a local variable points to.
  bool linksLocals_ = false;
};

}  // namespace saber::profiler::sequences
