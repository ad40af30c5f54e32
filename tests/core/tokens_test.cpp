// The C++ lexer, and the helpers on tokens and lines.
#include "core/tokens.h"

#include <gmock/gmock.h>

#include "core/lines.h"
#include "core/random.h"

namespace saber {
namespace {

using namespace ::testing;

// The tokens, each followed by a bar.
std::string split(std::string_view source) {
  std::string all;
  for (const Token& token : tokenise(source)) all.append(token.text) += '|';
  return all;
}

TEST(Lexer, SplitsWordsNumbersAndPunctuation) {
  EXPECT_EQ(split("\xef\xbb\xbf"
                  "a::b<c<d>>->e_1(...)"),
            "a|::|b|<|c|<|d|>|>|->|e_1|(|...|)|");
  EXPECT_EQ(split("1'000 1e-3 0x1e-3 0x1p-3 .5f"), "1'000|1e-3|0x1e|-|3|0x1p-3|.5f|");
}

TEST(Lexer, FindsNoCommentInsideALiteral) {
  EXPECT_EQ(split(R"("/* \" //" '"' x)"), R"("/* \" //"|'"'|x|)");
  EXPECT_EQ(split("u8R\"d(\")\" //\n)d\" x"), "u8R\"d(\")\" //\n)d\"|x|");
  EXPECT_EQ(split("FOUR\"(\" x"), "FOUR|\"(\"|x|");
}

TEST(Lexer, EndsAnUnclosedQuoteWithItsLine) {
  EXPECT_EQ(split("#error don't\nx \"a\ny"), "#error don't|x|\"a|y|");
}

TEST(Lexer, FollowsLineContinuations) {
  EXPECT_EQ(split("// a \\\r\n b\nc \"d\\\r\ne\" \\\n f"), "c|\"d\\\r\ne\"|f|");
}

TEST(Lexer, TakesADirectiveAsOneToken) {
  EXPECT_EQ(split("#define A(x) \\\n #x /* b\n */ c // d\ne"), "#define A(x) \\\n #x /* b\n */ c // d|e|");
  EXPECT_EQ(split("#define A \"/*\"\nb\n#"), "#define A \"/*\"|b|#|");
}

TEST(Lexer, GivesCommentsAndThePartsOfDirectivesOnRequest) {
  std::vector<TokenKind> kinds;
  for (Lexer lexer("#if 'a' // b\n/* c"); const auto token = lexer.nextRaw();) kinds.push_back(token->kind);
  using enum TokenKind;
  EXPECT_THAT(kinds, ElementsAre(Punctuation, Word, Character, Comment, Comment));
  EXPECT_THAT(wordsUsedIn("#define A b##c // d\n\"e\""), ElementsAre("A", "b", "c", "define"));
}

TEST(Lexer, StaysWithinAnyText) {
  const std::string_view alphabet = "R\"'()/*\\\n\r#a1. ";
  Random random(1);
  for (int round = 0; round < 5000; ++round) {
    std::string text;
    for (std::size_t left = random.below(12); left > 0; --left) text += random.pick(alphabet);
    std::size_t end = 0;
    for (const Token& token : tokenise(text)) {
      ASSERT_TRUE(end <= token.offset && token.offset < token.end() && token.end() <= text.size()) << text;
      end = token.end();
    }
  }
}

TEST(Tokens, NameTheFileOfAnInclude) {
  const auto read = [](std::string_view line) { return inclusionIn(tokenise(line).at(0)); };
  EXPECT_THAT(read("# include <sys/a.h> // b"), Optional(FieldsAre("sys/a.h", false)));
  EXPECT_THAT(read("#include /* <a> */ \"b.h\""), Optional(FieldsAre("b.h", true)));
  for (const char* line :
       {"#include NAME // \"a.h\"", "#include <>", "#include <a", "#include", "#error <a>"})
    EXPECT_FALSE(read(line)) << line;
}

TEST(Tokens, SplitAtOuterCommasOnly) {
  const std::vector<Token> tokens = tokenise("f(a, b), map<c, d> e");
  EXPECT_EQ(closerOf(tokens, 1), 5U);
  EXPECT_THAT(splitAtCommas(tokens), SizeIs(3));
  EXPECT_EQ(textOf(splitAtCommas(tokens, true).at(1)), "map<c, d> e");
}

TEST(Lines, AreCountedFromOne) {
  EXPECT_EQ(lineOf("a\r\n b \r\nc", 2), " b ");
  EXPECT_EQ(lineOf("a\nb", 3), "");
  EXPECT_EQ(lineOf("a", 0), "");
  EXPECT_EQ(trimmed("\t b \r\n"), "b");
}

}  // namespace
}  // namespace saber
