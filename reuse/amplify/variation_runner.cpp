#include "reuse/amplify/variation_runner.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/qualified_names.h"
#include "core/reason.h"
#include "driver/job_runner.h"
#include "host/files.h"
#include "instrument/index/source_indexer.h"
#include "reuse/amplify/fake_gtest.h"
#include "reuse/amplify/search.h"

namespace saber::reuse {
namespace {

using evidence::TestOutput;

class VariationRunner {
public:
  VariationRunner(Sources& sources, store::Workspace& workspace, const KnownTests& tests,
                  const VariationBatch& batch, unsigned jobs)
      : program_(sources.program),
        sources_(sources),
        workspace_(workspace),
        tests_(tests),
        batch_(batch),
        jobs_(jobs) {}

  BatchResult run() { return runAll(compile()); }

private:
  // Adds the test and its helpers to the file. GoogleTest's headers and using-declarations are left out,
  // because the fake GoogleTest does not have them.
  void addWithHelpers(TestFile& file, const Declaration& test,
                      std::optional<std::string> text = std::nullopt) const {
    std::vector<const Declaration*> parts = batch_.original.supportOf(test);
    parts.push_back(&test);
    for (const Declaration* part : parts) {
      Piece piece = batch_.original.pieceOf(*part);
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

  // Compiles one file with the variations and the other tests of the original file. What those tests cover
  // does not count as new.
  Unit compile() {
    const host::ScratchFolder scratch;
    host::writeFile(scratch / "gtest/gtest.h", fakeGtestHeader());
    const std::string suite = batch_.known.name.substr(0, batch_.known.name.find('.'));
    std::string error;
    // Each attempt leaves out more of the code that may not compile.
    for (const auto& [withOthers, withNewCalls] :
         {std::pair(true, true), std::pair(false, true), std::pair(false, false)}) {
      if (!withNewCalls)
        std::erase_if(batch_.variations, [](const Variation& variation) { return !variation.added.empty(); });
      TestFile file{scratch / "mutants.cpp"};
      for (const Declaration& other : batch_.original.outline.declarations) {
        if (withOthers && other.kind == DeclarationKind::Test &&
            (other.head == "TEST" || other.head == "TEST_F"))
          addWithHelpers(file, other);
      }
      std::string all;
      for (std::size_t i = 0; i < batch_.variations.size(); ++i)
        all += fmt::format("{}({}, {}) {{{}}}\n", batch_.test.head, suite, fmt::format("SaberMutant{}", i),
                           batch_.variations[i].bodyToRun());
      addWithHelpers(file, batch_.test, all);
      const RenderedFile rendered = render(file, sources_);
      host::writeFile(file.path, rendered.text);
      instrument::Words flags{"-I" + scratch.path().string()};
      instrument::append(flags, rendered.flags);
      const instrument::Compilation compilation{
          file.path,
          scratch.path(),
          instrument::meaningfulFlags(instrument::parseArguments(flags)),
          {{"-xc++"}}};
      instrument::IndexedFile outcome =
          instrument::SourceIndexer(workspace_, 1).index({&compilation, 1}).front();
      if (outcome.unit) return std::move(*outcome.unit);
      error = outcome.error.substr(
          outcome.error.find("error: ") == std::string::npos ? 0 : outcome.error.find("error: "));
    }
    throw Unsupported("it needs more of GoogleTest than can run in the sandbox: " + error);
  }

  BatchResult runAll(Unit unit) {
    const std::string source = unit.source;
    std::vector<CodeBase> codeBases = program_.codeBases();
    unit.linkedInto = program_.unit(batch_.known.unit).linkedInto;
    std::ranges::find(codeBases, program_.codeBase(batch_.known.unit).name, &CodeBase::name)
        ->units.push_back(std::move(unit));
    const Program program(std::move(codeBases));
    std::vector<BranchKey> keys;
    std::vector<FunctionId> bodies;
    for (const FunctionId id : program.functions()) {
      const auto known = program_.withKey(program.key(id));
      for (std::uint32_t i = 0; i < program.function(id).branches.size(); ++i)
        keys.emplace_back(known && !tests_.isTestCode(*known) ? program.key(id) : 0, i);
      if (program.function(id).file == source && lastPart(program.function(id).name).starts_with(kTestPrefix))
        bodies.push_back(id);
    }
    const auto keysOf = [&](const std::vector<std::uint32_t>& branches) {
      std::set<BranchKey> taken;
      for (const std::uint32_t branch : branches) {
        if (keys.at(branch).first != 0) taken.insert(keys[branch]);
      }
      return taken;
    };

    driver::JobRunner runner(program, workspace_, {jobs_});
    const auto answers =
        runner.run<evidence::RunTestJob>({"Running variations", bodies.size()},
                                         [&](std::size_t i) { return evidence::RunTestJob{bodies[i]}; });
    std::vector<VariationResult> results(batch_.variations.size(), {{{Cause::NotCompiled}}});
    std::set<BranchKey> covered;
    std::set<FunctionId> reached;
    for (std::size_t i = 0; i < bodies.size(); ++i) {
      VariationResult one{answers[i].answer.value_or(TestOutput{answers[i].failure})};
      one.branches = keysOf(one.output.branches);
      const std::string& name = program.function(bodies[i]).name;
      const std::size_t mark = name.rfind("_SaberMutant");
      const std::size_t index =
          mark == std::string::npos ? 0 : std::stoul(name.substr(name.find_first_of("0123456789", mark)));
      if (index == 0) covered.insert(one.branches.begin(), one.branches.end());
      for (const auto& [function, branch] : one.branches) reached.insert(*program.withKey(function));
      if (mark != std::string::npos) results.at(index) = std::move(one);
    }
    covered.merge(keysOf(branchesOfRecordedCalls(runner, {reached.begin(), reached.end()})));
    if (const Reason& ending = results[0].output.ending)
      throw Unsupported(Reason{Cause::InSandbox, {}, {ending}});
    return {std::move(results), std::move(covered)};
  }

  const Program& program_;
  Sources& sources_;
  store::Workspace& workspace_;
  const KnownTests& tests_;
  const VariationBatch& batch_;
  unsigned jobs_;
};

}  // namespace

BatchResult runVariations(Sources& sources, store::Workspace& workspace, const KnownTests& tests,
                          const VariationBatch& batch, unsigned jobs) {
  return VariationRunner(sources, workspace, tests, batch, jobs).run();
}

}  // namespace saber::reuse
