#include "analysis/refactor/refactor.h"

#include <mutex>

namespace saber::analysis::refactor {
namespace {

using namespace similarity;

// A replacement may cure an accident of the subject, such as an overflow. It may not drop a check or add a
// caveat.
bool changesBehaviour(const Partner& partner) {
  const auto& sides = partner.compared->comparison.sides;
  const auto isDeliberate = [&](const evidence::Caveat& caveat) {
    const Cause cause = caveat.example.decode()[partner.subjectSide].ending.cause;
    return !isFailure(caveat.kind) || cause == Cause::CallsAbort || cause == Cause::CallsExit ||
           cause == Cause::ExitsWithStatus || cause == Cause::CallsTerminate ||
           cause == Cause::FailsAssertion || cause == Cause::ExecutesTrap;
  };
  return !sides[1 - partner.subjectSide].caveats.empty() ||
         std::ranges::any_of(sides[partner.subjectSide].caveats, isDeliberate);
}

bool isFarSlower(const Partner& partner) {
  constexpr std::int64_t kFarMore = 10;
  const auto& sides = partner.compared->comparison.sides;
  return sides[1 - partner.subjectSide].work > kFarMore * sides[partner.subjectSide].work;
}

class RefactorPolicy : public Policy {
public:
  explicit RefactorPolicy(const Query& query) : query_(query) {}

  std::optional<unsigned> tier(FunctionId subject, const Partner& partner) override {
    const Judgement& judgement = partner.judgement;
    const bool handlesAll = judgement.domain == Domain::Same || judgement.domain == Domain::Wider;
    if (!judgement.agrees() || !handlesAll ||
        (partner.compared != nullptr && (changesBehaviour(partner) || isFarSlower(partner))))
      return std::nullopt;

    const unsigned complexity = query_.program.function(partner.function).complexity;
    if (!query_.settings.showAll && complexity >= query_.program.function(subject).complexity)
      return std::nullopt;
    if (calls(partner.function, subject)) return std::nullopt;
    return complexity;
  }

  // The verdict already says that the clone is exact, so the score matters only if the user gave a threshold.
  bool lists(const Clone& clone) const override {
    return !query_.settings.threshold || clone.score >= query_.scoring.threshold;
  }

  bool needsOwnEvidence() const override { return true; }

  void finish(Result& result) const override {
    orderSubjects(result.clones, [&](const Clone& best) {
      return std::int64_t{query_.program.function(best.candidate).complexity} -
             query_.program.function(best.subject).complexity;
    });
  }

private:
  bool calls(FunctionId caller, FunctionId callee) {
    const std::lock_guard lock(mutex_);
    const auto [reached, isNew] = reached_.try_emplace(caller);
    if (isNew) reached->second = query_.program.reach(caller).functions;
    return std::ranges::count(reached->second, callee) > 0;
  }

  const Query& query_;
  std::mutex mutex_;
  std::map<FunctionId, std::vector<FunctionId>> reached_;
};

}  // namespace

std::unique_ptr<Policy> makePolicy(const Query& query) {
  return std::make_unique<RefactorPolicy>(query);
}

}  // namespace saber::analysis::refactor
