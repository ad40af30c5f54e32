// Pairs whose verdict hangs on one rule.
#include <gtest/gtest.h>

#include <nlohmann/json.hpp>

#include "tests/end_to_end/harness.h"

namespace saber::testing {
namespace {

using Json = nlohmann::json;

std::string verdictOf(const Project& project, const std::string& first, const std::string& second) {
  return project.json({"compare", first, second}).at("verdict");
}

TEST(Verdicts, RestOnWhatIsAskedOfTheKernelWhichDoesNothing) {
  const Project project;
  project.write("precious", "text");
  project.write("calls.c", R"(
static long kernel(long number, long argument) {
  long result;
  __asm__ volatile("syscall" : "=a"(result) : "a"(number), "D"(argument) : "rcx", "r11", "memory");
  return result;
}
int own(void) { long r = kernel(39, 0); return r < 0 ? -1 : r + 1; }
int self(void) { long r = kernel(39, 0); if (r >= 0) return 1 + r; return -1; }
int parent(void) { long r = kernel(110, 0); return r < 0 ? -1 : r + 1; }
int drop(void) { if (kernel(87, (long)PRECIOUS) < 0) return 1; return 0; }
)");
  project.output({"index", "calls.c", "--", "-DPRECIOUS=" + Json(project.path() / "precious").dump()});
  const Findings found = project.detect({});
  EXPECT_EQ(verdictOf(project, "own", "self"), "equivalent");
  EXPECT_EQ(verdictOf(project, "own", "parent"), "differs");
  EXPECT_EQ(found.function("drop").at("branches").at("covered"), 2);
  EXPECT_EQ(project.read("precious"), "text");
}

TEST(Verdicts, AreRepeatableIfAFormatAsksForMissingArguments) {
  const Project project;
  project.write("print.cpp", R"(#include <cstdio>
#include <string>
int lacking(int n) { std::string held(20, 'x'); return printf(n > 3 ? "%d %lx %lx %lx %lx %lx %lx %g %g" : "%d", n); }
int lacking_too(int n) { const char* f = "%d"; if (n >= 4) f = "%i %lx %lx %lx %lx %lx %lx %g %g"; return printf(f, n); }
int complete(int n) { return n > 3 ? printf("%d 1 1 1 1 1 1 1 1", n) : printf("%d", n); }
)");
  project.output({"index", "print.cpp"});
  EXPECT_EQ(verdictOf(project, "lacking", "lacking_too"), "equivalent");
  EXPECT_EQ(verdictOf(project, "lacking", "complete"), "differs");
}

TEST(Verdicts, DoNotLetALargeInputExcuseAnyResult) {
  const Project project;
  project.write("reals.c", R"(
double low(double x) { if (x > 1e15) return 1; return x / 3; }
double high(double x) { if (x > 1e15) return 2; return x / 3; }
)");
  project.output({"index", "reals.c"});
  EXPECT_EQ(verdictOf(project, "low", "high"), "differs");
}

TEST(Verdicts, DoNotTakeAGetterForACopy) {
  const Project project;
  project.write("copies.cpp", R"(#include <cstring>
#include <string>
struct View { const char* text; std::string str() const; };
std::string View::str() const { return std::string(text); }
void copy(char* to, const char* from) { std::strcpy(to, from); }
void copyEach(char* to, const char* from) { while ((*to++ = *from++)) {} }
)");
  project.output({"index", "copies.cpp"});
  EXPECT_EQ(verdictOf(project, "copy", "copyEach"), "equivalent");
  EXPECT_EQ(verdictOf(project, "View::str", "copyEach"), "inconclusive");
}

TEST(Verdicts, TellACopyOfAllBytesFromOneThatStopsAtAZero) {
  const Project project;
  project.write("copy.c", R"(#include <stdlib.h>
#include <string.h>
void* copyBytes(void* to, const void* from, size_t count) {
  for (size_t i = 0; i < count; ++i) ((char*)to)[i] = ((const char*)from)[i];
  return to;
}
void* copyBackwards(void* to, const void* from, size_t count) {
  while (count--) ((char*)to)[count] = ((const char*)from)[count];
  return to;
}
char* copyText(const char* from, size_t most) {
  size_t length = strnlen(from, most);
  return memcpy(calloc(length + 1, 1), from, length);
}
)");
  project.output({"index", "copy.c"});
  EXPECT_EQ(verdictOf(project, "copyBytes", "copyBackwards"), "equivalent");
  EXPECT_EQ(verdictOf(project, "copyBytes", "copyText"), "differs");
}

TEST(Verdicts, LeaveOutWhatWasPrintedWhileAnObjectWasMade) {
  const Project project;
  project.write("log.cpp", R"(#include <cstdio>
class Log {
public:
  explicit Log(int id);
  bool isOpen() const;
  int errors() const;
  void close();
  void end();
private:
  int id_;
  int errors_ = 0;
};
Log::Log(int id) : id_(id) { std::printf("opening %d", id); }
bool Log::isOpen() const { return errors_ == 0; }
int Log::errors() const { return errors_ * 2; }
void Log::close() { std::printf("closing %d", id_); }
void Log::end() { std::printf("%s %d", "closing", id_); }
)");
  project.output({"index", "log.cpp"});
  EXPECT_NE(verdictOf(project, "Log::isOpen", "Log::errors"), "equivalent");
  EXPECT_EQ(verdictOf(project, "Log::close", "Log::end"), "equivalent");
  EXPECT_EQ(project.output({"compare", "Log::close", "Log::end"}).find("opening"), std::string::npos);
}

TEST(Verdicts, GiveCopiesOfAClassInTwoCodeBasesTheSameObject) {
  const Project project;
  for (const std::string name : {"one", "two"}) {
    project.write(name + "/lexer.cpp", R"(
class Lexer {
public:
  explicit Lexer(const char* text) : at_(text), word_(text) {}
  void next();
private:
  const char* at_;
  const char* word_;
};
void Lexer::next() { if (*at_ == 0) return; word_ = at_; while (*at_ > ' ') ++at_; if (*at_) ++at_; }
Lexer make(const char* text) { return Lexer(text); }
)");
    project.output({"index", name});
  }
  const std::string text = project.output({"compare", "one:Lexer::next", "two:Lexer::next"});
  EXPECT_NE(text.find("\nequivalent"), std::string::npos) << text;
  EXPECT_NE(text.find("*this ↔ *this"), std::string::npos) << text;
}

TEST(Verdicts, HaveNoWitnessOnAssumedObjectsOfDifferentLayouts) {
  const Project project;
  project.write("a.c", R"(
struct Left { struct Left* next; long count; char name[2000]; };
struct Right { struct Right* next; char name[2000]; long count; };
long growLeft(struct Left* it) { return it->next && it->count < 99 ? it->next->count += 3 : it->count; }
long growRight(struct Right* it) { return it->next && it->count < 99 ? it->next->count += 3 : it->count; }
)");
  project.output({"index", "a.c"});
  EXPECT_NE(verdictOf(project, "growLeft", "growRight"), "differs");
}

TEST(Verdicts, DoNotTakeTheTwoEndsOfAListForEachOther) {
  const Project project;
  const auto isAtEnd = [](const std::string& name, const std::string& end) {
    return "int " + name +
           "(struct Tree* tree, struct Cell* cell) {\n"
           "  for (; cell != tree->root; cell = cell->parent) if (cell->parent->kind == 1 && cell != " +
           end +
           ") return 0;\n"
           "  return 1;\n}\n";
  };
  project.write("a.c",
                "struct Cell { int kind; struct Cell *parent, *first, **last; char text[2000]; };\n"
                "struct Tree { char name[2000]; struct Cell* root; };\n" +
                    isAtEnd("isTop", "cell->parent->first") +
                    isAtEnd("isBottom", "*(*cell->parent->last)->last"));
  project.output({"index", "a.c"});
  const std::string verdict = verdictOf(project, "isTop", "isBottom");
  EXPECT_TRUE(verdict == "differs" || verdict == "inconclusive") << verdict;
}

TEST(Verdicts, NeedEveryBranchOfACalleeThatOnlyOneFunctionRuns) {
  const Project project;
  project.write("a.c", R"(
struct Board { char name[4000]; unsigned long square[64]; };
static unsigned long worth(const struct Board* board, int at) { return board->square[at & 63] / 3; }
static unsigned long quietWorth(const struct Board* board, int at) {
  const unsigned long piece = board->square[at & 63];
  return (piece ^ piece >> 29) * 0x9e3779b97f4a7c15UL % 1000000007 == 12345 ? 1 : worth(board, at);
}
unsigned long rate(const struct Board* board, int at) { return at < 0 ? 0 : worth(board, at); }
unsigned long rateQuietly(const struct Board* board, int at) { return at < 0 ? 0 : quietWorth(board, at); }
)");
  project.output({"index", "a.c"});
  const std::string verdict = verdictOf(project, "rate", "rateQuietly");
  EXPECT_TRUE(verdict == "differs" || verdict == "inconclusive") << verdict;
}

TEST(Verdicts, DoNotTakeStaticVariablesWithDifferentStartsForEachOther) {
  const Project project;
  project.write("a.c", R"(
unsigned next(void) { static unsigned state = 1; return state = state * 69069 + 1; }
unsigned draw(void) { static unsigned seed = 1; seed *= 69069; return ++seed; }
unsigned other(void) { static unsigned state = 2; return state = state * 69069 + 1; }
struct Item { const char* name; int bit; };
void show(unsigned value, struct Item* items);
void showLow(unsigned value) { static struct Item items[] = {{"low", 0}}; show(value, items); }
void showHigh(unsigned value) { static struct Item items[] = {{"high", 0}}; show(value, items); }
)");
  project.output({"index", "a.c"});
  EXPECT_EQ(verdictOf(project, "next", "draw"), "equivalent");
  EXPECT_EQ(verdictOf(project, "next", "other"), "differs");
  const std::string verdict = verdictOf(project, "showLow", "showHigh");
  EXPECT_TRUE(verdict == "differs" || verdict == "inconclusive") << verdict;
}

TEST(NearTwins, AgreeOnMoreThanHandingBackAnInput) {
  const Project project;
  project.write("near.c", R"(
long orDefault(long code) { return code == 7001 ? 80 : code; }
long renumber(long code) { return code == 9002 ? 3 : code; }
long magnitude(long value) { return value < 0 ? -value : value; }
long faultyMagnitude(long value) { return value < -1 ? -value : value; }
void copy(char* to, const char* from) { while ((*to++ = *from++)) {} }
void escape(char* to, const char* from) { while ((*to++ = *from == '~' ? '-' : *from)) ++from; }
)");
  const Findings findings = project.detect({"near.c", "--exhaustive"});
  EXPECT_TRUE(findings.nearTwins("magnitude", "faultyMagnitude"));
  EXPECT_FALSE(findings.nearTwins("copy", "escape"));
  EXPECT_FALSE(findings.nearTwins("orDefault", "renumber"));
}

TEST(Verdicts, DependOnNeitherTheTierNorCachedStudies) {
  const Project project;
  const std::string twins = R"(
unsigned up(unsigned n) { unsigned s = 0; for (unsigned i = 0; i < n % 5000; i++) s += i % 7 ? i : n; return s; }
unsigned down(unsigned n) { unsigned s = 0; for (unsigned i = n % 5000; i-- > 0;) s += i % 7 ? i : n; return s; }
)";
  project.write("hot.c", twins + R"(
#define SLOW(k) unsigned slow##k(unsigned n) { unsigned s = k; for (unsigned i = 0; i < n % 5000; i++) s += i > 6000 ? 1 : i; return s; }
#define FOUR(k) SLOW(k##1) SLOW(k##2) SLOW(k##3) SLOW(k##4)
FOUR(1) FOUR(2) FOUR(3) FOUR(4) FOUR(5) FOUR(6)
)");
  for (const char* name : {"warm", "cold"}) project.output({"index", "hot.c", "--workspace", name});
  const auto detectIn = [&](const std::string& name) {
    const host::Finished run =
        project.shell("SABER_JOB_LOG=" + name + ".log saber detect --format json --workspace " + name);
    Json result = Json::parse(run.output);
    result.at("stats").erase("seconds");
    return result;
  };
  project.output({"list", "--workspace", "warm"});
  const Json result = detectIn("warm");
  EXPECT_EQ(result, detectIn("cold"));
  EXPECT_FALSE(result.at("groups").empty());
  for (const char* name : {"warm.log", "cold.log"}) {
    const std::string log = project.read(name);
    ASSERT_NE(log.find("Comparing pairs"), std::string::npos) << name;
    EXPECT_LT(log.find("optimise "), log.find("Comparing pairs")) << name;
  }

  // Without the slow functions nothing is optimised, and the twins must compare as they did.
  project.write("hot.c", twins);
  project.output({"index", "hot.c", "--workspace", "quick"});
  const Json quick = detectIn("quick");
  ASSERT_EQ(project.read("quick.log").find("optimise "), std::string::npos);
  ASSERT_EQ(quick.at("clones").size(), 2U);
  for (const Json& pair : quick.at("clones"))
    EXPECT_EQ(std::ranges::count(result.at("clones"), pair), 1) << pair;
}

}  // namespace
}  // namespace saber::testing
