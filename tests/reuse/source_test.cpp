// Reading sources without a compiler.
#include <gtest/gtest.h>

#include "core/random.h"
#include "core/text.h"
#include "reuse/source/name_words.h"
#include "reuse/source/outline.h"
#include "reuse/source/signature.h"

namespace saber::reuse {
namespace {

std::string namesIn(const std::string& source) {
  std::vector<std::string> names;
  for (const Declaration& declaration : outlineOf(source).declarations) {
    if (declaration.kind != DeclarationKind::Using) names.push_back(declaration.name);
  }
  return join(names, " ");
}

std::string parametersOf(std::string_view signature) {
  return join(parseSignature(signature).value().parameters, "; ");
}

TEST(Outline, SeesThroughTheMacrosOfRealHeaders) {
  EXPECT_EQ(namesIn("#ifdef __cplusplus\nextern \"C\" {\n#endif\n"
                    "PUBLIC(json *) json_parse(const char *text); PUBLIC(int) MD5(int x) NOTHROW(1);\n"
                    "typedef struct { int x; } point; typedef enum { A, B } letter;\n"
                    "extern int (*hook)(int); extern int level; }"),
            "json_parse MD5 x point letter hook level");
}

TEST(Outline, QualifiesTheMembersOfClassesAndNamespaces) {
  EXPECT_EQ(namesIn("namespace a::b { namespace { int hidden(); }\n"
                    "class EXPORT Cache final : public Base<int, 2> { struct Node { int f(); };\n"
                    " public: Cache() : n_{0}, m_(1) {} ~Cache(); bool operator()(int) const;\n"
                    "  template <class T> std::function<void(T)> find(T key) { return {}; }\n"
                    " private: int n_; }; }"),
            "a::b::hidden a::b::Cache::Node::f a::b::Cache::Node a::b::Cache::Cache a::b::Cache::~Cache "
            "a::b::Cache::operator() a::b::Cache::find a::b::Cache::n_ a::b::Cache");
}

TEST(Outline, GivesATestItsCommentAndAllThatItNeeds) {
  const Outline outline = outlineOf(
      "\xef\xbb\xbf#define TWO 2\r\nint unused();\r\nint twice(int x) { return TWO * x; }\r\n"
      "/* Braces in text,\r\n   and a comment. */\r\nTEST(A_b, C) { twice(R\"(})\"[0] + '}'); }\r\n");
  const Declaration* test = outline.test("A_b.C");
  ASSERT_NE(test, nullptr);
  EXPECT_EQ(test->line, 6U);
  EXPECT_EQ(outline.textOf(*test),
            "/* Braces in text,\r\n   and a comment. */\r\nTEST(A_b, C) { twice(R\"(})\"[0] + '}'); }");
  const auto context = outline.contextOf(*test);
  ASSERT_EQ(context.size(), 2U);
  EXPECT_EQ(context[0]->name, "TWO");
  EXPECT_EQ(context[1]->name, "twice");
}

TEST(Outline, TakesEveryCommentAboveADeclaration) {
  const Outline outline = outlineOf("/* One. */\n/* Two. */\n// Three.\nint f();");
  EXPECT_EQ(outline.textOf(outline.declarations.at(0)), outline.source);
}

TEST(Outline, StaysWithinAnyText) {
  const std::vector<std::string> parts{
      "class", "namespace", "a",        "F",  "TEST",   "(",        ")",        "{",       "}",  ";",   ",",
      ":",     "::",        "<",        ">",  "public", "operator", "template", "typedef", "\"", "R\"", "/*",
      "*/",    "#define",   "#include", "\n", "~",      "=",        "[",        "\\",      "*"};
  Random random(1);
  for (int trial = 0; trial < 3000; ++trial) {
    std::string text;
    for (std::size_t left = random.below(16); left > 0; --left)
      text += random.pick(parts) + (random.oneIn(4) ? "" : " ");
    parseSignature(text);
    for (const Declaration& declaration : outlineOf(text).declarations) {
      ASSERT_LE(declaration.begin, declaration.end) << text;
      ASSERT_LE(declaration.end, text.size()) << text;
    }
  }
}

TEST(Signature, TypesAreTheSameHoweverTheyAreWritten) {
  EXPECT_EQ(parametersOf("int f(const std::vector<int, std::allocator<int> > &values, unsigned int, char "
                         "text[], bool b = x < 1)"),
            parametersOf("auto g(vector<int> v, unsigned n, const char* const, _Bool)"));
  EXPECT_EQ(parametersOf("void f(std::map<std::string, long> m, ns::Point* p)"), "map<string,long>; Point*");
  EXPECT_EQ(parametersOf("int f(void)"), "");
  EXPECT_EQ(parseSignature("const T& ns::Box<T>::operator[](int)").value().name, "ns::Box::operator[]");
  EXPECT_FALSE(parseSignature("just words"));
  EXPECT_FALSE(parseSignature("int f(int"));
}

TEST(Names, AreComparedByTheirWords) {
  EXPECT_DOUBLE_EQ(nameLikeness("getNumberOfValues", "getNumberValues"), 0.75);
  EXPECT_EQ(join(wordsOfName("parseHTTPHeader_v2"), " "), "parse http header v2");
  EXPECT_EQ(camelCase("clk_log_slots"), "ClkLogSlots");
}

}  // namespace
}  // namespace saber::reuse
