#include "reuse/transplant/transplant.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/error.h"
#include "core/text.h"
#include "reuse/source/signature.h"
#include "reuse/transplant/matchmaker.h"

namespace saber::reuse {
namespace {

constexpr std::size_t kMostAttempts = 3;  // at donors of which no test passes

class Transplanter {
public:
  Transplanter(const Program& program, store::Workspace& workspace, const TransplantRequest& request)
      : program_(program),
        request_(request),
        sources_(program, workspace),
        tests_(sources_, workspace),
        profiler_(program, workspace, request.options),
        matchmaker_(sources_, tests_, profiler_),
        trial_(sources_, workspace, request.options.jobs) {}

  std::vector<Transplanted> run(FunctionRef<void(const std::filesystem::path&)> checkPath) {
    const bool isOfAll = request_.target.empty();
    const std::vector<Recipient> recipients =
        isOfAll ? matchmaker_.untested() : std::vector{matchmaker_.named(request_.target)};
    matchmaker_.study(recipients);

    std::vector<Transplanted> results;
    std::vector<std::vector<std::vector<Offer>>> offers;
    for (const Recipient& recipient : recipients) {
      Transplanted result{recipient.name};
      auto itsOffers = matchmaker_.offersTo(recipient, result.skips);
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
  std::string freshPath(const Recipient& recipient, const std::vector<Transplanted>& earlier) const {
    for (int number = 1;; ++number) {
      std::string path =
          request_.output / fmt::format("{}{}_test.cpp", join(wordsOfName(recipient.name), "_"),
                                        number == 1 ? "" : std::to_string(number));
      if (std::ranges::none_of(earlier, [&](const Transplanted& other) { return other.file.path == path; }))
        return path;
    }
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
        added.push_back(
            addRewritten(file, original, *declaration, offer.translation,
                         matchmaker_.interfaceOf(offer.translation.routes.begin()->second.target)));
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
  Matchmaker matchmaker_;
  Trial trial_;
  std::map<std::string, Original> originals_;
};

}  // namespace

std::vector<Transplanted> transplant(const Program& program, store::Workspace& workspace,
                                     const TransplantRequest& request,
                                     FunctionRef<void(const std::filesystem::path&)> checkPath) {
  return Transplanter(program, workspace, request).run(checkPath);
}

}  // namespace saber::reuse
