#include "driver/recording/planner.h"

#include <algorithm>
#include <filesystem>
#include <map>
#include <set>

#include "core/signature.h"
#include "driver/recording/forms.h"
#include "runtime/recorder/hooks.h"

namespace saber::recording {
namespace {

using namespace recorder;

// Only the globals nearest in the call graph are recorded. A function that reaches more is like a `main`, and
// its images would consist of globals.
constexpr std::size_t kMostGlobals = 32;

template <class Item>
void sortBy(std::vector<Item>& items, std::size_t from, Hash Item::* member) {
  std::sort(items.begin() + static_cast<std::ptrdiff_t>(from), items.end(),
            [&](const Item& a, const Item& b) { return a.*member < b.*member; });
}

template <class Table>
Range rangeFrom(std::size_t first, const Table& table) {
  return {static_cast<std::uint32_t>(first), static_cast<std::uint32_t>(table.size() - first)};
}

template <class Table, class Items>
Range append(Table& table, const Items& items) {
  table.insert(table.end(), items.begin(), items.end());
  return rangeFrom(table.size() - items.size(), table);
}

// No worker can replay a test itself, and the probes cannot capture variable arguments or a dying object.
bool isWorthSampling(const Function& function) {
  return function.trivial.empty() && function.refusal.empty() && !isTestCode(function) &&
         !isVariadic(function) && function.kind != FunctionKind::Destructor;
}

class Planner {
public:
  explicit Planner(const Program& program) : program_(program), forms_(program, draft_) {}

  std::string plan(const std::vector<UnitId>& units) {
    for (const UnitId unit : units)
      draft_.units.push_back({program_.unit(unit).digest, {}, addGlobals(unit)});
    for (std::size_t i = 0; i < units.size(); ++i) {
      draft_.units[i].functions = addFunctions(units[i]);
      addClasses(program_.unit(units[i]));
    }
    forms_.finish();
    sortBy(draft_.units, 0, &UnitPlan::digest);
    sortBy(draft_.classes, 0, &ClassPlan::name);

    std::string sizes;
    std::string tables;
    draft_.forEachTable([&]<class Item>(const std::vector<Item>& table) {
      const std::uint64_t size = table.size() * sizeof(Item);
      sizes.append(reinterpret_cast<const char*>(&size), sizeof size);
      tables.append(reinterpret_cast<const char*>(table.data()), size);
    });
    return sizes + tables;
  }

private:
  Range addGlobals(UnitId id) {
    const Unit& unit = program_.unit(id);
    std::map<Hash, GlobalId> bySymbol;
    for (std::uint32_t i = 0; i < unit.globals.size(); ++i) {
      if (!unit.globals[i].isConstant) bySymbol.emplace(hashText(unit.globals[i].symbol), GlobalId{id, i});
    }
    const std::size_t first = draft_.globals.size();
    for (const auto& [hash, global] : bySymbol) {
      const Symbol symbol = symbolOf(program_, global);
      numberOfGlobal_[global] = draft_.globals.size();
      draft_.globals.push_back({hash, append(draft_.text, symbol.name), append(draft_.text, symbol.file),
                                forms_.of(TypeRef{&unit, program_.global(global).type})});
    }
    return rangeFrom(first, draft_.globals);
  }

  Range addFunctions(UnitId unit) {
    const std::size_t first = draft_.functions.size();
    for (std::uint32_t i = 0; i < program_.unit(unit).functions.size(); ++i) addFunction({unit, i});
    sortBy(draft_.functions, first, &FunctionPlan::symbol);
    return rangeFrom(first, draft_.functions);
  }

  void addFunction(Definition at) {
    const Function& function = program_.function(at);
    const FunctionId id = program_.functionAt(at);
    FunctionPlan plan{.symbol = hashText(function.symbol), .key = program_.key(id)};
    if (isWorthSampling(function)) {
      // Every definition of a function has the same types, so they share those of one.
      const TypeId result = program_.function(id).result;
      plan.isSampled = 1;
      plan.result = result == TypeId::Void ? kNoForm : forms_.of(program_.type(id, result));
      plan.before = append(draft_.numbers, argumentForms(id, FunctionKind::Constructor));
      plan.after = append(draft_.numbers, argumentForms(id, FunctionKind::Destructor));
      plan.globals = append(draft_.numbers, globalsOf(at));
    }
    draft_.functions.push_back(plan);
  }

  // `withoutObject` is the kind of function whose object does not exist at this end of the call: a
  // constructor at the start, a destructor at the end.
  std::vector<FormId> argumentForms(FunctionId id, FunctionKind withoutObject) {
    const Function& function = program_.function(id);
    std::vector<FormId> forms;
    if (function.takesObject()) {
      forms.push_back(forms_.pointerTo(program_.type(id, function.owner), function.kind == withoutObject
                                                                              ? CaptureStepKind::Blank
                                                                              : CaptureStepKind::Reference));
    }
    for (const Parameter& parameter : function.parameters)
      forms.push_back(forms_.of(program_.type(id, parameter.type)));
    return forms;
  }

  std::vector<std::uint32_t> globalsOf(Definition at) {
    const FunctionId id = program_.functionAt(at);
    const auto [reached, isNew] = reachedGlobals_.try_emplace(id);
    if (isNew) reached->second = program_.reach(id).globals;

    std::vector<std::uint32_t> numbers;
    for (GlobalId global : reached->second) {
      // A file that includes another has its own copies of that file's statics.
      if (global.unit == program_.home(id).unit) {
        const Program::Target own = program_.resolve(at.unit, program_.global(global).symbol);
        if (const auto* found = std::get_if<GlobalId>(&own)) global = *found;
      }
      const auto number = numberOfGlobal_.find(global);
      if (number != numberOfGlobal_.end() && numbers.size() < kMostGlobals) numbers.push_back(number->second);
    }
    return numbers;
  }

  void addClasses(const Unit& unit) {
    for (std::uint32_t i = 0; i < unit.types.size(); ++i) {
      const TypeRef type{&unit, static_cast<TypeId>(i)};
      if (type->kind != TypeKind::Record || type->declaredOnly || !isPolymorphic(program_, type)) continue;
      const Hash name = hashClassName(type->name);
      if (classNames_.insert(name).second) draft_.classes.push_back({name, forms_.of(type)});
    }
  }

  const Program& program_;
  PlanDraft draft_;
  Forms forms_;
  std::map<GlobalId, std::uint32_t> numberOfGlobal_;
  std::map<FunctionId, std::vector<GlobalId>> reachedGlobals_;
  std::set<Hash> classNames_;
};

}  // namespace

bool isTestCode(const Function& function) {
  return std::ranges::any_of(function.references, belongsToAFramework);
}

std::string makePlan(const Program& program, std::string_view codeBase) {
  std::vector<UnitId> units;
  for (std::uint32_t i = 0; i < program.unitCount(); ++i) {
    if (program.codeBase(UnitId{i}).name == codeBase) units.push_back(UnitId{i});
  }
  return Planner(program).plan(units);
}

Symbol symbolOf(const Program& program, GlobalId id) {
  const Global& global = program.global(id);
  const std::filesystem::path source = program.unit(id.unit).source;
  return {global.symbol, global.scope == GlobalScope::Program ? "" : source.filename().string()};
}

}  // namespace saber::recording
