#include "core/operations.h"

#include <algorithm>
#include <cctype>
#include <optional>
#include <set>
#include <tuple>

#include "core/portable_key.h"
#include "core/signature.h"
#include "core/type_traits.h"

namespace saber {
namespace {

constexpr int kMaxInheritance = 8;
constexpr unsigned kNestingHashed = 2;
// Trying an operation costs a few calls, and often the loading of a file.
constexpr std::size_t kMaxMakers = 32;
constexpr std::size_t kMaxSteps = 64;

bool isOwnClass(TypeRef type) {
  return type->kind == TypeKind::Record && !type->name.starts_with("std::");
}

// Whether the name has the word "init", as in `stack_init`, `inflateInit2` or `initialiseTable`.
bool isNamedInit(std::string_view name) {
  for (std::size_t at = 0; at < name.size(); ++at) {
    const std::string_view rest = name.substr(at);
    const bool startsWord = at == 0 || !std::isalpha(static_cast<unsigned char>(name[at - 1]));
    if (!rest.starts_with("Init") && !(startsWord && rest.starts_with("init"))) continue;
    const std::string_view before = name.substr(0, at);
    return !before.ends_with("De") && !before.ends_with("Un") && !rest.substr(1).starts_with("nitialized");
  }
  return false;
}

// Returns the struct that a free function could initialise through its first parameter.
std::optional<Product> initialisedBy(const Program& program, FunctionId id) {
  if (program.function(id).takesObject()) return std::nullopt;
  const std::vector<Use> uses = usesOf(program, id);
  if (uses.empty() || !uses[0].isReceiver || !uses[0].mayChange) return std::nullopt;
  const TypeRef type = uses[0].type;
  if (type->declaredOnly || type->hasConstructors) return std::nullopt;
  const auto isAlike = [&](const Use& use) { return use.type->name == type->name; };
  return Product{type, Making::Initialises, 0, std::ranges::count_if(uses, isAlike) > 1};
}

// A smart pointer with a deleter that has state does not start with the object's address.
bool startsWithAddress(TypeRef smartPointer) {
  return smartPointer->templateName != "std::unique_ptr" || smartPointer->size == sizeof(void*);
}

}  // namespace

TypeRef pointee(const Program& program, TypeRef type) {
  if (isSmartPointer(type) && !type->arguments.empty())
    return program.completed(type.sibling(type->arguments[0]));
  return program.completed(isIndirect(type) ? type.target() : type);
}

TypeRef returnedBy(const Program& program, FunctionId id) {
  const Function& function = program.function(id);
  return pointee(program, program.type(id, function.kind == FunctionKind::Constructor ? function.owner
                                                                                      : function.result));
}

TypeRef receiverOf(const Program& program, FunctionId id) {
  const Function& function = program.function(id);
  if (function.takesObject()) return program.completed(program.type(id, function.owner));
  const TypeRef first =
      program.type(id, function.parameters.empty() ? TypeId::Void : function.parameters[0].type);
  return isIndirect(first) ? program.completed(first.target()) : first.sibling(TypeId::Void);
}

std::vector<Use> usesOf(const Program& program, FunctionId id) {
  const Function& function = program.function(id);
  std::vector<Use> uses;
  if (function.kind == FunctionKind::Method)
    uses.push_back({receiverOf(program, id), true, !function.isConst});
  for (std::size_t i = 0; i < function.parameters.size(); ++i) {
    const TypeRef type = program.type(id, function.parameters[i].type);
    if (const TypeRef taken = pointee(program, type); isOwnClass(taken))
      uses.push_back({taken, i == 0 && isIndirect(type) && !function.takesObject(),
                      isIndirect(type) && !type->targetIsConst});
  }
  return uses;
}

std::vector<Product> productsOf(const Program& program, FunctionId id) {
  const Function& function = program.function(id);
  const std::vector<Use> uses = usesOf(program, id);
  std::vector<Product> products;
  const auto add = [&](TypeRef type, Making making, std::uint32_t parameter) {
    const auto isAlike = [&](const Use& use) { return use.type->name == type->name; };
    if (isOwnClass(type)) products.push_back({type, making, parameter, std::ranges::any_of(uses, isAlike)});
  };
  const TypeRef returned = returnedBy(program, id);
  if (function.kind == FunctionKind::Constructor) {
    if (!returned->isAbstract) add(returned, Making::Constructs, 0);
    return products;
  }
  for (std::uint32_t i = 0; i < function.parameters.size(); ++i) {
    const TypeRef type = program.type(id, function.parameters[i].type);
    if (type->kind == TypeKind::Pointer && !type->targetIsConst && type.target()->kind == TypeKind::Pointer)
      add(pointee(program, type.target()), Making::StoresPointer, i);
  }
  const TypeRef result = program.type(id, function.result);
  if (startsWithAddress(result))
    add(returned,
        isIndirect(result) || isSmartPointer(result) ? Making::ReturnsPointer : Making::ReturnsValue, 0);
  if (!function.symbol.starts_with("_Z") && isNamedInit(function.name)) {
    if (const auto initialised = initialisedBy(program, id)) products.push_back(*initialised);
  }
  return products;
}

OperationIndex::OperationIndex(const Program& program, std::span<const FunctionId> namedFactories)
    : program_(program) {
  for (const CodeBase& codeBase : program.codeBases()) {
    for (const Unit& unit : codeBase.units) codeBases_.emplace(&unit, &codeBase);
  }
  for (const FunctionId function : program.functions())
    add(function, std::ranges::count(namedFactories, function) > 0);
}

const CodeBase* OperationIndex::codeBaseOf(TypeRef type) const {
  const auto found = codeBases_.find(type.unit);
  return found == codeBases_.end() ? nullptr : found->second;
}

std::string OperationIndex::identity(TypeRef type) const {
  type = program_.completed(type);
  std::string identity = type->name;
  for (const Field& field : type->fields)
    identity += ' ' + field.name + '@' + std::to_string(field.bitOffset);
  return identity;
}

void OperationIndex::add(FunctionId id, bool isNamed) {
  const Function& function = program_.function(id);
  if (!function.refusal.empty() || function.kind == FunctionKind::Destructor || isVariadic(function)) return;
  const bool isOpen = function.isPublic && (function.takesObject() || !function.isInternal);
  for (const Use& use : isOpen ? usesOf(program_, id) : std::vector<Use>()) {
    if (use.isReceiver && use.mayChange) operations_[keyOf(use.type)].steps.push_back({id});
  }
  const bool needsObject = function.takesObject() && function.kind != FunctionKind::Constructor;
  if (needsObject || (!isOpen && !isNamed)) return;
  std::vector<Product> products = productsOf(program_, id);
  if (isNamed) {
    // The user means the main product, and not a status. An init function may have any name.
    if (const auto initialised = initialisedBy(program_, id)) products.push_back(*initialised);
    if (!products.empty()) products.resize(1);
  }
  for (const Product& product : products) {
    if (isNamed || !product.needsItsLike)
      addMaker(product.type,
               {.function = id, .making = product.making, .parameter = product.parameter, .isNamed = isNamed},
               0);
  }
}

void OperationIndex::addMaker(TypeRef made, Related maker, int depth) {
  made = program_.completed(made);
  operations_[keyOf(made)].makers.push_back(maker);
  for (const Field& field : made->fields) {
    if (field.role != FieldRole::Base || depth >= kMaxInheritance) continue;
    Related ofBase = maker;
    ofBase.isOfRelative = true;
    ofBase.offset += field.offset();
    addMaker(made.sibling(field.type), ofBase, depth + 1);
  }
}

void OperationIndex::addSteps(TypeRef type, std::uint64_t offset, int depth,
                              std::vector<Related>& steps) const {
  type = program_.completed(type);
  if (const auto found = operations_.find(keyOf(type)); found != operations_.end()) {
    for (const Related& step : found->second.steps)
      steps.push_back({step.function, Making::Nothing, depth > 0, offset});
  }
  for (const Field& field : type->fields) {
    if (field.role == FieldRole::Base && field.isPublic && depth < kMaxInheritance) {
      addSteps(type.sibling(field.type), offset + field.offset(), depth + 1, steps);
    }
  }
}

Operations OperationIndex::on(TypeRef type) const {
  Operations operations;
  std::vector<Related>& makers = operations.makers;
  if (const auto found = operations_.find(keyOf(type)); found != operations_.end())
    makers = found->second.makers;
  // A class that can be made itself is not stood in for by those derived from it.
  const auto isOwn = [](const Related& maker) {
    return !maker.isOfRelative && (maker.making == Making::Constructs || maker.isNamed);
  };
  if (std::ranges::any_of(makers, isOwn))
    std::erase_if(makers, [](const Related& maker) { return maker.isOfRelative; });
  if (std::ranges::any_of(makers, &Related::isNamed))
    std::erase_if(makers, [](const Related& maker) { return !maker.isNamed; });
  // If a struct has a factory, its init functions usually set up only a part of it.
  const auto initialises = [](const Related& maker) {
    return maker.making == Making::Initialises && !maker.isNamed;
  };
  if (!std::ranges::all_of(makers, initialises)) std::erase_if(makers, initialises);
  if (makers.empty()) return operations;
  std::ranges::sort(makers, {}, [&](const Related& maker) {
    return std::tuple(std::max(maker.making, Making::ReturnsValue),
                      program_.function(maker.function).parameters.size(), maker.function, maker.parameter,
                      maker.offset);
  });
  makers.resize(std::min(makers.size(), kMaxMakers));

  addSteps(type, 0, 0, operations.steps);
  if (operations.steps.size() <= kMaxSteps) return operations;
  // The files that make an object are loaded anyway, and usually hold its basic operations.
  std::set<UnitId> homes;
  for (const Related& maker : makers) homes.insert(program_.home(maker.function).unit);
  std::ranges::sort(operations.steps, {}, [&](const Related& step) {
    return std::tuple(!homes.contains(program_.home(step.function).unit), step.function, step.offset);
  });
  operations.steps.resize(kMaxSteps);
  return operations;
}

Hash OperationIndex::hashFor(FunctionId function) const {
  return hashFor(function, 0);
}

Hash OperationIndex::hashFor(FunctionId id, unsigned nesting) const {
  const Function& function = program_.function(id);
  std::vector<TypeId> types{function.owner};
  for (const Parameter& parameter : function.parameters) types.push_back(parameter.type);
  Hash hash = 0;
  for (const TypeId taken : types) {
    const TypeRef type = pointee(program_, program_.type(id, taken));
    if (!isOwnClass(type) || nesting >= kNestingHashed) continue;
    const auto [known, isNew] = hashes_.try_emplace({keyOf(type), nesting}, hashText(identity(type)));
    if (isNew) {
      const Operations operations = on(type);
      for (const auto* group : {&operations.makers, &operations.steps}) {
        for (const Related& related : *group) {
          const Hash own =
              mix(portableKey(program_, related.function), program_.dependencyHash(related.function));
          known->second =
              mix(mix(known->second, own + related.isNamed), hashFor(related.function, nesting + 1));
        }
      }
    }
    hash = mix(hash, known->second);
  }
  return hash;
}

}  // namespace saber
