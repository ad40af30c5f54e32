#include "reuse/transplant/transplant.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/error.h"
#include "core/text.h"
#include "reuse/recommend/donors.h"
#include "reuse/source/signature.h"
#include "reuse/transplant/rewrite.h"
#include "similarity/detect.h"

namespace saber::reuse {
namespace {

constexpr double kLibraryLikeness = 0.5;  // must be exceeded
constexpr std::size_t kMostAttempts = 3;  // at donors of which no test passes

using Functions = std::vector<FunctionId>;

// A class, or one function.
struct Recipient {
  std::string name;
  Functions functions;
  bool isClass = false;
};

// A donor whose tests could go to a recipient.
struct Offer {
  Translation translation;
  std::string why;
  Functions tested;  // of the donor's
};

// The library types and functions that they use.
std::set<std::string> libraryUse(const Program& program, const Functions& functions) {
  // What the compiler and the containers bring to all code.
  constexpr std::string_view kEverywhere[] = {"__cxa", "__gxx", "_Unwind",        "_Znw",
                                              "_Zdl",  "_ZT",   "_ZSt9terminate", "mem"};
  std::set<std::string> used;
  const auto addType = [&](TypeRef type) {
    if (type->kind == TypeKind::Pointer || type->kind == TypeKind::Reference) type = type.target();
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

class Transplanter {
public:
  Transplanter(const Program& program, store::Workspace& workspace, const TransplantRequest& request)
      : program_(program),
        request_(request),
        sources_(program, workspace),
        tests_(sources_, workspace),
        profiler_(program, workspace, request.options),
        trial_(sources_, workspace, request.options.jobs) {
    for (const FunctionId id : program.functions()) {
      const Function& function = program.function(id);
      if (!tests_.isTestCode(id) && function.owner != TypeId::Void && function.kind != FunctionKind::Lambda)
        classes_[classOf(id)].push_back(id);
    }
  }

  std::vector<Transplanted> run(FunctionRef<void(const std::filesystem::path&)> checkPath) {
    const bool isOfAll = request_.target.empty();
    const std::vector<Recipient> recipients = isOfAll ? untested() : std::vector{named(request_.target)};
    Functions asked;
    for (const Recipient& recipient : recipients) {
      std::ranges::copy_if(recipient.functions, std::back_inserter(asked),
                           [&](FunctionId id) { return isComparable(id) && isCallable(id); });
    }
    const auto found = findDonors(program_, profiler_, tests_, asked);
    for (std::size_t i = 0; i < asked.size(); ++i) donors_[asked[i]] = found[i];

    std::vector<Transplanted> results;
    std::vector<std::vector<std::vector<Offer>>> offers;
    for (const Recipient& recipient : recipients) {
      Transplanted result{recipient.name};
      auto itsOffers = offersTo(recipient, result.skips);
      if (isOfAll && itsOffers.empty()) continue;
      result.file.path = isOfAll ? freshPath(recipient, results) : request_.output.string();
      checkPath(result.file.path);
      results.push_back(std::move(result));
      offers.push_back(std::move(itsOffers));
    }
    for (std::size_t i = 0; i < results.size(); ++i) fill(results[i], offers[i]);
    return results;
  }

private:
  using ClassKey = std::pair<std::string, std::string>;  // its code base and its name

  ClassKey classOf(FunctionId id) const {
    return {program_.codeBase(id).name, program_.type(id, program_.function(id).owner)->name};
  }

  const Interface& interfaceOf(FunctionId id) {
    const CodeBase& codeBase = program_.codeBase(id);
    return interfaces_.try_emplace(&codeBase, sources_, tests_, codeBase).first->second;
  }

  bool isCallable(FunctionId id) {
    const auto access = interfaceOf(id).accessTo(id);
    return access && access->base.empty();
  }

  bool isComparable(FunctionId id) const {
    const Function& function = program_.function(id);
    return function.trivial.empty() && function.kind != FunctionKind::Constructor &&
           function.kind != FunctionKind::Destructor;
  }

  Recipient named(const std::string& name) const {
    std::vector<std::string> matches;
    Recipient recipient;
    for (const auto& [key, methods] : classes_) {
      if (key.first + ":" + key.second != name && !("::" + key.second).ends_with("::" + name)) continue;
      matches.push_back(key.first + ":" + key.second);
      recipient = {key.second, methods, true};
    }
    if (matches.size() > 1)
      throw InputError(
          fmt::format("'{}' is ambiguous; give one of these:\n  {}", name, join(matches, "\n  ")));
    if (!matches.empty()) return recipient;
    const FunctionId id = similarity::findFunction(program_, name);
    return {program_.function(id).name, {id}};
  }

  // Each class of which no method is tested, and each other function that is not.
  std::vector<Recipient> untested() {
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

  std::string freshPath(const Recipient& recipient, const std::vector<Transplanted>& earlier) const {
    for (int number = 1;; ++number) {
      std::string path =
          request_.output / fmt::format("{}{}_test.cpp", join(wordsOfName(recipient.name), "_"),
                                        number == 1 ? "" : std::to_string(number));
      if (std::ranges::none_of(earlier, [&](const Transplanted& other) { return other.file.path == path; }))
        return path;
    }
  }

  // Lists of alternatives, best first: one for the class as a whole, and one for each function.
  std::vector<std::vector<Offer>> offersTo(const Recipient& recipient, std::vector<std::string>& skips) {
    const FunctionId first = recipient.functions.front();
    std::vector<std::vector<Offer>> offers;
    if (!recipient.isClass && !isCallable(first)) {
      skips.push_back(fmt::format("a test cannot call {}, which {}", recipient.name,
                                  interfaceOf(first).whyHidden(first)));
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

  std::string whyNoDonor(const Recipient& recipient) const {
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

  std::vector<Offer> offersOfFunctions(FunctionId id, std::vector<std::string>& skips) {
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
      const auto isOffered = [&, from = donor](const Offer& earlier) {
        return earlier.tested.front() == from;
      };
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

  static std::string describeLibraryLikeness(double likeness) {
    return fmt::format("shares {:.0f}% of the library types and functions used", 100 * likeness);
  }

  // The method of the recipient that was seen to behave as this one does.
  std::optional<Route> behaviouralRoute(FunctionId donor, const Functions& methods) const {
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

  std::vector<Offer> offersOfClasses(const Recipient& recipient) {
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

  // Gives the names of the new tests.
  std::vector<std::string> accept(const Offer& offer, TestFile& file, Transplanted& result) {
    std::set<const KnownTest*> tests;
    for (const FunctionId id : offer.tested)
      tests.insert(tests_.byTarget().at(id).begin(), tests_.byTarget().at(id).end());
    std::vector<const KnownTest*> ordered(tests.begin(), tests.end());
    std::ranges::sort(ordered, {},
                      [](const KnownTest* test) { return std::tie(test->file, test->line, test->name); });
    std::vector<std::string> added;
    for (const KnownTest* test : ordered) {
      try {
        if (!test->isGoogleTest) throw Unsupported("it is no GoogleTest test");
        const Original& original =
            originals_.try_emplace(test->file, sources_, test->file, test->unit).first->second;
        const Declaration* declaration = original.outline.test(test->name);
        if (!declaration) throw Unsupported("its file no longer holds it; index again");
        added.push_back(addRewritten(file, original, *declaration, offer.translation,
                                     interfaceOf(offer.translation.routes.begin()->second.target)));
      } catch (const Unsupported& reason) {
        result.skips.push_back(fmt::format("{}: {}", test->name, reason.what()));
      }
    }
    if (added.empty()) return added;
    Donation& donation =
        result.donations.emplace_back(Donation{offer.translation.donor, offer.translation.target, offer.why});
    for (const FunctionId id : offer.tested) {
      const Route& route = offer.translation.routes.at(id);
      donation.routes.push_back(fmt::format("{} -> {}: {}", program_.function(id).name,
                                            program_.function(route.target).name, route.how));
    }
    return added;
  }

  void fill(Transplanted& result, std::vector<std::vector<Offer>> offers) {
    TestFile file{result.file.path};
    std::vector<std::string> donors;
    for (std::size_t attempt = 0; attempt < kMostAttempts && !offers.empty(); ++attempt) {
      std::vector<std::vector<std::string>> added;
      for (const std::vector<Offer>& list : offers) added.push_back(accept(list[attempt], file, result));
      if (!std::ranges::all_of(added, &std::vector<std::string>::empty))
        std::ranges::move(trial_.sift(file), std::back_inserter(result.rejections));
      const std::vector<std::string> passing = file.tests();
      for (std::size_t i = offers.size(); i-- > 0;) {
        const bool hasGiven = std::ranges::find_first_of(added[i], passing) != added[i].end();
        if (hasGiven) donors.insert(donors.begin(), forComment(offers[i][attempt].translation.donor));
        if (hasGiven || offers[i].size() == attempt + 1) offers.erase(offers.begin() + i);
      }
    }
    file.heading = fmt::format(
        "// Tests of {}, which `saber transplant` rewrote from those of\n// {}.\n// No expectation was "
        "changed, and today's code meets them all.",
        forComment(result.target), join(donors, ", "));
    result.file = trial_.finish(file);
  }

  const Program& program_;
  const TransplantRequest& request_;
  Sources sources_;
  KnownTests tests_;
  profiler::Profiler profiler_;
  Trial trial_;
  std::map<ClassKey, Functions> classes_;
  std::map<const CodeBase*, Interface> interfaces_;
  std::map<FunctionId, std::vector<Donor>> donors_;
  std::map<std::string, Original> originals_;
};

}  // namespace

std::vector<Transplanted> transplant(const Program& program, store::Workspace& workspace,
                                     const TransplantRequest& request,
                                     FunctionRef<void(const std::filesystem::path&)> checkPath) {
  return Transplanter(program, workspace, request).run(checkPath);
}

}  // namespace saber::reuse
