// Part of `saber transplant`, which rewrites the tests of one function (the donor) to test another that
// behaves like it (the target). If their signatures differ too much, this writes an adapter: the C++ source
// of a function that takes the donor's parameters, calls the target, and returns the results as the donor
// would.
#pragma once

#include <map>
#include <set>

#include "reuse/transplant/call_rewrite.h"

namespace saber::reuse {

// Returns the index of the parameter at which the path starts, if it starts at one.
std::optional<std::size_t> parameterAt(const Function& function, const evidence::AccessPath& path);
// Like `parameterAt`, but only if the path is the whole parameter and not a member of it.
std::optional<std::size_t> wholeParameter(const Function& function, const evidence::AccessPath& path);

inline evidence::AccessPath pathOf(const Parameter& parameter) {
  return {evidence::SlotRole::Argument, parameter.name};
}

inline bool isWholeResult(const evidence::Port& port) {
  return port.path.role == evidence::SlotRole::Result && port.path.isWholeVariable() &&
         port.view == evidence::View::Plain;
}

class Adapter {
public:
  Adapter(const Program& program, FunctionId donor, FunctionId target, const evidence::Comparison& comparison)
      : program_(program),
        donorId_(donor),
        donor_(program.function(donor)),
        target_(program.function(target)),
        comparison_(comparison),
        rewrite_{.target = target, .how = "the mapping under which they agree", .functions = {target}} {}

  // The result has no adapter if reordering the arguments is enough. Throws Unsupported.
  CallRewrite build();

private:
  using AccessPath = evidence::AccessPath;

  // The call that passes the donor's arguments as they are, if they all convert implicitly.
  std::optional<DirectCall> directCall() const;
  TypeRef donorType(std::size_t parameter) const;
  bool isDonorParameter(const std::string& name) const;
  // Returns the donor's input that is mapped to this input of the target, and removes it from `given_`.
  std::optional<AccessPath> takeSourceOf(const AccessPath& input);
  // Writes an input of the donor as an expression, with `->` after a pointer.
  std::string expressionOf(const AccessPath& input) const;
  // Writes the iterator pair `first, last` for a sequence that the donor takes.
  std::string rangeOf(const AccessPath& input) const;
  std::string declare(const std::string& type, const std::string& variable, const std::string& initialiser);

  std::string argumentFor(FunctionId callee, std::size_t index, const std::optional<AccessPath>& source);
  // Writes an argument to which no input of the donor is mapped as a whole. It can be a struct that is filled
  // field by field, storage for an output, or the size or end of the previous buffer.
  std::string unmappedArgument(const std::string& name, TypeRef type, TypeRef held);
  void setGlobals();
  // Writes the construction of the target's object. The remaining inputs are its members, and each is passed
  // to the constructor parameter with the most similar name.
  std::string makeObject();

  // adapter_results.cpp
  bool givesLikeResult() const;
  // Writes one of the target's outputs as an expression of the type that the donor's tests expect.
  std::string outputAs(const evidence::Port& port, TypeRef wanted);
  void writeCallAndResults(const std::string& call);

  const Program& program_;
  FunctionId donorId_;
  const Function& donor_;
  const Function& target_;
  const evidence::Comparison& comparison_;
  CallRewrite rewrite_;
  // For each input of the target that has no value yet, the donor's input that is mapped to it.
  std::map<AccessPath, AccessPath> given_;
  std::map<std::string, std::string> locals_;  // the expression that holds each of the target's variables
  std::set<std::string> texts_;                // locals that the target sees as C strings
  std::pair<std::string, std::string> lastBuffer_;  // expressions for its start and its size
  std::vector<std::string> body_;
  std::string resultType_;
};

}  // namespace saber::reuse
