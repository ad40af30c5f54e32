#include "similarity/classes.h"

#include <algorithm>
#include <map>
#include <tuple>

namespace saber::similarity {
namespace {

struct Class {
  std::string name;
  std::string codeBase;
  std::vector<std::string> fields;
  std::vector<std::vector<std::string>> fieldUses;
  std::size_t methodCount = 0;  // without the trivial ones, which are never compared
};

struct Classes {
  std::vector<Class> all;  // in order of their first functions
  std::map<FunctionId, std::size_t> ofMethod;
};

Class classOf(TypeRef type, const CodeBase& codeBase) {
  Class made{type->name, codeBase.name};
  for (const Field& field : type->fields) {
    if (field.role == FieldRole::Member) made.fields.push_back(field.name);
  }
  return made;
}

Classes classesOf(const Program& program) {
  Classes classes;
  std::map<std::pair<const CodeBase*, std::string>, std::size_t> byName;
  for (const FunctionId id : program.functions()) {
    const Function& function = program.function(id);
    // Constructors and destructors touch every field, and would make every class look cohesive.
    const bool isMethod =
        function.kind == FunctionKind::Method || function.kind == FunctionKind::StaticMethod;
    if (!isMethod || function.owner == TypeId::Void) continue;
    const TypeRef type = program.completed(program.type(id, function.owner));
    const auto [place, isNew] = byName.try_emplace({&program.codeBase(id), type->name}, classes.all.size());
    if (isNew) classes.all.push_back(classOf(type, program.codeBase(id)));
    Class& owner = classes.all[place->second];
    owner.fieldUses.push_back(function.fieldsUsed);
    if (function.trivial.empty()) ++owner.methodCount;
    classes.ofMethod[id] = place->second;
  }
  return classes;
}

}  // namespace

double lcom(std::span<const std::string> fields, std::span<const std::vector<std::string>> methods) {
  if (fields.size() < 2) return 0;
  std::vector<std::vector<std::size_t>> users(fields.size());
  for (std::size_t field = 0; field < fields.size(); ++field) {
    for (std::size_t method = 0; method < methods.size(); ++method) {
      if (std::ranges::count(methods[method], fields[field]) > 0) users[field].push_back(method);
    }
  }
  double sum = 0;
  double pairs = 0;
  for (std::size_t one = 0; one < users.size(); ++one) {
    for (std::size_t other = 0; other < one; ++other, ++pairs) {
      std::vector<std::size_t> either;
      std::ranges::set_union(users[one], users[other], std::back_inserter(either));
      const std::size_t both = users[one].size() + users[other].size() - either.size();
      if (!either.empty()) sum += 1 - static_cast<double>(both) / static_cast<double>(either.size());
    }
  }
  return sum / pairs;
}

std::vector<ClassMatch> matchClasses(const Program& program, std::span<const evidence::FunctionPair> clones) {
  const Classes classes = classesOf(program);
  std::map<std::pair<std::size_t, std::size_t>, std::vector<std::array<FunctionId, 2>>> methodPairs;
  for (const auto [subject, candidate] : clones) {
    const auto first = classes.ofMethod.find(subject);
    const auto second = classes.ofMethod.find(candidate);
    if (first == classes.ofMethod.end() || second == classes.ofMethod.end()) continue;
    if (first->second == second->second) continue;
    methodPairs[{first->second, second->second}].push_back({subject, candidate});
  }

  std::vector<ClassMatch> matches;
  for (auto& [owners, methods] : methodPairs) {
    // Two classes that are both asked about are listed once, in the order that has more pairs.
    const auto mirror = methodPairs.find({owners.second, owners.first});
    if (mirror != methodPairs.end() &&
        std::pair(mirror->second.size(), owners) > std::pair(methods.size(), mirror->first))
      continue;
    const Class& subject = classes.all[owners.first];
    const Class& candidate = classes.all[owners.second];
    std::ranges::sort(methods);
    const double similarity = static_cast<double>(methods.size()) /
                              static_cast<double>(subject.methodCount * candidate.methodCount);
    matches.push_back({subject.name,
                       candidate.name,
                       {subject.codeBase, candidate.codeBase},
                       similarity,
                       lcom(candidate.fields, candidate.fieldUses),
                       methods});
  }
  std::ranges::sort(matches, {},
                    [](const ClassMatch& match) { return std::tuple(-match.similarity, match.methods[0]); });
  return matches;
}

}  // namespace saber::similarity
