#include "tests/solver/random_trials.h"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <sstream>
#include <stdexcept>

#include "tests/solver/questions.h"
#include "tests/solver/random_code.h"
#include "tests/support/source_tree.h"

namespace saber::testing {
namespace {

constexpr std::size_t kInputsPerPair = 400;

struct Input {
  std::int32_t a;
  std::uint32_t b;
  std::int8_t c;
  std::uint32_t bits;  // of the real
};

struct Outcome {
  bool fails = false;
  std::uint32_t rounds = 0;
  std::uint64_t hash = 0;
};

std::uint32_t randomWord(Random& random) {
  static constexpr std::array<std::uint32_t, 8> kEdges{0, 0, 8, 100, 128, 256, 65536, 0x80000000};
  if (random.oneIn(4)) return random.next() >> random.between(32, 60);
  return random.pick(kEdges) + random.between(-3, 3);
}

std::vector<Input> randomInputs(Random& random, std::size_t count) {
  static constexpr std::array kReals{0.0F,   -0.0F,         0.5F,           -1.0F,    2.5F,
                                     1e-45F, 2147483648.0F, -2147483648.0F, INFINITY, NAN};
  std::vector<Input> inputs;
  while (inputs.size() < count) {
    const float real =
        random.oneIn(2) ? random.pick(kReals) : static_cast<float>(random.between(-40, 40)) / 4;
    inputs.push_back({static_cast<std::int32_t>(randomWord(random)), randomWord(random),
                      static_cast<std::int8_t>(randomWord(random)), std::bit_cast<std::uint32_t>(real)});
  }
  return inputs;
}

std::string includeOf(const std::string& header) {
  return fmt::format("#include \"{}\"\n", (sourceTree() / "tests/solver/programs" / header).string());
}

std::string nameOf(std::size_t function) {
  return fmt::format("f{}", function);
}

std::string sourceOf(const std::vector<std::string>& bodies) {
  std::string source = includeOf("random_prelude.h");
  for (std::size_t i = 0; i < bodies.size(); ++i)
    source += fmt::format("long {}(PARAMETERS) {{ {} }}\n", nameOf(i), bodies[i]);
  return source;
}

std::string outputOf(const host::Command& command) {
  host::Finished finished = host::run(command);
  if (!finished.succeeded()) throw std::runtime_error(command.arguments[0] + " failed: " + finished.errors);
  return std::move(finished.output);
}

// Returns the outcomes by function, and then by input.
std::vector<std::vector<Outcome>> runNatively(const std::vector<std::string>& bodies,
                                              const std::vector<Input>& inputs) {
  std::string source = "static unsigned rounds;\n" + sourceOf(bodies) + "static Subject* subjects[] = {";
  for (std::size_t i = 0; i < bodies.size(); ++i) source += nameOf(i) + ",";
  const host::ScratchFolder folder;
  host::writeFile(folder / "native.c", source + "};\n" + includeOf("random_main.h"));
  outputOf({.arguments = {"clang-19", "-w", "-DOBSERVED", "-DROUND=rounds++;", "-fsanitize-trap=all",
                          "-fsanitize=signed-integer-overflow,shift-exponent,integer-divide-by-zero",
                          "-fsanitize=float-cast-overflow,array-bounds", "native.c", "-o", "native", "-lm"},
            .directory = folder.path()});
  host::Command run{.arguments = {folder / "native"}};
  for (const auto& [a, b, c, bits] : inputs) run.input += fmt::format("{} {} {} {}\n", a, b, int{c}, bits);

  std::istringstream lines(outputOf(run));
  std::vector<std::vector<Outcome>> outcomes(bodies.size(), std::vector<Outcome>(inputs.size()));
  for (std::size_t input = 0; input < inputs.size(); ++input) {
    for (std::vector<Outcome>& ofFunction : outcomes)
      lines >> ofFunction[input].fails >> ofFunction[input].rounds >> ofFunction[input].hash;
  }
  if (!lines) throw std::runtime_error("the native run stopped early");
  return outcomes;
}

// Whether the two differ on some input that the proof covers. The default proof covers all.
bool differWithin(const solver::Proof& proof, const std::vector<Outcome>& ones,
                  const std::vector<Outcome>& others) {
  return !std::ranges::equal(ones, others, [&](const Outcome& one, const Outcome& other) {
    if (proof.bound && std::max(one.rounds, other.rounds) > *proof.bound) return true;
    if (one.fails || other.fails) return one.fails == other.fails || !proof.coversOverflow;
    return one.hash == other.hash;
  });
}

void addTo(PairTally& tally, const solver::Equivalence& answer) {
  ++tally.pairs;
  tally.refuted += !answer.counterexamples.empty();
  if (!answer.proof || !answer.proof->coversOverflow) return;
  ++(answer.proof->bound                                  ? tally.bounded
     : answer.proof->kind == solver::ProofKind::Identical ? tally.identical
                                                          : tally.solved);
}

// Two functions that can differ only on one input. There, the first calls the function, and the second does
// what the native build did. The input is hidden from LLVM's passes, so that Z3 has to compute the call.
std::string pinnedPair(std::size_t function, const Input& input, const Outcome& outcome) {
  const std::string head = fmt::format(
      "(int a, unsigned b, signed char c, unsigned bits) {{\n"
      "  if ((a ^ b) != {}u || (b ^ bits) != {}u || (bits ^ c) != {}u || (a ^ b ^ c) != {}u) return 0;\n",
      input.a ^ input.b, input.b ^ input.bits, input.bits ^ input.c, input.a ^ input.b ^ input.c);
  return fmt::format(
      "unsigned long calls_{0}{1}  OBSERVE({0}) return hash; }}\nunsigned long knows_{0}{1}  {2}; }}\n",
      nameOf(function), head, outcome.fails ? "__builtin_trap()" : fmt::format("return {}ul", outcome.hash));
}

}  // namespace

void tryRandomPairs(std::uint64_t seed, std::size_t count, PairTrials& trials) {
  Random random(seed);
  std::vector<std::string> bodies;
  std::vector<NamePair> names;
  for (std::size_t i = 0; i < count; ++i) {
    Code code = randomBody(random);
    bodies.push_back(code.text());
    if (i % 2 == 1) mutate(code, random);
    rewrite(code, random);
    bodies.push_back(code.text());
    names.emplace_back(nameOf(2 * i), nameOf(2 * i + 1));
  }
  const auto outcomes = runNatively(bodies, randomInputs(random, kInputsPerPair));
  const Snippet snippet("pairs.c", sourceOf(bodies));
  const std::vector<solver::Equivalence> answers = solvePairs(snippet, snippet, names, solver::Effort::Quick);
  for (std::size_t i = 0; i < count; ++i) {
    PairTally& tally = i % 2 == 1 ? trials.mutated : trials.rewritten;
    addTo(tally, answers[i]);
    tally.differing += differWithin({}, outcomes[2 * i], outcomes[2 * i + 1]);
    if (answers[i].proof && differWithin(*answers[i].proof, outcomes[2 * i], outcomes[2 * i + 1]))
      trials.wrongProofs.push_back(sourceOf({bodies[2 * i], bodies[2 * i + 1]}));
  }
}

CallTrials tryRandomCalls(std::uint64_t seed, std::size_t count) {
  Random random(seed);
  std::vector<std::string> bodies;
  while (bodies.size() < count) bodies.push_back(randomBody(random).text());
  const std::vector<Input> inputs = randomInputs(random, count);
  const auto outcomes = runNatively(bodies, inputs);
  std::string source = sourceOf(bodies);
  std::vector<NamePair> names;
  for (std::size_t i = 0; i < count; ++i) {
    source += pinnedPair(i, inputs[i], outcomes[i][i]);
    names.emplace_back("calls_" + nameOf(i), "knows_" + nameOf(i));
  }
  const Snippet snippet("calls.c", source, {"-DOBSERVED"});
  const std::vector<solver::Equivalence> answers = solvePairs(snippet, snippet, names, solver::Effort::Usual);
  CallTrials trials;
  for (std::size_t i = 0; i < count; ++i) {
    if (answers[i].counterexamples.empty()) {
      trials.confirmed += answers[i].proof && !answers[i].proof->bound && answers[i].proof->coversOverflow;
    } else {
      trials.contradicted.push_back(sourceOf({bodies[i]}) + pinnedPair(0, inputs[i], outcomes[i][i]));
    }
  }
  return trials;
}

}  // namespace saber::testing
