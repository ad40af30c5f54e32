#include "reuse/transplant/donor_finder.h"

#include <fmt/core.h>

#include <algorithm>

#include "analysis/function_lookup.h"
#include "core/error.h"
#include "core/qualified_names.h"
#include "core/reason.h"
#include "core/text.h"
#include "core/type_traits.h"
#include "reuse/source/name_words.h"
#include "reuse/transplant/types.h"

namespace saber::reuse {
namespace {

constexpr double kLibraryLikeness = 0.5;  // must be exceeded

// Returns the library types and functions that these functions use.
std::set<std::string> libraryUse(const Program& program, const Functions& functions) {
  // These symbols are ignored, because the compiler and the containers add them to almost all code.
  constexpr std::string_view kEverywhere[] = {"__cxa", "__gxx", "_Unwind",        "_Znw",
                                              "_Zdl",  "_ZT",   "_ZSt9terminate", "mem"};
  std::set<std::string> used;
  const auto addType = [&](TypeRef type) {
    if (isIndirect(type)) type = type.target();
    if (type->templateName.starts_with("std::")) used.insert(type->templateName);
  };
  for (const FunctionId id : functions) {
    const Function& function = program.function(id);
    addType(program.type(id, function.result));
    for (const Parameter& parameter : function.parameters) addType(program.type(id, parameter.type));
    for (const Field& field : program.type(id, function.owner)->fields) addType(program.type(id, field.type));
    for (const std::string& symbol : function.references) {
      const bool isCommon =
          symbol.find("__throw_") != std::string::npos ||
          std::ranges::any_of(kEverywhere, [&](std::string_view start) { return symbol.starts_with(start); });
      if (!isCommon && program.resolve(program.home(id).unit, symbol).index() == 0) used.insert(symbol);
    }
  }
  return used;
}

// Whether a test of the donor could be about the target, although the two were not seen to behave alike.
// Using the same library is not enough: their names must share a word, and the test must be able to use the
// result.
bool lookAlike(const Program& program, FunctionId donor, FunctionId target) {
  const auto resultOf = [&](FunctionId id) {
    return withoutReference(program.type(id, program.function(id).result));
  };
  const TypeRef wanted = resultOf(donor);
  const TypeRef given = resultOf(target);
  const bool areText = (isString(wanted) || isCString(wanted)) && (isString(given) || isCString(given));
  const bool isUsable = wanted->kind == TypeKind::Void || wanted->name == given->name || areText ||
                        (isNumber(wanted) && isNumber(given));
  return isUsable &&
         nameLikeness(lastPart(program.function(donor).name), lastPart(program.function(target).name)) > 0;
}

std::string describeLibraryLikeness(double likeness) {
  return fmt::format("shares {:.0f}% of the library types and functions used", 100 * likeness);
}

}  // namespace

DonorFinder::DonorFinder(Sources& sources, const KnownTests& tests, driver::Driver& driver)
    : program_(sources.program), sources_(sources), tests_(tests), driver_(driver) {
  for (const FunctionId id : program_.functions()) {
    const Function& function = program_.function(id);
    if (!tests_.isTestCode(id) && function.owner != TypeId::Void && function.kind != FunctionKind::Lambda)
      classes_[classOf(id)].push_back(id);
  }
}

void DonorFinder::study(std::span<const Recipient> recipients) {
  Functions asked;
  for (const Recipient& recipient : recipients) {
    std::ranges::copy_if(recipient.functions, std::back_inserter(asked),
                         [&](FunctionId id) { return isComparable(id) && isCallable(id); });
  }
  const auto found = findDonors(program_, driver_, tests_, asked);
  for (std::size_t i = 0; i < asked.size(); ++i) donors_[asked[i]] = found[i];
}

DonorFinder::ClassKey DonorFinder::classOf(FunctionId id) const {
  return {program_.codeBase(id).name, program_.type(id, program_.function(id).owner)->name};
}

const TestableApi& DonorFinder::interfaceOf(FunctionId id) {
  const CodeBase& codeBase = program_.codeBase(id);
  return interfaces_.try_emplace(&codeBase, sources_, tests_, codeBase, driver_.jobs()).first->second;
}

bool DonorFinder::isCallable(FunctionId id) {
  const auto access = interfaceOf(id).accessTo(id);
  return access && access->base.empty();
}

bool DonorFinder::isComparable(FunctionId id) const {
  const Function& function = program_.function(id);
  return function.trivial.empty() && function.kind != FunctionKind::Constructor &&
         function.kind != FunctionKind::Destructor;
}

Recipient DonorFinder::named(const std::string& name) const {
  std::vector<std::string> matches;
  Recipient recipient;
  for (const auto& [key, methods] : classes_) {
    if (key.first + ":" + key.second != name && !("::" + key.second).ends_with("::" + name)) continue;
    matches.push_back(key.first + ":" + key.second);
    recipient = {key.second, methods, true};
  }
  if (matches.size() > 1)
    throw InputError(fmt::format("'{}' is ambiguous; give one of these:\n  {}", name, join(matches, "\n  ")));
  if (!matches.empty()) return recipient;
  const FunctionId id = analysis::findFunction(program_, name);
  return {program_.function(id).name, {id}};
}

std::vector<Recipient> DonorFinder::untested() {
  const auto isTested = [&](FunctionId id) { return tests_.byTarget().contains(id); };
  std::vector<Recipient> recipients;
  for (const FunctionId id : program_.functions()) {
    if (tests_.isTestCode(id) || isTested(id) || !isCallable(id)) continue;
    const auto owner = classes_.find(classOf(id));
    if (owner == classes_.end() || std::ranges::any_of(owner->second, isTested)) {
      if (isComparable(id)) recipients.push_back({program_.function(id).name, {id}});
    } else if (std::ranges::count(recipients, owner->second, &Recipient::functions) == 0) {
      recipients.push_back({owner->first.second, owner->second, true});
    }
  }
  return recipients;
}

std::vector<std::vector<DonorMatch>> DonorFinder::matchesFor(const Recipient& recipient,
                                                             std::vector<Reason>& skips) {
  const FunctionId first = recipient.functions.front();
  std::vector<std::vector<DonorMatch>> matches;
  if (!recipient.isClass && !isCallable(first)) {
    skips.push_back(message(
        fmt::format("a test cannot call {}, which {}", recipient.name, interfaceOf(first).whyHidden(first))));
    return matches;
  }
  if (classes_.contains(classOf(first))) matches.push_back(matchClasses(recipient));
  for (const FunctionId id : recipient.functions) {
    if (donors_.contains(id)) matches.push_back(matchFunctions(id, skips));
  }
  std::erase_if(matches, [](const std::vector<DonorMatch>& list) { return list.empty(); });
  if (matches.empty() && skips.empty()) skips.push_back(whyNoDonor(recipient));
  return matches;
}

Reason DonorFinder::whyNoDonor(const Recipient& recipient) const {
  if (tests_.byTarget().empty())
    return message("the workspace holds no test of any function; index the tests' files too");
  const std::string reason =
      "no tested function behaves like it, and none uses the same library types and functions";
  const FunctionId id = recipient.functions.front();
  const bool isStudied = !recipient.isClass && donors_.contains(id) && driver_.studyOf(id).analysed();
  return recipient.isClass || isStudied || !donors_.contains(id)
             ? message(reason)
             : Reason{Cause::CannotRunForDonor, {}, {driver_.studyOf(id).skipped}};
}

std::vector<DonorMatch> DonorFinder::matchFunctions(FunctionId id, std::vector<Reason>& skips) {
  const Function& function = program_.function(id);
  std::vector<DonorMatch> matches;
  const auto match = [&](FunctionId donor, CallRewrite rewrite, std::string why) {
    matches.push_back({{program_.function(donor).name, function.name, false, {{donor, std::move(rewrite)}}},
                       std::move(why),
                       {donor}});
  };
  for (const Donor& donor : donors_.at(id)) {
    if (program_.function(donor.function).takesObject() && function.takesObject())
      continue;  // a method is matched together with its class
    try {
      match(donor.function, rewriteByMapping(program_, donor.function, id, donor.comparison), donor.why);
    } catch (const Unsupported& error) {
      skips.push_back(error.reason);
    }
  }
  const std::set<std::string> used = libraryUse(program_, {id});
  for (const auto& [donor, itsTests] : tests_.byTarget()) {
    const Function& other = program_.function(donor);
    const auto isMatched = [&, from = donor](const DonorMatch& earlier) {
      return earlier.tested.front() == from;
    };
    if (donor == id || function.takesObject() || other.takesObject() || !lookAlike(program_, donor, id) ||
        std::ranges::any_of(matches, isMatched))
      continue;
    const double likeness = jaccard(used, libraryUse(program_, {donor}));
    if (likeness <= kLibraryLikeness) continue;
    if (auto rewrite = rewriteBySignature(program_, donor, {&id, 1}))
      match(donor, std::move(*rewrite), describeLibraryLikeness(likeness));
  }
  return matches;
}

std::optional<CallRewrite> DonorFinder::rewriteByBehaviour(FunctionId donor, const Functions& methods) const {
  std::optional<CallRewrite> best;
  for (const FunctionId id : methods) {
    if (!donors_.contains(id)) continue;
    const auto found = std::ranges::find(donors_.at(id), donor, &Donor::function);
    // If several methods behave the same, prefer the one with the donor's name.
    if (found == donors_.at(id).end() || found->likeness <= 1 ||
        (best && lastPart(program_.function(id).name) != lastPart(program_.function(donor).name)))
      continue;
    try {
      if (program_.function(donor).takesObject())
        best = rewriteByMapping(program_, donor, id, found->comparison);
    } catch (const Unsupported&) {
      // The caller falls back on rewriteBySignature.
    }
  }
  return best;
}

std::vector<DonorMatch> DonorFinder::matchClasses(const Recipient& recipient) {
  const ClassKey own = classOf(recipient.functions.front());
  Functions methods = classes_.at(own);
  const std::set<std::string> used = libraryUse(program_, methods);
  std::erase_if(methods, [&](FunctionId id) { return !isCallable(id); });
  std::multimap<double, DonorMatch, std::greater<>> ranked;
  for (const auto& [key, theirs] : classes_) {
    if (key == own ||
        std::ranges::none_of(theirs, [&](FunctionId id) { return tests_.byTarget().contains(id); }))
      continue;
    DonorMatch match{{key.second, own.second, true}};
    std::size_t clones = 0;
    bool hasLookAlike = false;
    for (const FunctionId method : theirs) {
      std::optional<CallRewrite> rewrite = rewriteByBehaviour(method, methods);
      clones += rewrite.has_value();
      if (!rewrite) rewrite = rewriteBySignature(program_, method, methods);
      if (!rewrite) continue;
      // A test counts as a test of the classes whose methods it calls, not of those that it only constructs
      // and passes on.
      const bool isWanted = program_.function(method).kind != FunctionKind::Constructor &&
                            std::ranges::count(recipient.functions, rewrite->target) > 0;
      if (isWanted && tests_.byTarget().contains(method)) {
        match.tested.push_back(method);
        hasLookAlike |= lookAlike(program_, method, rewrite->target);
      }
      match.translation.rewrites.emplace(method, std::move(*rewrite));
    }
    const double likeness = jaccard(used, libraryUse(program_, theirs));
    match.why = clones > 0 ? fmt::format("has {} the same",
                                         counted(clones, "method that behaves", "methods that behave"))
                           : describeLibraryLikeness(likeness);
    if (!match.tested.empty() && (clones > 0 || (hasLookAlike && likeness > kLibraryLikeness)))
      ranked.emplace(static_cast<double>(clones) + likeness, std::move(match));
  }
  std::vector<DonorMatch> matches;
  for (auto& [score, match] : ranked) matches.push_back(std::move(match));
  return matches;
}

}  // namespace saber::reuse
