// Templates that no file instantiates.
#include "core/type_names.h"
#include "instrument/index/index.h"
#include "tests/index/project.h"

namespace saber::instrument {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::UnorderedElementsAre;

class Templates : public testing::Project {
protected:
  Indexed run() { return index(workspace_, {.paths = {root_}, .jobs = 2}); }

  // A function that cannot be called has a question mark.
  std::vector<std::string> functions() {
    const Indexed indexed = run();
    for (const FailedFile& failure : indexed.codeBase.failures) ADD_FAILURE() << failure.reason;
    std::vector<std::string> names;
    for (const Unit& unit : indexed.codeBase.units) {
      for (const Function& function : unit.functions)
        names.push_back(withoutDefaultArguments(function.name) + (function.refusal.empty() ? "" : "?"));
    }
    return names;
  }

  store::Workspace workspace_{scratch_ / "workspace", store::Opening::CreateIfMissing};
};

TEST_F(Templates, GetTheFirstArgumentsThatFit) {
  write({{"a.hpp", R"(
    template <class T> T twice(T x) { return x + x; }
    template <class T> T half(T x) { static_assert(T(0.5) > 0); return x / 2; }
    template <class C> int total(const C& items) { int n = 0; for (auto x : items) n += x; return n; }
    template <class A, class B> int count(A a, A b, B is) { int n = 0; while (a != b) n += is(*a++); return n; }
    template <int N, class T = long> T times(T x) { return N * x; }
    template <class... T> int sum(T... x) { return (x + ...); })"}});
  EXPECT_THAT(functions(),
              UnorderedElementsAre("twice<int>", "half<double>", "total<std::vector<int>>",
                                   "count<int *, int (*)(int)>", "times<4, long>", "sum<int, int>"));
}

TEST_F(Templates, AreInstantiatedInAFolderWithASemicolon) {
  write({{"a;b/a.hpp", "template <class T> T twice(T x) { return x + x; }"}});
  EXPECT_THAT(functions(), ElementsAre("twice<int>"));
}

TEST_F(Templates, MembersPreferAClassThatTheCodeUsesAndBringConstructors) {
  write({{"a.cpp", R"(
    template <class T> struct Used { T x; T get(); };
    template <class T> T Used<T>::get() { return x; }
    Used<char> used;
    template <class T> struct Box;
    template <class T> struct Box<T*> {
      explicit Box(T) {}
      struct Inner { template <class U> static U same(U u) { return u; } };
      friend bool operator!(Box) { return true; }
      T half(T x) { static_assert(T(0.5) > 0); return x / 2; }
    };)"}});
  EXPECT_THAT(functions(),
              UnorderedElementsAre("Used<char>::get", "Box<int *>::Box", "Box<int *>::Inner::same<int>",
                                   "operator!", "Box<double *>::half", "Box<double *>::Box"));
}

TEST_F(Templates, FindArgumentsThatOnlyTheLibraryUses) {
  write({{"a.cpp",
          "#include <algorithm>\ntemplate <class A, class B> void order(A x, A y, B z) { std::sort(x, y, z); "
          "}"}});
  EXPECT_THAT(functions(), ElementsAre("order<int *, bool (*)(int, int)>"));
}

TEST_F(Templates, AreLeftAloneIfAnyFileInstantiatesThem) {
  write({{"t.h", "template <class T> T twice(T x) { return x + x; }"},
         {"a.cpp", "#include \"t.h\"\nlong a() { return twice(1L); }"},
         {"b.cpp", "#include \"t.h\"\nint b() { return 1; }"}});
  EXPECT_THAT(functions(), UnorderedElementsAre("a", "twice<long>", "b"));
}

TEST_F(Templates, ThatFitNothingAreListedAndHarmNoOthers) {
  write({{"a.cpp", R"(
    template <class T> int helper(T x) { return x.missing; }
    template <class T> int first(T x) { return helper(x); }
    template <class T> int second(T x) { return first(x); }
    template <int N> int endless() { return endless<N + 1>(); }
    template <class T> T fine(T x) { return x; }
    int plain() { return 1; })"}});
  EXPECT_THAT(functions(),
              UnorderedElementsAre("plain", "fine<int>", "helper?", "first?", "second?", "endless?"));
  const Indexed again = run();
  EXPECT_EQ(again.unchanged, 1U);
  EXPECT_THAT(again.codeBase.units[0].functions.back().refusal, HasSubstr("not instantiated"));
}

TEST_F(Templates, NeedNoLibraryIfItsHeadersClash) {
  write({{"a.cpp", "int std;\ntemplate <class T> T twice(T x) { return x + x; }"}});
  EXPECT_THAT(functions(), ElementsAre("twice<int>"));
}

}  // namespace
}  // namespace saber::instrument
