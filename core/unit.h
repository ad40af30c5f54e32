// What indexing finds out about one translation unit without running it: its functions, global variables,
// types and symbols. A code base is a named set of such units.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "core/hash.h"
#include "core/serialize.h"
#include "core/type.h"

namespace saber {

struct Parameter {
  std::string name;  // may be empty
  TypeId type{};
  bool isUsed = true;
  SABER_SERIALIZE(name, type, isUsed)
};

enum class FunctionKind : std::uint8_t { Free, Method, StaticMethod, Constructor, Destructor, Lambda };

enum class BranchKind : std::uint8_t { True, False, Case, Default };

// One outcome of a condition or a switch in the user's source.
struct Branch {
  std::uint32_t line = 0;
  std::uint32_t column = 0;
  BranchKind kind = BranchKind::True;
  SABER_SERIALIZE(line, column, kind)
};

// The literals that a function compares with, computes with or passes on.
struct Constants {
  std::vector<std::int64_t> integers;
  std::vector<double> reals;
  std::vector<std::string> strings;
  SABER_SERIALIZE(integers, reals, strings)
};

// A function that the user wrote, or that the compiler generated for one of the user's classes.
struct Function {
  std::string symbol;
  std::string name;       // qualified, without parameters
  std::string signature;  // as declared, with typedefs and parameter names
  std::string file;       // absolute, with symbolic links resolved
  std::uint32_t line = 0;
  std::uint32_t endLine = 0;

  FunctionKind kind = FunctionKind::Free;
  TypeId owner{};  // the class of a member function
  TypeId result{};
  std::vector<Parameter> parameters;  // without `this`
  bool isConst = false;
  bool isPublic = true;
  bool isInternal = false;  // static, or in an anonymous namespace
  // It is static or inline, and no table, initialiser or library code of its unit refers to it.
  bool isDiscardable = false;

  std::string trivial;  // why it is too simple to compare ("only returns a field"), or empty
  std::string refusal;  // why saber cannot call it, or empty if it can

  std::uint32_t complexity = 1;
  std::vector<Branch> branches;
  // Covers its code, and the library code and constant data that it uses, but not its name or location.
  Hash codeHash = 0;
  // Covers only its own code, without what follows from the layout of structs or from `__LINE__`.
  Hash layoutFreeHash = 0;
  // Covers all the library code of its unit that it reaches. `codeHash` has only the names of what is not
  // inline.
  Hash libraryHash = 0;

  // The symbols that it refers to, directly or through library code, vtables and constant tables. These are
  // the user's functions and globals, and symbols that the unit does not define.
  std::vector<std::string> references;
  std::string forwardsTo;  // if it only calls another function, the symbol of that function
  Constants constants;
  std::vector<std::string> fieldsUsed;  // the fields of its own class that it uses

  bool takesObject() const { return kind != FunctionKind::Free && kind != FunctionKind::StaticMethod; }
  template <class Archive>
  void serialize(Archive& archive, unsigned version) {
    archive & symbol & name & signature & file & line & endLine & kind & owner & result & parameters &
        isConst;
    archive & isPublic & isInternal & trivial & refusal & complexity & branches & codeHash & references;
    archive & forwardsTo & constants & fieldsUsed;
    if (version >= 1) archive & layoutFreeHash;
    if (version >= 2) archive & isDiscardable & libraryHash;
  }
};

enum class GlobalScope : std::uint8_t { Program, File, Function };

// A variable that the user defined with static or thread storage.
struct Global {
  std::string symbol;
  std::string name;
  TypeId type{};
  GlobalScope scope = GlobalScope::Program;
  bool isConstant = false;  // const, or private to the file and never written after initialisation
  Hash initialHash = 0;
  std::vector<std::string> references;  // from its initialiser, as in Function
  SABER_SERIALIZE(symbol, name, type, scope, isConstant, initialHash, references)
};

// A name that other files can link to.
struct Export {
  std::string symbol;
  std::string aliasOf;  // the symbol of the definition if this is another name for it, or empty
  bool isWeak = false;
  // As in Function. They are set only if it is none of the user's functions and globals: a vtable, for
  // example.
  Hash libraryHash = 0;
  std::vector<std::string> references;

  template <class Archive>
  void serialize(Archive& archive, unsigned version) {
    archive & symbol & aliasOf & isWeak;
    if (version >= 1) archive & libraryHash & references;
  }
};

// From this a worker estimates the memory that a unit needs, before it has been compiled.
struct UnitSize {
  std::uint64_t instructions = 0;
  std::uint64_t constantBytes = 0;
  std::uint64_t variableBytes = 0;
  SABER_SERIALIZE(instructions, constantBytes, variableBytes)
};

struct Unit {
  std::string source;  // absolute
  Hash digest = 0;     // of its bitcode, which the workspace keeps under this key
  std::vector<Type> types;
  std::vector<Function> functions;
  std::vector<Global> globals;
  std::vector<Export> exports;
  std::vector<std::string> imports;
  std::vector<std::string> linkedInto;  // the programs and libraries known to contain it
  UnitSize size;
  // The functions of the bitcode that `functions` leaves out, by their positions (see copies.h).
  std::vector<std::uint32_t> unusedCopies;

  const Type& type(TypeId id) const { return types[static_cast<std::size_t>(id)]; }
  template <class Archive>
  void serialize(Archive& archive, unsigned version) {
    archive & source & digest & types & functions & globals & exports & imports & linkedInto;
    if (version >= 1) archive & size;
    if (version >= 2) archive & unusedCopies;
  }
};

// A file that could not be indexed.
struct FailedFile {
  std::string file;
  std::string reason;
  SABER_SERIALIZE(file, reason)
};

struct CodeBase {
  std::string name;
  std::string root;  // absolute; function ids use paths relative to it
  std::vector<Unit> units;
  std::vector<FailedFile> failures;
  SABER_SERIALIZE(name, root, units, failures)
};

// A type together with the unit that its ids refer to.
struct TypeRef {
  const Unit* unit = nullptr;
  TypeId id{};

  const Type& operator*() const { return unit->type(id); }
  const Type* operator->() const { return &unit->type(id); }
  TypeRef sibling(TypeId other) const { return {unit, other}; }
  TypeRef target() const { return sibling((*this)->target); }
  auto operator<=>(const TypeRef&) const = default;
};

}  // namespace saber
