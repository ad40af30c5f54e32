#include "reuse/amplify/open.h"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>

#include "core/error.h"
#include "core/text.h"
#include "instrument/index/source_indexer.h"
#include "reuse/amplify/mutants.h"
#include "reuse/amplify/stand_in.h"
#include "reuse/amplify/workers.h"
#include "reuse/recommend/known_tests.h"
#include "reuse/source/signature.h"

namespace saber::reuse {
namespace {

using profiler::Playback;

constexpr std::size_t kMostFindings = 3;
constexpr std::size_t kMostAdditionsInAComment = 4;

// A branch as its function's key and its own number, which mean the same in any Program.
using BranchKey = std::pair<Hash, std::uint32_t>;

const KnownTest& findTest(const Program& program, const KnownTests& tests, const std::string& name) {
  std::vector<const KnownTest*> found;
  std::vector<std::string> names;
  const KnownTest* nearest = nullptr;
  for (const KnownTest& test : tests.all()) {
    if (test.file.empty()) continue;
    if (!nearest || nameLikeness(name, test.name) > nameLikeness(name, nearest->name)) nearest = &test;
    const std::string full = program.codeBase(test.unit).name + ":" + test.name;
    const std::string place = fmt::format("{}:{}", test.file, test.line);
    if (test.name != name && full != name && !place.ends_with("/" + name) && place != name) continue;
    found.push_back(&test);
    names.push_back(full + "  " + place);
  }
  if (found.size() > 1)
    throw InputError(fmt::format("'{}' is ambiguous; give CODEBASE:name or FILE:LINE of one of these:\n  {}",
                                 name, join(names, "\n  ")));
  if (!found.empty()) return *found[0];
  throw InputError(
      fmt::format("no test matches '{}'; {}", name,
                  nearest ? "the nearest is " + nearest->name : "index the files of the tests too"));
}

// What a play printed for each step that it looked at.
std::map<std::size_t, std::string> sightsIn(std::string_view printed) {
  std::map<std::size_t, std::string> sights;
  for (std::size_t at = 0; (at = printed.find(std::string{'\n', kSightMark}, at)) != std::string_view::npos;
       ++at) {
    const std::string_view line = lineOf(printed.substr(at + 2), 1);
    std::size_t step = 0;
    std::from_chars(line.begin(), line.end(), step);
    if (line.ends_with(';') && line.find(kSightMark) != std::string_view::npos)
      sights[step] = line.substr(line.find(' ') + 1);
  }
  return sights;
}

class Deriver {
public:
  Deriver(const Program& program, store::Workspace& workspace, const OpenRequest& request)
      : program_(program),
        workspace_(workspace),
        request_(request),
        sources_(program, workspace),
        tests_(sources_, workspace),
        known_(findTest(program, tests_, request.test)),
        suite_(known_.name.substr(0, known_.name.find('.'))) {}

  Derived run() {
    result_.original = known_.name;
    try {
      if (!known_.isGoogleTest) throw Unsupported("it is no GoogleTest test");
      original_.emplace(sources_, known_.file, known_.unit);
      test_ = original_->outline.test(known_.name);
      if (!test_) throw Unsupported("its file no longer holds it; index again");
      if (test_->head != "TEST" && test_->head != "TEST_F")
        throw Unsupported(fmt::format("it is a {}; only TEST and TEST_F are amplified", test_->head));
      mutants_ = mutantsOf(program_, *original_, *test_, constants(), request_.options.seed);
      keepWhatAdds(play(compile()));
    } catch (const Unsupported& reason) {
      result_.whyNone = reason.what();
    }
    return std::move(result_);
  }

private:
  struct Played {
    Playback playback;
    std::set<BranchKey> branches;
  };

  Constants constants() const {
    Constants all;
    for (const FunctionId target : known_.targets) {
      for (const FunctionId id : program_.reach(target).functions) {
        const Constants& own = program_.function(id).constants;
        std::ranges::copy_if(own.integers, std::back_inserter(all.integers), [&](std::int64_t number) {
          return std::ranges::count(all.integers, number) == 0;
        });
        all.reals.insert(all.reals.end(), own.reals.begin(), own.reals.end());
        all.strings.insert(all.strings.end(), own.strings.begin(), own.strings.end());
      }
    }
    return all;
  }

  // The test with its helpers, and without the headers and names of GoogleTest's that the stand-in lacks.
  void addToPlay(TestFile& file, const Declaration& test,
                 std::optional<std::string> text = std::nullopt) const {
    std::vector<const Declaration*> parts = original_->supportOf(test);
    parts.push_back(&test);
    for (const Declaration* part : parts) {
      Piece piece = original_->pieceOf(*part);
      if (part == &test && text) piece.text = *text;
      std::erase_if(piece.systemHeaders, [](const std::string& header) {
        return header.starts_with("gmock/") || header.starts_with("gtest/");
      });
      const bool usesFramework =
          part->kind == DeclarationKind::Using && piece.text.find("testing::") != std::string::npos;
      if (!usesFramework && std::ranges::count(file.pieces, piece.text, &Piece::text) == 0)
        file.pieces.push_back(std::move(piece));
    }
  }

  // GoogleTest refuses two fixtures of one name, so the copy gets another.
  std::string newSuite() const { return suite_ + "Pinned"; }
  static std::string mutantName(std::size_t index) { return fmt::format("SaberMutant{}", index); }

  // One unit with the mutants, and with the file's other tests, whose coverage counts as there already.
  Unit compile() {
    const host::ScratchFolder scratch;
    host::writeFile(scratch / "gtest/gtest.h", standInHeader());
    std::string error;
    // Each later attempt leaves out more of what may not compile.
    for (const auto& [withOthers, withNewCalls] :
         {std::pair(true, true), std::pair(false, true), std::pair(false, false)}) {
      if (!withNewCalls) std::erase_if(mutants_, [](const Mutant& mutant) { return !mutant.added.empty(); });
      TestFile file{scratch / "play.cpp"};
      for (const Declaration& other : original_->outline.declarations) {
        if (withOthers && other.kind == DeclarationKind::Test &&
            (other.head == "TEST" || other.head == "TEST_F"))
          addToPlay(file, other);
      }
      std::string all;
      for (std::size_t i = 0; i < mutants_.size(); ++i)
        all +=
            fmt::format("{}({}, {}) {{{}}}\n", test_->head, suite_, mutantName(i), mutants_[i].bodyToPlay());
      addToPlay(file, *test_, all);
      const Rendered rendered = render(file, sources_);
      host::writeFile(file.path, rendered.text);
      instrument::Words flags{"-I" + scratch.path().string()};
      instrument::append(flags, rendered.flags);
      const instrument::Compilation compilation{
          file.path,
          scratch.path(),
          instrument::meaningfulFlags(instrument::parseArguments(flags)),
          {{"-xc++"}}};
      instrument::Outcome outcome = instrument::SourceIndexer(workspace_, 1).index({&compilation, 1}).front();
      if (outcome.unit) return std::move(*outcome.unit);
      error = outcome.error.substr(
          outcome.error.find("error: ") == std::string::npos ? 0 : outcome.error.find("error: "));
    }
    throw Unsupported("it needs more of GoogleTest than can run in the sandbox: " + error);
  }

  // Gives one for each mutant, and notes what is covered without them.
  std::vector<Played> play(Unit unit) {
    const std::string source = unit.source;
    std::vector<CodeBase> codeBases = program_.codeBases();
    unit.linkedInto = program_.unit(known_.unit).linkedInto;
    std::ranges::find(codeBases, program_.codeBase(known_.unit).name, &CodeBase::name)
        ->units.push_back(std::move(unit));
    const Program program(std::move(codeBases));
    std::vector<BranchKey> keys;
    std::vector<FunctionId> plays;
    for (const FunctionId id : program.functions()) {
      const auto known = program_.withKey(program.key(id));
      for (std::uint32_t i = 0; i < program.function(id).branches.size(); ++i)
        keys.emplace_back(known && !tests_.isTestCode(*known) ? program.key(id) : 0, i);
      if (program.function(id).file == source && lastPart(program.function(id).name).starts_with(kPlayPrefix))
        plays.push_back(id);
    }
    const auto keysOf = [&](const std::vector<std::uint32_t>& branches) {
      std::set<BranchKey> taken;
      for (const std::uint32_t branch : branches) {
        if (keys.at(branch).first != 0) taken.insert(keys[branch]);
      }
      return taken;
    };

    Workers workers(program, workspace_, request_.options.jobs);
    const auto answers = workers.ask<Playback>(
        "Playing variations", plays.size(), [&](std::size_t i) { return profiler::PlaybackJob{plays[i]}; });
    std::vector<Played> played(mutants_.size(), {{"was not compiled"}});
    std::set<FunctionId> reached;
    for (std::size_t i = 0; i < plays.size(); ++i) {
      Played one{answers[i].index() == 0 ? std::get<Playback>(answers[i])
                                         : Playback{std::get<profiler::Failed>(answers[i]).reason}};
      one.branches = keysOf(one.playback.branches);
      const std::string& name = program.function(plays[i]).name;
      const std::size_t mark = name.rfind("_SaberMutant");
      const std::size_t index =
          mark == std::string::npos ? 0 : std::stoul(name.substr(name.find_first_of("0123456789", mark)));
      if (index == 0) covered_.insert(one.branches.begin(), one.branches.end());
      for (const auto& [function, branch] : one.branches) reached.insert(*program.withKey(function));
      if (mark != std::string::npos) played.at(index) = std::move(one);
    }
    std::vector<FunctionId> recorded;
    std::ranges::copy_if(reached, std::back_inserter(recorded),
                         [&](FunctionId id) { return workers.hasRecordedCalls(id); });
    for (const auto& answer : workers.ask<std::vector<std::uint32_t>>(
             "Replaying tests", recorded.size(),
             [&](std::size_t i) { return profiler::RecordedBranchesJob{recorded[i]}; })) {
      if (answer.index() == 0) covered_.merge(keysOf(std::get<0>(answer)));
    }
    if (!played[0].playback.ending.empty())
      throw Unsupported("in the sandbox it " + played[0].playback.ending);
    return played;
  }

  const BranchState& stateOf(const BranchKey& key) {
    const auto [known, isNew] = branches_.try_emplace(key.first);
    if (isNew) known->second = branchesOf(sources_, workspace_, *program_.withKey(key.first));
    return known->second.branches.at(key.second);
  }

  void addTest(TestFile& file, const Mutant& mutant, const std::map<std::size_t, std::string>& assertions,
               const std::vector<BranchKey>& gained) {
    DerivedTest& derived = result_.tests.emplace_back(DerivedTest{
        file.freshName(newSuite(),
                       known_.name.substr(suite_.size() + 1) + testNameFor(stateOf(gained.front()))),
        mutant.changes});
    std::string comment =
        fmt::format("// From {}: {}.\n", known_.name, forComment(join(mutant.changes, ", and ")));
    for (const BranchKey& key : gained) {
      const BranchState& branch = stateOf(key);
      derived.additions.push_back(
          fmt::format("{}, line {}: {}", branches_.at(key.first).name, branch.line, describe(branch)));
      if (derived.additions.size() <= kMostAdditionsInAComment)
        comment += fmt::format("// Pins today's behaviour of {} when {}.\n",
                               forComment(branches_.at(key.first).name), describe(branch));
    }
    Piece piece = original_->pieceOf(*test_);
    piece.test = derived.name;
    piece.text = fmt::format("{}{}({}, {}) {{{}}}", comment, test_->head, newSuite(),
                             derived.name.substr(newSuite().size() + 1), mutant.bodyToKeep(assertions));
    piece.functions.insert(piece.functions.end(), mutant.added.begin(), mutant.added.end());
    file.pieces.push_back(std::move(piece));
  }

  void keepWhatAdds(const std::vector<Played>& played) {
    TestFile file{
        request_.output,
        fmt::format("// Derived from {} by `saber amplify`. These tests pin what the code does today, which "
                    "may\n// not be what it should do: read each expectation before you keep it.",
                    known_.name)};
    result_.tried = mutants_.size() - 1;

    for (const Declaration* part : original_->supportOf(*test_)) {
      std::vector<Edit> edits;
      for (const Token& token : original_->tokens) {
        if (test_->head == "TEST_F" && token == suite_)
          edits.push_back({token.offset, token.end(), newSuite()});
      }
      Piece& piece = file.pieces.emplace_back(original_->pieceOf(*part, edits));
      if (!edits.empty() && piece.key == suite_) piece.key = newSuite();
    }
    for (std::size_t i = 1; i < mutants_.size(); ++i) {
      const Playback& playback = played[i].playback;
      if (playback.faulted && result_.findings.size() < kMostFindings &&
          std::ranges::count(result_.findings, playback.ending, &Finding::fault) == 0) {
        std::map<std::size_t, std::string> bare;
        for (std::size_t step = 0; step < mutants_[i].steps.size(); ++step) {
          if (!mutants_[i].steps[step].actual.empty()) bare[step] = std::string{kSightMark, ';'};
        }
        result_.findings.push_back(
            {fmt::format("{}, when {}", known_.name, join(mutants_[i].changes, " and ")), playback.ending,
             mutants_[i].bodyToKeep(bare).substr(1)});
      }
      std::vector<BranchKey> gained;
      std::ranges::set_difference(played[i].branches, covered_, std::back_inserter(gained));
      if (!playback.ending.empty() || gained.empty()) continue;
      std::map<std::size_t, std::string> assertions = sightsIn(playback.printed);
      if (assertions != sightsIn(playback.printedAgain)) continue;
      covered_.insert(gained.begin(), gained.end());
      addTest(file, mutants_[i], assertions, gained);
    }

    Trial trial(sources_, workspace_, request_.options.jobs);
    result_.rejections = trial.sift(file);
    for (const Rejection& rejection : result_.rejections)
      std::erase_if(result_.tests, [&](const DerivedTest& test) { return test.name == rejection.test; });
    result_.file = trial.finish(file);
    if (!result_.tests.empty()) return;
    result_.whyNone = result_.rejections.empty()
                          ? fmt::format("none of its {} takes a branch that is not covered already",
                                        counted(result_.tried, "variation"))
                          : "the variations that add coverage do not pass when compiled: " +
                                forComment(result_.rejections.front().detail);
  }

  const Program& program_;
  store::Workspace& workspace_;
  const OpenRequest& request_;
  Sources sources_;
  KnownTests tests_;
  const KnownTest& known_;
  std::string suite_;
  std::optional<Original> original_;
  const Declaration* test_ = nullptr;
  std::vector<Mutant> mutants_;
  std::set<BranchKey> covered_;
  std::map<Hash, FunctionBranches> branches_;
  Derived result_;
};

}  // namespace

Derived amplifyTest(const Program& program, store::Workspace& workspace, const OpenRequest& request) {
  return Deriver(program, workspace, request).run();
}

}  // namespace saber::reuse
