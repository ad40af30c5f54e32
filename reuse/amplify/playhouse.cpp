#include "reuse/amplify/playhouse.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/error.h"
#include "host/files.h"
#include "instrument/index/source_indexer.h"
#include "reuse/amplify/stand_in.h"
#include "reuse/amplify/workers.h"
#include "reuse/source/signature.h"

namespace saber::reuse {
namespace {

using profiler::Playback;

class Playhouse {
public:
  Playhouse(Sources& sources, store::Workspace& workspace, const KnownTests& tests, const Playbill& bill,
            unsigned jobs)
      : program_(sources.program),
        sources_(sources),
        workspace_(workspace),
        tests_(tests),
        bill_(bill),
        jobs_(jobs) {}

  Plays run() { return play(compile()); }

private:
  // The test with its helpers, and without the headers and names of GoogleTest's that the stand-in lacks.
  void addToPlay(TestFile& file, const Declaration& test,
                 std::optional<std::string> text = std::nullopt) const {
    std::vector<const Declaration*> parts = bill_.original.supportOf(test);
    parts.push_back(&test);
    for (const Declaration* part : parts) {
      Piece piece = bill_.original.pieceOf(*part);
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

  // One unit with the mutants, and with the file's other tests, whose coverage counts as there already.
  Unit compile() {
    const host::ScratchFolder scratch;
    host::writeFile(scratch / "gtest/gtest.h", standInHeader());
    const std::string suite = bill_.known.name.substr(0, bill_.known.name.find('.'));
    std::string error;
    // Each later attempt leaves out more of what may not compile.
    for (const auto& [withOthers, withNewCalls] :
         {std::pair(true, true), std::pair(false, true), std::pair(false, false)}) {
      if (!withNewCalls)
        std::erase_if(bill_.mutants, [](const Mutant& mutant) { return !mutant.added.empty(); });
      TestFile file{scratch / "play.cpp"};
      for (const Declaration& other : bill_.original.outline.declarations) {
        if (withOthers && other.kind == DeclarationKind::Test &&
            (other.head == "TEST" || other.head == "TEST_F"))
          addToPlay(file, other);
      }
      std::string all;
      for (std::size_t i = 0; i < bill_.mutants.size(); ++i)
        all += fmt::format("{}({}, {}) {{{}}}\n", bill_.test.head, suite, fmt::format("SaberMutant{}", i),
                           bill_.mutants[i].bodyToPlay());
      addToPlay(file, bill_.test, all);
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

  Plays play(Unit unit) {
    const std::string source = unit.source;
    std::vector<CodeBase> codeBases = program_.codeBases();
    unit.linkedInto = program_.unit(bill_.known.unit).linkedInto;
    std::ranges::find(codeBases, program_.codeBase(bill_.known.unit).name, &CodeBase::name)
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

    Workers workers(program, workspace_, jobs_);
    const auto answers = workers.ask<Playback>(
        "Playing variations", plays.size(), [&](std::size_t i) { return profiler::PlaybackJob{plays[i]}; });
    std::vector<Played> played(bill_.mutants.size(), {{"was not compiled"}});
    std::set<BranchKey> covered;
    std::set<FunctionId> reached;
    for (std::size_t i = 0; i < plays.size(); ++i) {
      Played one{answers[i].index() == 0 ? std::get<Playback>(answers[i])
                                         : Playback{std::get<profiler::Failed>(answers[i]).reason}};
      one.branches = keysOf(one.playback.branches);
      const std::string& name = program.function(plays[i]).name;
      const std::size_t mark = name.rfind("_SaberMutant");
      const std::size_t index =
          mark == std::string::npos ? 0 : std::stoul(name.substr(name.find_first_of("0123456789", mark)));
      if (index == 0) covered.insert(one.branches.begin(), one.branches.end());
      for (const auto& [function, branch] : one.branches) reached.insert(*program.withKey(function));
      if (mark != std::string::npos) played.at(index) = std::move(one);
    }
    std::vector<FunctionId> recorded;
    std::ranges::copy_if(reached, std::back_inserter(recorded),
                         [&](FunctionId id) { return workers.hasRecordedCalls(id); });
    for (const auto& answer : workers.ask<std::vector<std::uint32_t>>(
             "Replaying tests", recorded.size(),
             [&](std::size_t i) { return profiler::RecordedBranchesJob{recorded[i]}; })) {
      if (answer.index() == 0) covered.merge(keysOf(std::get<0>(answer)));
    }
    if (!played[0].playback.ending.empty())
      throw Unsupported("in the sandbox it " + played[0].playback.ending);
    return {std::move(played), std::move(covered)};
  }

  const Program& program_;
  Sources& sources_;
  store::Workspace& workspace_;
  const KnownTests& tests_;
  const Playbill& bill_;
  unsigned jobs_;
};

}  // namespace

Plays playMutants(Sources& sources, store::Workspace& workspace, const KnownTests& tests,
                  const Playbill& bill, unsigned jobs) {
  return Playhouse(sources, workspace, tests, bill, jobs).run();
}

}  // namespace saber::reuse
