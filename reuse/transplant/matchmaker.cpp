#include "reuse/transplant/matchmaker.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/error.h"
#include "core/text.h"
#include "core/type_traits.h"
#include "reuse/source/signature.h"
#include "similarity/detect.h"

namespace saber::reuse {
namespace {

constexpr double kLibraryLikeness = 0.5;  // must be exceeded

// The library types and functions that they use.
std::set<std::string> libraryUse(const Program& program, const Functions& functions) {
  // What the compiler and the containers bring to all code.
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

std::string describeLibraryLikeness(double likeness) {
  return fmt::format("shares {:.0f}% of the library types and functions used", 100 * likeness);
}

}  // namespace

Matchmaker::Matchmaker(Sources& sources, const KnownTests& tests, profiler::Profiler& profiler)
    : program_(sources.program), sources_(sources), tests_(tests), profiler_(profiler) {
  for (const FunctionId id : program_.functions()) {
    const Function& function = program_.function(id);
    if (!tests_.isTestCode(id) && function.owner != TypeId::Void && function.kind != FunctionKind::Lambda)
      classes_[classOf(id)].push_back(id);
  }
}

void Matchmaker::study(std::span<const Recipient> recipients) {
  Functions asked;
  for (const Recipient& recipient : recipients) {
    std::ranges::copy_if(recipient.functions, std::back_inserter(asked),
                         [&](FunctionId id) { return isComparable(id) && isCallable(id); });
  }
  const auto found = findDonors(program_, profiler_, tests_, asked);
  for (std::size_t i = 0; i < asked.size(); ++i) donors_[asked[i]] = found[i];
}

Matchmaker::ClassKey Matchmaker::classOf(FunctionId id) const {
  return {program_.codeBase(id).name, program_.type(id, program_.function(id).owner)->name};
}

const Interface& Matchmaker::interfaceOf(FunctionId id) {
  const CodeBase& codeBase = program_.codeBase(id);
  return interfaces_.try_emplace(&codeBase, sources_, tests_, codeBase).first->second;
}

bool Matchmaker::isCallable(FunctionId id) {
  const auto access = interfaceOf(id).accessTo(id);
  return access && access->base.empty();
}

bool Matchmaker::isComparable(FunctionId id) const {
  const Function& function = program_.function(id);
  return function.trivial.empty() && function.kind != FunctionKind::Constructor &&
         function.kind != FunctionKind::Destructor;
}

Recipient Matchmaker::named(const std::string& name) const {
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
  const FunctionId id = similarity::findFunction(program_, name);
  return {program_.function(id).name, {id}};
}

std::vector<Recipient> Matchmaker::untested() {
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

std::vector<std::vector<Offer>> Matchmaker::offersTo(const Recipient& recipient,
                                                     std::vector<std::string>& skips) {
  const FunctionId first = recipient.functions.front();
  std::vector<std::vector<Offer>> offers;
  if (!recipient.isClass && !isCallable(first)) {
    skips.push_back(
        fmt::format("a test cannot call {}, which {}", recipient.name, interfaceOf(first).whyHidden(first)));
    return offers;
  }
  if (classes_.contains(classOf(first))) offers.push_back(offersOfClasses(recipient));
  for (const FunctionId id : recipient.functions) {
    if (donors_.contains(id)) offers.push_back(offersOfFunctions(id, skips));
  }
  std::erase_if(offers, [](const std::vector<Offer>& list) { return list.empty(); });
  if (offers.empty() && skips.empty()) skips.push_back(whyNoDonor(recipient));
  return offers;
}

std::string Matchmaker::whyNoDonor(const Recipient& recipient) const {
  if (tests_.byTarget().empty())
    return "the workspace holds no test of any function; index the tests' files too";
  const std::string reason =
      "no tested function behaves like it, and none uses the same library types and functions";
  const FunctionId id = recipient.functions.front();
  const bool isStudied = !recipient.isClass && donors_.contains(id) && profiler_.studyOf(id).analysed();
  return recipient.isClass || isStudied || !donors_.contains(id)
             ? reason
             : "it cannot be run to find a donor: " + profiler_.studyOf(id).skipped;
}

std::vector<Offer> Matchmaker::offersOfFunctions(FunctionId id, std::vector<std::string>& skips) {
  const Function& function = program_.function(id);
  std::vector<Offer> offers;
  const auto offer = [&](FunctionId donor, Route route, std::string why) {
    offers.push_back({{program_.function(donor).name, function.name, false, {{donor, std::move(route)}}},
                      std::move(why),
                      {donor}});
  };
  for (const Donor& donor : donors_.at(id)) {
    if (program_.function(donor.function).takesObject() && function.takesObject())
      continue;  // goes with its class
    try {
      offer(donor.function, routeByMapping(program_, donor.function, id, donor.comparison), donor.why);
    } catch (const Unsupported& reason) {
      skips.emplace_back(reason.what());
    }
  }
  // One function uses so little that a shared word in the names is asked for too.
  const std::set<std::string> used = libraryUse(program_, {id});
  for (const auto& [donor, itsTests] : tests_.byTarget()) {
    const Function& other = program_.function(donor);
    const auto isOffered = [&, from = donor](const Offer& earlier) { return earlier.tested.front() == from; };
    if (donor == id || function.takesObject() || other.takesObject() ||
        nameLikeness(lastPart(function.name), lastPart(other.name)) == 0 ||
        std::ranges::any_of(offers, isOffered))
      continue;
    const double likeness = jaccard(used, libraryUse(program_, {donor}));
    if (likeness > kLibraryLikeness)
      offer(donor, routeBySignature(program_, donor, {&id, 1}).value(), describeLibraryLikeness(likeness));
  }
  return offers;
}

std::optional<Route> Matchmaker::behaviouralRoute(FunctionId donor, const Functions& methods) const {
  std::optional<Route> best;
  for (const FunctionId id : methods) {
    if (!donors_.contains(id)) continue;
    const auto found = std::ranges::find(donors_.at(id), donor, &Donor::function);
    // Among methods that do the same, a namesake is the one meant.
    if (found == donors_.at(id).end() || found->likeness <= 1 ||
        (best && lastPart(program_.function(id).name) != lastPart(program_.function(donor).name)))
      continue;
    try {
      if (program_.function(donor).takesObject())
        best = routeByMapping(program_, donor, id, found->comparison);
    } catch (const Unsupported&) {
      // One of the four cases may fit.
    }
  }
  return best;
}

std::vector<Offer> Matchmaker::offersOfClasses(const Recipient& recipient) {
  const ClassKey own = classOf(recipient.functions.front());
  Functions methods = classes_.at(own);
  const std::set<std::string> used = libraryUse(program_, methods);
  std::erase_if(methods, [&](FunctionId id) { return !isCallable(id); });
  std::multimap<double, Offer, std::greater<>> ranked;
  for (const auto& [key, theirs] : classes_) {
    if (key == own ||
        std::ranges::none_of(theirs, [&](FunctionId id) { return tests_.byTarget().contains(id); }))
      continue;
    Offer offer{{key.second, own.second, true}};
    std::size_t clones = 0;
    for (const FunctionId method : theirs) {
      std::optional<Route> route = behaviouralRoute(method, methods);
      clones += route.has_value();
      if (!route) route = routeBySignature(program_, method, methods);
      if (!route) continue;
      // A test belongs to the classes whose methods it calls, not to those that it only makes and passes
      // on.
      const bool isWanted = program_.function(method).kind != FunctionKind::Constructor &&
                            std::ranges::count(recipient.functions, route->target) > 0;
      if (isWanted && tests_.byTarget().contains(method)) offer.tested.push_back(method);
      offer.translation.routes.emplace(method, std::move(*route));
    }
    const double likeness = jaccard(used, libraryUse(program_, theirs));
    offer.why = clones > 0 ? fmt::format("has {} the same",
                                         counted(clones, "method that behaves", "methods that behave"))
                           : describeLibraryLikeness(likeness);
    if (!offer.tested.empty() && (clones > 0 || likeness > kLibraryLikeness))
      ranked.emplace(static_cast<double>(clones) + likeness, std::move(offer));
  }
  std::vector<Offer> offers;
  for (auto& [merit, offer] : ranked) offers.push_back(std::move(offer));
  return offers;
}

}  // namespace saber::reuse
