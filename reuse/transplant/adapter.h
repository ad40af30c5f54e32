// Writes a function that takes the donor's parameters and calls the target.
#pragma once

#include <map>
#include <set>

#include "reuse/transplant/route.h"

namespace saber::reuse {

std::optional<std::size_t> parameterNamed(const Function& function, std::string_view name);

class Adapter {
public:
  Adapter(const Program& program, FunctionId donor, FunctionId target, const profiler::Comparison& comparison)
      : program_(program),
        donorId_(donor),
        donor_(program.function(donor)),
        target_(program.function(target)),
        comparison_(comparison),
        route_{.target = target, .how = "the mapping under which they agree", .functions = {target}} {}

  // The route has no adapter if reordering the arguments is enough. Throws Unsupported.
  Route build();

private:
  TypeRef donorType(std::size_t parameter) const;
  std::optional<std::string> partnerOf(const std::string& port);
  // A port of the donor's as an expression: `p.name` may be `p->name`.
  std::string expressionOf(std::string port) const;
  // `first, last` of a sequence that the donor is given.
  std::string rangeOf(const std::string& port) const;
  std::string declare(const std::string& type, const std::string& port, const std::string& initialiser);
  std::string argumentFor(FunctionId callee, std::size_t index, const std::optional<std::string>& partner);
  // A struct that is given field by field, room for an output, or the extent of the last buffer.
  std::string unpartnered(const std::string& name, TypeRef type, TypeRef held);
  void setGlobals();
  // What is left of the inputs are members, which a constructor's parameters of like names set.
  std::string makeObject();

  // adapter_results.cpp
  bool givesLikeResult() const;
  // The value of one of the target's outputs, as the donor's tests expect to get it.
  std::string outputAs(const std::string& port, TypeRef wanted);
  void deliver(const std::string& call);

  const Program& program_;
  FunctionId donorId_;
  const Function& donor_;
  const Function& target_;
  const profiler::Comparison& comparison_;
  Route route_;
  // The donor's port for each input of the target that has no value yet.
  std::map<std::string, std::string> given_;
  std::map<std::string, std::string> locals_;       // what holds each of the target's ports
  std::set<std::string> texts_;                     // locals that the target sees as C strings
  std::pair<std::string, std::string> lastBuffer_;  // its start and its size
  std::vector<std::string> body_;
  std::string resultType_;
};

}  // namespace saber::reuse
