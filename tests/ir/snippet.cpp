#include "tests/ir/snippet.h"

#include <dlfcn.h>

#include <stdexcept>

#include "core/wire.h"
#include "host/installation.h"

namespace saber::testing {
namespace {

void require(const host::Finished& finished) {
  if (!finished.succeeded()) throw std::runtime_error(finished.errors);
}

}  // namespace

host::Finished runSaberIr(std::vector<std::string> arguments) {
  arguments.insert(arguments.begin(), host::installedPart("saber-ir"));
  return host::run({.arguments = std::move(arguments)});
}

Snippet::Snippet(const std::string& file, const std::string& source, const std::vector<std::string>& flags) {
  host::writeFile(folder_ / file, source);
  std::vector<std::string> command{"clang-19",
                                   "-w",
                                   "-c",
                                   "-emit-llvm",
                                   "-O0",
                                   "-g",
                                   "-fstandalone-debug",
                                   "-femit-all-decls",
                                   "-Xclang",
                                   "-disable-O0-optnone",
                                   "-Xclang",
                                   "-disable-llvm-passes",
                                   file,
                                   "-o",
                                   "whole.bc"};
  if (file.ends_with(".cpp")) command.emplace_back("-std=c++20");
  command.insert(command.end(), flags.begin(), flags.end());
  require(host::run({.arguments = command, .directory = folder_.path()}));
  require(runSaberIr({"describe", folder_ / "whole.bc", folder_ / "unit", folder_ / "pruned.bc"}));
  unit_ = wire::decode<Unit>(host::readFile(folder_ / "unit"));
}

std::size_t Snippet::indexOf(const std::string& name) const {
  for (std::size_t i = 0; i < unit_.functions.size(); ++i) {
    if (unit_.functions[i].name == name) return i;
  }
  throw std::out_of_range("no function " + name);
}

const Global& Snippet::global(const std::string& name) const {
  for (const Global& global : unit_.globals) {
    if (global.name == name) return global;
  }
  throw std::out_of_range("no global " + name);
}

const Type& Snippet::parameterType(const std::string& name, std::size_t index) const {
  return unit_.type((*this)[name].parameters.at(index).type);
}

const abi::UnitTable& Snippet::load(bool optimise) const {
  const std::string object = folder_ / (optimise ? "optimised.o" : "quick.o");
  std::vector<std::string> arguments{"compile", folder_ / "pruned.bc", object};
  if (optimise) arguments.emplace_back("--optimise");
  require(runSaberIr(arguments));
  require(
      host::run({.arguments = {"clang++-19", "-shared", "-Wl,-Bsymbolic", object, "-o", object + ".so"}}));
  void* library = dlopen((object + ".so").c_str(), RTLD_NOW);
  if (!library) throw std::runtime_error(dlerror());
  const auto& table = *static_cast<const abi::UnitTable*>(dlsym(library, abi::kUnitTableSymbol));
  for (std::size_t i = 0; i < table.initialiserCount; ++i) table.initialisers[i]();
  return table;
}

}  // namespace saber::testing
