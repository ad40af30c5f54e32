// Runs one script under the guards, and may write down each act as statements of a test.
#pragma once

#include <deque>
#include <map>
#include <set>

#include "profiler/execution/subject.h"
#include "profiler/scenarios/checks.h"
#include "profiler/scenarios/stage.h"

namespace saber::profiler {

struct Statement {
  std::string text;
  std::string variable;       // that it declares for a result, or empty
  std::size_t callStart = 0;  // where the call is in `text`, for when nothing uses the variable
  bool isCheck = false;
  bool isInfix = false;  // so the call cannot stand before a `.`
};

// What one run shows and the next needs from its start. Objects are numbered as they are made.
struct Hindsight {
  std::set<std::size_t> givenAway;  // freed by a call, and so to be made with `new`
  std::set<std::size_t> owned;      // to be held by a unique_ptr
  std::set<std::size_t> borrowed;   // not the test's to free
  Script closers;                   // calls that free what the test cannot free itself
};

struct Staging {
  bool writes = false;
  std::uint8_t variant = 0;
  Hindsight hindsight;
  guards::Observer* observer = nullptr;  // of the last act
};

// What became of one act.
struct Take {
  bool ran = false;  // it is left out if its objects are not there, or do not fit
  bool completed = false;
  bool gave = false;
  std::vector<BranchHits> branches;
};

class Performance {
public:
  // Stops at an act that throws or fails. The script's moves must have been prepared.
  Performance(Stage& stage, const Script& script, Staging staging = {});

  // Whether every act ran, and the last one returned or threw.
  bool isWhole() const;

  // Ends the test, and adds to the hindsight who must hold each object. False if that faults.
  bool cleanUp();
  // Frees just this one, and notes as borrowed what goes with it, or the object itself if that faults.
  void tryFreeing(std::size_t object);
  const Hindsight& hindsight() const { return staging_.hindsight; }
  std::size_t objectCount() const { return objects_.size(); }
  // After `cleanUp`: the acts whose objects nothing has freed.
  std::vector<std::size_t> leaks() const;

  std::vector<Take> takes;    // one for each act
  guards::Outcome outcome{};  // of the last call
  // It did something that a function need not accept: it passed a null, a negative length, a buffer of a
  // guessed size, or an object that it had set fields of, passed elsewhere or freed.
  bool takesLiberties = false;
  std::vector<Statement> statements;
  std::set<FunctionId> functions;

private:
  enum class Disposal : std::uint8_t { None, Scope, Delete, DeleteArray, Free, Destroyer, Closer };

  // Also a block of memory that a call returned, which has no class.
  struct Object {
    Handle::Holds holds = Handle::Holds::Object;  // as it was made; the handle says how the test holds it
    const Class* cast = nullptr;
    std::byte* at = nullptr;
    const Callable* maker = nullptr;
    bool isConst = false;
    bool isChanged = false;
    bool wasOnHeap = false;
    Handle handle;
    std::size_t number = 0;
    std::size_t act = 0;
    Disposal disposal = Disposal::None;
  };
  // What a call may write to.
  struct Watched {
    const Supply* supply;
    std::string name;
    std::byte* at = nullptr;
    std::size_t count = 0;
    Object* object = nullptr;
  };
  struct Arguments {
    const Move& move;
    std::string wantedName;  // of the object that it gives
    abi::Thunk thunk = nullptr;
    Frame frame;
    std::vector<std::string> texts;
    std::vector<Watched> buffers;  // by supply
  };

  // performance.cpp: each act. False if it cannot be made.
  bool play(const Act& act, const std::string& name, bool isLast);
  bool declare(const Class& cast, const std::string& name);
  bool set(const Move& move, const Act& act);
  bool call(const Move& move, const Act& act, const std::string& name, bool isLast);
  void setGlobals(const Move& move, const Act& act);
  Object* keepResult(const Callable& callable, std::byte* result, const std::string& name);
  std::vector<const Object*> keepReceived(const Arguments& arguments);
  Object& keep(Object object, const std::string& name);
  bool runs(FunctionRef<void()> code);
  bool isAlive(const Object& object) const;
  Object* linked(std::size_t link) const;

  // spelling.cpp
  void write(std::string text);
  std::string freshName(std::string_view wanted);
  // Gives its name. A constant that an earlier call has declared serves again.
  std::string writeVariable(const Supply& supply, const std::string& wantedName, const Value& value);
  void writeCall(const Arguments& arguments, const Object* made, const std::string& name);
  static Statement spellCall(const Arguments& arguments);

  // supplies.cpp
  bool supplyAll(const Act& act, Arguments& arguments);
  bool isLibertyToPass(const Object& object, std::size_t index, const Act& act, const Move& move) const;
  bool supplyObject(std::size_t index, Object& object, Arguments& arguments);
  bool supplyValue(std::size_t index, const Value& value, Arguments& arguments);
  bool supplyBuffer(std::size_t index, const Value& value, Arguments& arguments);
  bool supplyStream(std::size_t index, const Value& value, Arguments& arguments);
  void supplyLength(std::size_t index, const Value& given, Arguments& arguments);
  std::byte* allocateVariable(std::size_t size);

  // assertions.cpp
  std::vector<Check> look(const Arguments& arguments);
  void addChecks(std::vector<Check> checks);
  void checkStatus(const Object& made);
  std::optional<Check> checkOfPlace(const Arguments& arguments, const std::string& result) const;
  void checkOutputs(const Arguments& arguments, const Object* made, const std::vector<Check>& before);
  void checkLastCall(const Arguments& arguments, const Object* made, const std::vector<Check>& before,
                     const std::string& printed);
  void wrapLastStatement(std::string_view macro, const std::string& more);

  // disposal.cpp
  Disposal disposalOf(const Object& object) const;
  bool release(Object& object, bool isLast);
  bool dispose(const Object& object, Disposal disposal, bool isWritten);
  bool destruct(const Object& object);
  bool freedAVariable() const;

  Stage& stage_;
  Literals& literals_;
  Staging staging_;
  guards::Observer* observer_ = nullptr;
  bool givesForLater_ = false;  // whether a later act uses the object of this one
  std::deque<Object> objects_;
  std::vector<Object*> given_;  // by act
  std::vector<const std::byte*> variables_;
  std::set<std::string, std::less<>> names_;
  std::map<std::string, std::string> lastDeclared_;  // the name that each declaration was given
  std::vector<std::string> restorations_;
  bool linksLocals_ = false;  // so no function may be asked to free what a local leads to
};

}  // namespace saber::profiler
