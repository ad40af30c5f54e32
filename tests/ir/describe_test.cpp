#include <gmock/gmock.h>

#include <algorithm>

#include "tests/ir/snippet.h"

namespace saber::testing {
namespace {

using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::IsSupersetOf;
using ::testing::Not;
using ::testing::UnorderedElementsAre;

const Snippet& plainC() {
  static const Snippet kSnippet("plain.c", R"(#include <assert.h>
static int unused(int a,
                  int b) {
  (void)b;
  return a > 7 ? 1 : 2;
}
#include <stdarg.h>
#include <stddef.h>
#include <string.h>
typedef struct { int x; unsigned flag : 3; char name[2][5]; } Item;
struct __attribute__((packed)) Tight { char c; int i; };
struct Hidden;
enum Colour { RED = -1, BLUE = 4 };
int types(const Item *item, size_t n, wchar_t w, signed char s, enum Colour c, struct Hidden *h,
          int (*f)(const char *const *), struct Tight t) { return 0; }
int choose(int n) { switch (n) { case 10: case 20: return 1; case 30: return n; } return 0; }
int both(int a, int b) { return a && b; }
int loop(int a, int b) { while (a > 0 && b > 0) { a--; b--; } do { a++; } while (0); return a; }
int asserts(int a, int b) { assert(a > 0 || b > 0); assert(a && b); return a + b; }
int sum(int n, ...) { va_list l; va_start(l, n); n += va_arg(l, int); va_end(l); return n; }
static const short primes[] = {101, 103};
static int weights[] = {1, 2};
static int calls;
int shared;
static int pick(const int *table, int i) { return table[i]; }
int literals(const char *s, double d) {
  const int local[] = {555, 556};
  static int seen;
  return strcmp(s, "magic") + (d < 2.5) + primes[*s] + local[*s] + pick(weights, 77) + calls++ + seen++;
}
int getX(Item *item) { return item->x; }
void setX(Item *item, int x) { item->x = x; }
int answer(void) { return 42; }
void swap(int *a, int *b) { int t = *a; *a = *b; *b = t; }
unsigned decode(const char *p) { unsigned v; memcpy(&v, p, 4); return v; }
int length(const char *s) { return (long)strlen(s) + 1; }
size_t wrapper(const char *s) { return strlen(s); }
extern int other(int) __attribute__((weak, alias("choose")));
int main(void) { return 0; }
)");
  return kSnippet;
}

const Snippet& classes() {
  static const Snippet kSnippet("classes.cpp", R"(#include <cassert>
#include <string>
namespace ns { namespace {
class Counter {
  int count_ = 0;
  std::string name_;
  int hidden() const { return count_ * 2; }
public:
  Counter(int count, const std::string& name) : count_(count), name_(name) {}
  ~Counter() { count_ += count_; }
  std::string name() const { return name_; }
  static int twice(int n) { return n + n; }
  bool same(const Counter& other) const { if (this == &other) return true; return count_ == other.count_; }
};
} int use(int n) { return Counter(n, "").name().size(); } }
struct Shape { virtual int area() = 0; virtual ~Shape() = default; };
struct Half : Shape {};
struct Square : virtual Half { int side; explicit Square(int s); int area() override; };
Square::Square(int s) : side(s * 2) {}
int Square::area() { return side * side; }
int measure(Half& half, Square& square) { return half.area(); }
template <class T, int N> T scale(T value) { return value * N; }
template <class... Ts> struct Pack {};
template <int N> struct Fixed {};
long scaled(Pack<int, char>, Fixed<-3>) { return scale<long, 3>(2); }
int outer(int n) { return [](int k) { return k == 4711 ? k : 0; }(n); }
int make();
std::string unwritten(Shape* shape, Square* square, int n) {
  static int once = make();
  std::string result;
  std::string several[2];
  delete shape;
  Half* half = square;
  delete[] new std::string[n];
  assert(n > 0 && n < 9);
  try { make(); } catch (int) { result += 'x'; }
  return result;
}
int cleansUp(int n) {
  for (int i = 0; i < n; ++i) { std::string s; if (i == 3) continue; if (i == 5) return 1; }
  return 0;
}
)");
  return kSnippet;
}

TEST(Describe, KeepsAnUnusedStaticFunctionWithItsPlace) {
  const Function& function = plainC()["unused"];
  EXPECT_EQ(function.file, plainC().unit().source);
  EXPECT_EQ(function.line, 2U);
  EXPECT_EQ(function.endLine, 5U);
  EXPECT_TRUE(function.isInternal);
  EXPECT_TRUE(function.parameters[0].isUsed);
  EXPECT_FALSE(function.parameters[1].isUsed);
}

TEST(Describe, SpellsSignaturesWithTypedefsAndTypesWithout) {
  EXPECT_EQ(plainC()["types"].signature,
            "int types(const Item *item, size_t n, wchar_t w, signed char s, Colour c, Hidden *h, "
            "int (*f)(const char *const *), Tight t)");
  EXPECT_EQ(plainC().parameterType("types", 0).name, "const Item *");
  EXPECT_EQ(plainC().parameterType("types", 1).name, "unsigned long");
  EXPECT_EQ(plainC().parameterType("types", 6).name, "int (*)(const char *const *)");
}

TEST(Describe, ReadsCTypes) {
  const Unit& unit = plainC().unit();
  const auto parameter = [](std::size_t i) -> const Type& { return plainC().parameterType("types", i); };
  const Type& item = unit.type(parameter(0).target);
  EXPECT_TRUE(parameter(0).targetIsConst);
  EXPECT_EQ(item.alignment, 4U);
  EXPECT_EQ(item.fields[1].bitOffset, 32U);
  EXPECT_EQ(item.fields[1].bitWidth, 3U);
  EXPECT_EQ(unit.type(item.fields[2].type).count, 2U);
  EXPECT_EQ(unit.type(unit.type(item.fields[2].type).target).size, 5U);
  EXPECT_EQ(parameter(2).kind, TypeKind::Character);
  EXPECT_EQ(parameter(3).kind, TypeKind::Integer);
  EXPECT_EQ(parameter(4).enumerators[0].value, -1);
  EXPECT_TRUE(unit.type(parameter(5).target).declaredOnly);
  EXPECT_EQ(parameter(7).alignment, 1U);
}

TEST(Describe, CountsDecisionsAsAReaderDoes) {
  const auto counts = [](const Function& function) {
    return std::pair<int, int>(function.complexity, function.branches.size());
  };
  EXPECT_EQ(counts(plainC()["unused"]), std::pair(2, 2));
  EXPECT_EQ(counts(plainC()["choose"]), std::pair(4, 4));
  EXPECT_EQ(counts(plainC()["both"]), std::pair(2, 4));
  EXPECT_EQ(counts(plainC()["loop"]), std::pair(3, 4));
  EXPECT_EQ(counts(plainC()["asserts"]), std::pair(1, 0));
  EXPECT_EQ(counts(plainC()["sum"]), std::pair(1, 0));
  EXPECT_EQ(counts(classes()["unwritten"]), std::pair(1, 0));
  EXPECT_EQ(counts(classes()["cleansUp"]), std::pair(4, 6));
  EXPECT_EQ(counts(classes()["ns::Counter::same"]), std::pair(2, 2));
}

TEST(Describe, GathersConstants) {
  const Constants& constants = plainC()["literals"].constants;
  EXPECT_THAT(constants.integers, IsSupersetOf({555, 556, 101, 103, 77}));
  EXPECT_THAT(constants.reals, ElementsAre(2.5));
  EXPECT_THAT(constants.strings, ElementsAre("magic"));
  EXPECT_THAT(plainC()["choose"].constants.integers, IsSupersetOf({10, 20, 30}));
  EXPECT_THAT(classes()["outer"].constants.integers, Contains(4711));
}

TEST(Describe, TellsTrivialFunctionsFromShortOnes) {
  for (const char* name : {"getX", "setX", "answer"}) EXPECT_NE(plainC()[name].trivial, "") << name;
  for (const char* name : {"swap", "decode", "wrapper", "pick"})
    EXPECT_EQ(plainC()[name].trivial, "") << name;
  EXPECT_EQ(classes()["ns::Counter::name"].trivial, "only returns a field");
  EXPECT_NE(classes()["ns::Counter::Counter"].trivial, "");
  EXPECT_EQ(classes()["ns::Counter::Counter"].refusal, "");
  EXPECT_EQ(classes()["Square::Square"].trivial, "");
  EXPECT_EQ(plainC()["wrapper"].forwardsTo, "strlen");
  EXPECT_EQ(plainC()["length"].forwardsTo, "");
}

TEST(Describe, RefusesWithAReason) {
  EXPECT_THAT(plainC()["main"].refusal, HasSubstr("entry point"));
  EXPECT_EQ(plainC()["sum"].refusal, "");
  EXPECT_EQ(classes()["ns::Counter::~Counter"].refusal, "");
  EXPECT_EQ(classes()["outer::(lambda)::operator()"].kind, FunctionKind::Lambda);
}

TEST(Describe, ListsGlobalsAndLinks) {
  EXPECT_TRUE(plainC().global("primes").isConstant);
  EXPECT_TRUE(plainC().global("weights").isConstant);
  EXPECT_FALSE(plainC().global("calls").isConstant);
  EXPECT_EQ(plainC().global("calls").scope, GlobalScope::File);
  EXPECT_EQ(plainC().global("shared").scope, GlobalScope::Program);
  EXPECT_EQ(plainC().global("literals::seen").scope, GlobalScope::Function);
  EXPECT_THAT(plainC()["literals"].references,
              UnorderedElementsAre("strcmp", "primes", "pick", "weights", "calls", "literals.seen"));
  EXPECT_THAT(plainC().unit().imports, UnorderedElementsAre("__assert_fail", "strcmp", "strlen"));
  const Export& alias = plainC().unit().exports.back();
  EXPECT_EQ(alias.symbol, "other");
  EXPECT_EQ(alias.aliasOf, "choose");
  EXPECT_TRUE(alias.isWeak);
}

TEST(Describe, ReadsMembers) {
  const Function& hidden = classes()["ns::Counter::hidden"];
  EXPECT_EQ(hidden.signature, "int ns::Counter::hidden() const");
  EXPECT_EQ(hidden.kind, FunctionKind::Method);
  EXPECT_FALSE(hidden.isPublic);
  EXPECT_THAT(hidden.fieldsUsed, ElementsAre("count_"));
  EXPECT_EQ(classes()["ns::Counter::twice"].kind, FunctionKind::StaticMethod);
  EXPECT_TRUE(classes()["ns::Counter::twice"].isPublic);
  const Type& counter = classes().unit().type(hidden.owner);
  EXPECT_TRUE(counter.hasConstructors);
  EXPECT_FALSE(counter.fields[0].isPublic);
  EXPECT_EQ(classes().unit().type(counter.fields[1].type).templateName, "std::basic_string");
}

TEST(Describe, ListsEachConstructorOnceAndNoLibraryCode) {
  std::vector<std::string> names;
  for (const Function& function : classes().unit().functions) names.push_back(function.name);
  EXPECT_EQ(std::count(names.begin(), names.end(), "Square::Square"), 1);
  EXPECT_EQ(classes()["Square::Square"].symbol, "_ZN6SquareC1Ei");
  EXPECT_EQ(std::count(names.begin(), names.end(), "Square::area"), 1);
  EXPECT_THAT(names, Not(Contains(HasSubstr("std::"))));
  EXPECT_THAT(names, Contains("scale<long, 3>"));
}

TEST(Describe, ReadsBasesAndTemplateArguments) {
  const Unit& unit = classes().unit();
  EXPECT_TRUE(unit.type(classes().parameterType("measure", 0).target).isAbstract);
  const Type& square = unit.type(classes().parameterType("measure", 1).target);
  EXPECT_FALSE(square.isAbstract);
  EXPECT_EQ(square.fields[0].role, FieldRole::VirtualBase);
  EXPECT_EQ(classes().parameterType("scaled", 0).arguments.size(), 2U);
  EXPECT_THAT(classes().parameterType("scaled", 1).valueArguments, ElementsAre(-3));
}

TEST(Describe, HashesCodeAndNotNamesOrPlaces) {
  const auto function = [](const std::string& name, const std::string& text) {
    return "int " + name + "(int n) { static int k; assert(n); return n < 2 ? helper(k++) : \"" + text +
           "\"[n] + " + name + "(n - 1); }\n";
  };
  const Snippet one("one.c",
                    "#include <assert.h>\nint helper(int);\n" + function("f", "abc") + function("g", "abd"));
  const Snippet two(
      "two.c", "#include <assert.h>\n\nint helper(int n) { return *\"x\"; }\n" + function("renamed", "abc"));
  EXPECT_EQ(one["f"].codeHash, two["renamed"].codeHash);
  EXPECT_NE(one["f"].codeHash, one["g"].codeHash);
}

TEST(Describe, TakesAnEmptyFile) {
  EXPECT_THAT(Snippet("empty.c", "").unit().functions, IsEmpty());
}

TEST(Describe, FailsInOneLine) {
  const host::ScratchFolder folder;
  host::writeFile(folder / "bad.bc", "not bitcode");
  const host::Finished finished =
      runSaberIr({"describe", folder / "bad.bc", folder / "unit", folder / "out.bc"});
  EXPECT_EQ(finished.status, 1);
  EXPECT_THAT(finished.errors, HasSubstr("is not bitcode"));
  EXPECT_EQ(std::count(finished.errors.begin(), finished.errors.end(), '\n'), 1);
  EXPECT_THAT([] { Snippet("bare.c", "int x;", {"-g0"}); },
              ::testing::ThrowsMessage<std::runtime_error>(HasSubstr("-g")));
}

}  // namespace
}  // namespace saber::testing
