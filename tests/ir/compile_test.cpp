#include <gmock/gmock.h>

#include <climits>
#include <cstring>
#include <map>

#include "tests/ir/fake_runtime.h"
#include "tests/ir/snippet.h"

namespace saber::testing {
namespace {

using abi::Stop;
using ::testing::ElementsAre;
using ::testing::Pair;

constexpr const char* kC = R"(#include <setjmp.h>
#include <string.h>
int add(int a, int b) { return a + b; }
unsigned wrap(unsigned a, unsigned b) { return a + b; }
int divide(int a, int b) { return a / b; }
int shift(int a, int b) { return a << b; }
int toInt(double d) { return d; }
int toIntStrictly(double d) { _Pragma("STDC FENV_ACCESS ON") return d; }
int magnitude(int a) { return __builtin_abs(a); }
int never(int a) { if (a) __builtin_unreachable(); return 1; }
int oldStyle(c, f) signed char c; float f; { return c * f; }
int classify(int n) { switch (n) { case 4: case 5: return 1; } return n < 9 && n > -9; }
int unset(int a) { int x; if (a) x = 1; return x; }
struct Five { int a, b, c, d, e; };
struct Five partly(void) { struct Five r; r.a = 1; return r; }
int local(int i) { int a[10]; a[1] = 7; return a[i]; }
int beyond(void) { int a[2] = {1, 2}; return a[2]; }
int sized(int n) { int total = 0; for (int i = 0; i < 2; i++) { char v[n]; v[n - 1] = 3; total += v[n - 1]; } return total; }
static const int table[] = {5, 6, 7};
int lookUp(int i) { return table[i]; }
_Thread_local int counter = 3;
int count(void) { return ++counter; }
void copy(int *to, const int *from) { *to = *from + 1; }
int call(void) { long r; __asm__ volatile("syscall" : "=a"(r) : "a"(39) : "rcx", "r11"); return r; }
int self(void) { long r; __asm__("mov %%fs:16, %0" : "=r"(r)); return r; }
int swapped(int a) { __asm__("bswap %0" : "+r"(a)); return a; }
int jump(int i) { static void *to[] = {&&one, &&two}; goto *to[i]; one: return 10; two: return 20; }
int again(int n) { jmp_buf b; volatile int k = n; if (setjmp(b)) return k; k++; longjmp(b, 1); }
int down(int n) { char a[4]; a[n & 3] = 1; if (!n) return a[0]; __attribute__((musttail)) return down(n - 1); }
typedef int Four __attribute__((vector_size(16)));
Four doubled(Four v) { return v + v; }
static void *resolve(void) { return add; }
int indirect(int, int) __attribute__((ifunc("resolve")));
int viaIndirect(int a) { return indirect(a, 2); }
)";

constexpr const char* kCpp = R"(#include <coroutine>
#include <string>
#include <utility>
struct Empty {};
struct Small { char c; short s; int i; int j; };
struct Big { long a, b, c; };
struct Floats { float x, y, z; };
struct Late { Empty e; long v; };
Small small(Empty, Small s, bool add) { s.j += add + s.c; return s; }
Big big(int k, Big b) { return {b.c, b.b, b.a + k}; }
Floats floats(Floats f, double d) { return {f.z, f.y, float(f.x + d)}; }
Late late(Late l) { l.v += 1; return l; }
std::pair<int, double> paired(std::pair<double, int> p) { return {p.second, p.first}; }
__int128 wide(__int128 a, long double b) { return a * 2 + (long)b; }
bool isOdd(const int& n) { return n % 2; }
std::string shout(std::string text, char c) { for (char& each : text) each -= 32; return text + c; }
struct Base { int b = 5; };
struct Derived : virtual Base { int d; Derived(int n) : d(n + b) {} int get(int k) const { return d * k; } };
int build() { return Derived(1).d; }
static std::string greeting = std::string(20, 'a');
int greet() { return greeting.size(); }
int caught(int n) { try { if (n) throw Big{n}; } catch (const Big& big) { return big.a; } return 0; }
struct Task { struct promise_type {
  Task get_return_object() { return {}; }
  std::suspend_never initial_suspend() { return {}; }
  std::suspend_never final_suspend() noexcept { return {}; }
  void return_void() {}
  void unhandled_exception() {} }; };
Task store(int* to) { co_await std::suspend_never{}; *to = 8; }
int viaCoroutine() { int n = 0; store(&n); return n; }
)";

struct Build {
  const char* frontEnd;
  bool optimise;
};

struct Loaded {
  Snippet snippet;
  const abi::UnitTable& table;

  Loaded(bool isC, Build build)
      : snippet(isC ? "code.c" : "code.cpp", isC ? kC : kCpp, {build.frontEnd, "-fstack-protector-all"}),
        table(snippet.load(build.optimise)) {}
  const abi::FunctionEntry& operator[](const std::string& name) const {
    return table.functions[snippet.indexOf(name)];
  }
};

const Loaded& loaded(bool isC, Build build) {
  static std::map<std::tuple<bool, std::string, bool>, Loaded> all;
  return all.try_emplace({isC, build.frontEnd, build.optimise}, isC, build).first->second;
}

template <class T>
struct alignas(16) Padded {
  T value;
};

template <class Result = int, class... Arguments>
std::pair<Result, Events> run(const abi::FunctionEntry& entry, Arguments... values) {
  std::tuple<Padded<Arguments>...> padded{{values}...};
  std::vector<void*> arguments =
      std::apply([](auto&... each) { return std::vector<void*>{&each...}; }, padded);
  Padded<Result> result{};
  Events events = observe(entry.thunk, arguments, &result);
  return {result.value, std::move(events)};
}

class Compile : public ::testing::TestWithParam<Build> {
protected:
  static const Loaded& c() { return loaded(true, GetParam()); }
  static const Loaded& cpp() { return loaded(false, GetParam()); }
};

INSTANTIATE_TEST_SUITE_P(Builds, Compile,
                         ::testing::Values(Build{"-O0", false}, Build{"-O0", true}, Build{"-O2", false}),
                         [](const auto& each) {
                           return std::string(each.param.frontEnd + 1) +
                                  (each.param.optimise ? "Optimised" : "Quick");
                         });

TEST_P(Compile, PassesAndReturnsStructs) {
  struct Small {
    char c;
    short s;
    int i;
    int j;
  };
  using Big = std::array<long, 3>;
  using Floats = std::array<float, 3>;
  using Late = std::array<long, 2>;
  const Small small = run<Small>(cpp()["small"], char{}, Small{1, 2, 3, 4}, true).first;
  EXPECT_EQ(std::tuple(small.s, small.i, small.j), std::tuple(2, 3, 6));
  EXPECT_THAT(run<Big>(cpp()["big"], 10, Big{1, 2, 3}).first, ElementsAre(3, 2, 11));
  EXPECT_THAT(run<Floats>(cpp()["floats"], Floats{1, 2, 3}, 0.5).first, ElementsAre(3, 2, 1.5));
  EXPECT_EQ(run<Late>(cpp()["late"], Late{0, 41}).first[1], 42);
  EXPECT_THAT((run<std::pair<int, double>>(cpp()["paired"], std::pair(2.5, 7)).first), Pair(7, 2.5));
}

TEST_P(Compile, PassesScalarsOfEveryKind) {
  EXPECT_TRUE(run<__int128>(cpp()["wide"], (__int128{3} << 64) + 1, 5.0L).first == (__int128{6} << 64) + 7);
  const int odd = 3;
  EXPECT_EQ(run<char>(cpp()["isOdd"], &odd).first, 1);
  EXPECT_EQ(run(c()["oldStyle"], static_cast<signed char>(-4), 2.5F).first, -10);
  using Four = std::array<int, 4>;
  EXPECT_THAT(run<Four>(c()["doubled"], Four{1, 2, 3, 4}).first, ElementsAre(2, 4, 6, 8));
}

TEST_P(Compile, PassesObjects) {
  EXPECT_EQ(run<std::string>(cpp()["shout"], std::string("abc"), '!').first, "ABC!");
  std::array<long, 4> object{};
  run(cpp()["Derived::Derived"], &object, 2);
  EXPECT_EQ(run(cpp()["Derived::get"], &object, 3).first, 21);
}

TEST_P(Compile, RunsInitialisersExceptionsAndCoroutines) {
  EXPECT_EQ(run(cpp()["greet"]).first, 20);
  EXPECT_EQ(run(cpp()["caught"], 6).first, 6);
  EXPECT_EQ(run(cpp()["viaCoroutine"]).first, 8);
  EXPECT_EQ(cpp()["store"].thunk, nullptr);
}

TEST_P(Compile, RunsUnusualControlFlow) {
  EXPECT_EQ(run(c()["jump"], 1).first, 20);
  EXPECT_EQ(run(c()["again"], 4).first, 5);
  EXPECT_EQ(run(c()["down"], 5000).first, 1);
  EXPECT_EQ(run(c()["viaIndirect"], 5).first, 7);
  EXPECT_EQ(run(c()["swapped"], 1).first, 1 << 24);
}

TEST_P(Compile, StopsAtWhatIsUndefinedOrForbidden) {
  const auto stop = [](const char* name, auto... values) { return run(c()[name], values...).second.stop; };
  EXPECT_EQ(stop("add", INT_MAX, 1), Stop::SignedOverflow);
  EXPECT_EQ(stop("wrap", INT_MAX, 1), std::nullopt);
  EXPECT_EQ(stop("divide", 1, 0), Stop::DivisionByZero);
  EXPECT_EQ(stop("divide", INT_MIN, -1), Stop::SignedOverflow);
  EXPECT_EQ(stop("shift", 1, 31), std::nullopt);
  EXPECT_EQ(stop("shift", 1, 32), Stop::SignedOverflow);
  EXPECT_EQ(stop("toInt", -2147483648.9), std::nullopt);
  EXPECT_EQ(stop("toInt", -2147483649.0), Stop::SignedOverflow);
  EXPECT_EQ(stop("toInt", 2147483648.0), Stop::SignedOverflow);
  EXPECT_EQ(stop("toIntStrictly", 2147483647.0), std::nullopt);
  EXPECT_EQ(stop("toIntStrictly", 2147483648.0), Stop::SignedOverflow);
  EXPECT_EQ(stop("magnitude", INT_MIN), Stop::SignedOverflow);
  EXPECT_EQ(stop("never", 1), Stop::Unreachable);
  EXPECT_EQ(stop("self"), Stop::ThreadPointer);
}

TEST_P(Compile, HandsSystemCallsToTheRuntime) {
  const auto [result, events] = run(c()["call"]);
  EXPECT_EQ(result, -2);
  EXPECT_THAT(events.systemCalls, ElementsAre(ElementsAre(39, 0, 0, 0, 0, 0, 0)));
}

TEST_P(Compile, CountsBranchesInTheUnitsOrder) {
  const abi::FunctionEntry& entry = c()["classify"];
  EXPECT_THAT(run(entry, 5).second.firstHits, ElementsAre(entry.counters + 2));
  EXPECT_THAT(run(entry, -20).second.comparisons,
              ElementsAre(Pair(-20, 4), Pair(-20, 5), Pair(-20, 9), Pair(-20, -9)));
  run(entry, 20);
  std::vector<std::pair<BranchKind, int>> hits;
  for (const Branch& branch : c().snippet["classify"].branches)
    hits.emplace_back(branch.kind, entry.counters[hits.size()].hits);
  using enum BranchKind;
  EXPECT_THAT(hits, ElementsAre(Pair(Default, 2), Pair(Case, 0), Pair(Case, 1), Pair(True, 1), Pair(False, 1),
                                Pair(True, 0), Pair(False, 1)));
}

TEST_P(Compile, FillsLocalsAndMovesArrays) {
  EXPECT_EQ(run(c()["unset"], 0).first, 0x5a5a5a5a);
  EXPECT_EQ((run<std::array<int, 5>>(c()["partly"]).first[4]), 0x5a5a5a5a);
  EXPECT_EQ(run(c()["local"], 2).first, 0x5a5a5a5a);
  const auto [value, events] = run(c()["local"], 1);
  EXPECT_EQ(value, 7);
  EXPECT_THAT(events.localSizes, ElementsAre(40));
  EXPECT_EQ(events.localBytesHeld, 0U);
  EXPECT_THAT(run(c()["sized"], 100).second.localSizes, ElementsAre(100, 100));
  EXPECT_TRUE(run(c()["beyond"]).second.leftItsObject);
}

TEST_P(Compile, ChecksGlobalsAndKeepsThemApart) {
  EXPECT_EQ(run(c()["lookUp"], 2).first, 7);
  EXPECT_TRUE(run(c()["lookUp"], 3).second.leftItsObject);
  const auto [value, events] = run(c()["count"]);
  EXPECT_EQ(value, 4);
  ASSERT_EQ(events.writes.size(), 1U);
  EXPECT_EQ(events.writes[0].address,
            c().table.globals[&c().snippet.global("counter") - c().snippet.unit().globals.data()]);

  std::map<std::uintptr_t, std::uint64_t> spans;
  for (const abi::DataSpan& span : std::span(c().table.spans, c().table.spanCount)) {
    spans.emplace(reinterpret_cast<std::uintptr_t>(span.address), span.size);
  }
  ASSERT_EQ(spans.at(reinterpret_cast<std::uintptr_t>(events.writes[0].address)), sizeof(int));
  std::uintptr_t end = 0;
  for (const auto& [address, size] : spans) EXPECT_GE(address - std::exchange(end, address + size), 64U);
}

TEST_P(Compile, LaysDownTheTraceTable) {
  int to = 0;
  const int from = 1;
  const Events events = run(c()["copy"], &to, &from).second;
  ASSERT_EQ(events.blocks.size(), 1U);
  const TraceNode* nodes = events.blocks[0];
  EXPECT_EQ(nodes[0].role, TraceRole::Entry);
  EXPECT_EQ(nodes[0].label, kNamedCallLabel | static_cast<std::uint32_t>(hashText("copy")));
  std::vector<OpcodeClass> labels;
  for (const TraceNode* node = nodes; !node->endsBlock;)
    labels.push_back(static_cast<OpcodeClass>((++node)->label));
  using enum OpcodeClass;
  ASSERT_THAT(labels, ElementsAre(Argument, Argument, Load, Arithmetic, Store, Return));
  EXPECT_THAT(nodes[5].operands, ElementsAre(-1, -4, 0, 0));
  EXPECT_EQ(events.reads.at(0).node, nodes + 3);
  EXPECT_EQ(events.writes.at(0).node, nodes + 5);
}

TEST(Tiers, BurnTheSameFuelAndCheckTheSameAccesses) {
  const auto counts = [](bool optimise) {
    const Events events =
        run<std::string>(loaded(false, {"-O0", optimise})["shout"], std::string("abcdef"), '!').second;
    return std::tuple(events.blocks.size(), events.reads.size(), events.writes.size());
  };
  EXPECT_EQ(counts(false), counts(true));
  EXPECT_GT(std::get<0>(counts(false)), 6U);
}

TEST(Assembly, ThatDoesNotAssembleCostsOnlyItsOwnFunction) {
  const Snippet snippet("bad.c",
                        "int bad(void) { __asm__(\"nonsense\"); return 1; } int good(void) { return 2; }");
  const abi::UnitTable& table = snippet.load(false);
  EXPECT_TRUE(run(table.functions[0]).second.stop);
  EXPECT_EQ(run(table.functions[1]).first, 2);
}

}  // namespace
}  // namespace saber::testing
