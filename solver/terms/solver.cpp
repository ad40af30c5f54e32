#include "solver/terms/solver.h"

#include <algorithm>
#include <optional>

#include "solver/refusal.h"
#include "solver/terms/translation.h"

namespace saber::solver {
namespace {

// Z3 counts few steps while it builds a circuit, so the size is limited here, and is charged as steps.
constexpr std::uint64_t kMostGates = 120'000;
constexpr std::uint64_t kStepsPerGate = 2;
constexpr std::uint64_t kStepsPerCheck = 5'000;

void refuseOnError(Z3_context /*context*/, Z3_error_code /*code*/) {
  throw Refusal{Obstacle::Unsupported};
}

// Holds a reference to one of Z3's objects. A context from Z3_mk_context keeps expressions alive by itself,
// but all other objects need reference counting.
template <class Handle, void (*kAcquire)(Z3_context, Handle), void (*kRelease)(Z3_context, Handle)>
class Counted {
public:
  Counted(Z3_context context, Handle handle) : context_(context), handle_(handle) {
    kAcquire(context, handle);
  }
  Counted(const Counted& other) : Counted(other.context_, other.handle_) {}
  Counted& operator=(const Counted&) = delete;
  ~Counted() { kRelease(context_, handle_); }
  operator Handle() const { return handle_; }

private:
  Z3_context context_;
  Handle handle_;
};
using Z3Model = Counted<Z3_model, Z3_model_inc_ref, Z3_model_dec_ref>;
using Z3Parameters = Counted<Z3_params, Z3_params_inc_ref, Z3_params_dec_ref>;
using Z3Solver = Counted<Z3_solver, Z3_solver_inc_ref, Z3_solver_dec_ref>;
using Z3Statistics = Counted<Z3_stats, Z3_stats_inc_ref, Z3_stats_dec_ref>;
using Z3Tactic = Counted<Z3_tactic, Z3_tactic_inc_ref, Z3_tactic_dec_ref>;

Z3Tactic sequenceOf(Z3_context z3, llvm::ArrayRef<const char*> names) {
  const Z3Tactic first(z3, Z3_mk_tactic(z3, names.front()));
  if (names.size() == 1) return first;
  const Z3Tactic rest = sequenceOf(z3, names.drop_front());
  return {z3, Z3_tactic_and_then(z3, first, rest)};
}

Z3Tactic tacticFor(Z3_context z3, const Survey& survey, Precision precision) {
  const bool isAbstracted = precision == Precision::Abstract && survey.costlyGates > 0;
  if (isAbstracted) return sequenceOf(z3, {"simplify", "smt"});
  if (!survey.indexed.empty()) return sequenceOf(z3, {"simplify", "fpa2bv", "simplify", "smt"});
  return sequenceOf(z3, {"simplify", "propagate-values", "fpa2bv", "simplify", "bit-blast", "sat"});
}

// Returns the steps of all checks in this context so far, not only those of this solver.
std::uint64_t stepsTaken(Z3_context z3, Z3_solver solver) {
  const Z3Statistics statistics(z3, Z3_solver_get_statistics(z3, solver));
  for (unsigned i = 0; i < Z3_stats_size(z3, statistics); ++i) {
    if (llvm::StringRef(Z3_stats_get_key(z3, statistics, i)) != "rlimit count") continue;
    return Z3_stats_is_uint(z3, statistics, i)
               ? Z3_stats_get_uint_value(z3, statistics, i)
               : static_cast<std::uint64_t>(Z3_stats_get_double_value(z3, statistics, i));
  }
  return 0;
}

Z3_context makeContext() {
  // A cast that overflows then gives some fixed number, and not an uninterpreted function. The call has
  // already failed by then, so the number does not matter.
  Z3_global_param_set("rewriter.hi_fp_unspecified", "true");
  Z3_global_param_set("memory_max_size", "1024");  // in MiB
  Z3_context context = Z3_mk_context(nullptr);
  Z3_set_error_handler(context, refuseOnError);
  return context;
}

}  // namespace

struct Solver::State {
  std::unique_ptr<_Z3_context, void (*)(Z3_context)> context{makeContext(), Z3_del_context};
  std::uint64_t stepsSoFar = 0;
  std::optional<Translation> translation;  // the one that the model belongs to
  std::optional<Z3Model> model;
};

Solver::Solver() = default;
Solver::~Solver() = default;

bool Solver::canCheck() const {
  return stepsLeft_ > 2 * kStepsPerCheck;
}

Satisfiable Solver::check(Term formula, Precision precision) {
  if (formula->isZero()) return Satisfiable::No;
  const Survey survey(formula);
  const std::uint64_t gates = survey.gates + (precision == Precision::Exact ? survey.costlyGates : 0);
  const std::uint64_t charge = kStepsPerCheck + gates * kStepsPerGate;
  if (gates > kMostGates || charge >= stepsLeft_) return Satisfiable::Unknown;
  stepsLeft_ -= charge;

  if (!state_) state_ = std::make_unique<State>();
  Z3_context z3 = state_->context.get();
  const Z3Solver solver(z3, Z3_mk_solver_from_tactic(z3, tacticFor(z3, survey, precision)));
  const Z3Parameters parameters(z3, Z3_mk_params(z3));
  // Leave some steps for later checks. An abstract check gets fewer, because it is quick if it succeeds at
  // all. One is added because Z3 takes 0 as no limit.
  const std::uint64_t limit = stepsLeft_ / 3 * (precision == Precision::Abstract ? 1 : 2) + 1;
  Z3_params_set_uint(z3, parameters, Z3_mk_string_symbol(z3, "rlimit"), limit);
  Z3_solver_set_params(z3, solver, parameters);
  Translation translation(z3, precision, survey);
  Z3_solver_assert(z3, solver, translation(formula));
  for (Z3_ast axiom : translation.axioms()) Z3_solver_assert(z3, solver, axiom);

  const Z3_lbool answer = Z3_solver_check(z3, solver);
  const std::uint64_t steps = stepsTaken(z3, solver);
  stepsLeft_ -= std::min(stepsLeft_, steps - std::exchange(state_->stepsSoFar, steps));
  if (answer != Z3_L_TRUE) return answer == Z3_L_FALSE ? Satisfiable::No : Satisfiable::Unknown;
  state_->model.emplace(z3, Z3_solver_get_model(z3, solver));
  state_->translation.emplace(std::move(translation));
  return Satisfiable::Yes;
}

Satisfiable Solver::check(Term formula) {
  if (Survey(formula).costlyGates > 0 && check(formula, Precision::Abstract) == Satisfiable::No)
    return Satisfiable::No;
  return check(formula, Precision::Exact);
}

llvm::APInt Solver::valueOf(Term term) {
  Z3_context z3 = state_->context.get();
  Z3_ast value = nullptr;
  require(Z3_model_eval(z3, *state_->model, state_->translation->asBits(term), /*model_completion=*/true,
                        &value) &&
              Z3_is_numeral_ast(z3, value),
          Obstacle::NoModel);
  return {term->width, Z3_get_numeral_string(z3, value), 10};
}

}  // namespace saber::solver
