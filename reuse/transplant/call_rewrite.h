// Part of `saber transplant`, which rewrites the tests of one function (the donor) to test a similar one (the
// target). A CallRewrite says how a call of the donor becomes a call of the target: the new name, the order
// of the arguments, and an adapter function if one is needed.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/program.h"
#include "evidence/comparison.h"

namespace saber::reuse {

// For each argument of the new call, the index of an argument of the old call, or nothing for a default
// value.
using ArgumentOrder = std::vector<std::optional<std::size_t>>;

// A call of the target itself, which needs no adapter if certain arguments are string literals.
struct DirectCall {
  std::string callee;
  ArgumentOrder arguments;
  std::vector<std::size_t> literals;  // the arguments of the old call that must be string literals
};

struct CallRewrite {
  FunctionId target{};
  std::string how;     // why the target was chosen, such as "the same signature"
  std::string callee;  // the name that replaces the old one
  ArgumentOrder arguments;
  // The source of a function that has the donor's parameters and calls the target. It is empty if reordering
  // the arguments is enough.
  std::string adapter;
  std::optional<DirectCall> direct;
  std::vector<FunctionId> functions;  // the functions that the new call needs
  std::vector<std::string> names;     // the types and globals that it needs
};

// Chooses the best of `methods` by the first of these rules that applies: the same signature, the same name,
// the most similar name, the most similar parameter types.
std::optional<CallRewrite> rewriteBySignature(const Program& program, FunctionId donor,
                                              std::span<const FunctionId> methods);

// Uses the mapping of inputs and outputs in `comparison`, whose first side must be the target. Between two
// methods only the arguments are mapped, because the test's object is replaced by one of the target's class.
// Throws Unsupported if the mapping cannot be written as code.
CallRewrite rewriteByMapping(const Program& program, FunctionId donor, FunctionId target,
                             const evidence::Comparison& comparison);

}  // namespace saber::reuse
