// What counts as a secret.
#include <gmock/gmock.h>

#include "core/reason.h"
#include "core/redaction.h"
#include "core/text.h"

namespace saber {
namespace {

using Words = std::vector<std::string>;

std::string hidden(const Words& arguments, const Environment& environment = {}) {
  const Secrets secrets = secretsOf({arguments, "/", environment});
  const Words once = secrets.hideInCommand(arguments);
  EXPECT_EQ(secretsOf({once, "/", environment}).hideInCommand(once), once);
  return join(once, " ");
}

bool finds(const std::string& name, const std::string& value, const std::string& bytes) {
  const Image image{.blocks = {{.runs = {{.bytes = bytes}}}}};
  return Secrets({{name, value}}, "/").findIn(image) != nullptr;
}

TEST(SecretArguments, AreHiddenInEachForm) {
  const std::pair<Words, std::string> cases[] = {
      {{"t", "--password=x", "fail"}, "t --password={secret} fail"},
      {{"t", "--token", "a b", "fail"}, "t --token {secret} fail"},
      {{"t", "--token", "-abcdef"}, "t --token {secret}"},
      {{"t", "-DAPI_KEY=x"}, "t -DAPI_KEY={secret}"},
      {{"t", "--clientSecret=x"}, "t --clientSecret={secret}"},
      {{"t", "postgres://me:a/b@db/x"}, "t postgres://me:{secret}@db/x"},
      {{"t", "https://abc@host/x?a=1&token=x&b=2"}, "t https://{secret}@host/x?a=1&token={secret}&b=2"},
      {{"t", "-H", "Authorization: Basic x"}, "t -H Authorization: {secret}"},
      {{"t", R"({"password": "x"})"}, R"(t {"password": "{secret}"})"},
      {{"t", "-u", "me:x"}, "t -u me:{secret}"},
      {{"mysqltest", "-px"}, "mysqltest -p{secret}"},
      {{"t", "ghp_madeUp0123456789madeUp"}, "t {secret}"},
      {{"env", "db=s3cr3t-x", "PIN=1", "N=1", "t"}, "env db={secret:db} PIN={secret:PIN} N=1 t"},
      {{"make", "check", "ARGS=-v --token x"}, "make check ARGS={secret:ARGS}"},
      {{"sh", "-ec", "TOKEN=x t --pass 'a b'; t --pwd=\"c d\" fail"},
       "sh -ec TOKEN={secret:TOKEN} t --pass '{secret}'; t --pwd=\"{secret}\" fail"},
      {{"sh", "-c", "sh -c 't --token x'"}, "sh -c sh -c 't --token {secret}'"},
      {{"t", "--token=made-up", "made-up"}, "t --token={secret} {secret}"}};
  for (const auto& [arguments, expected] : cases) EXPECT_EQ(hidden(arguments), expected);
}

TEST(SecretArguments, OrdinaryOnesStay) {
  const Words cases[] = {{"ctest", "--test-dir", "out", "-R", "Auth::login"},
                         {"t", "--gtest_filter=Lexer.Token:Map.Key*"},
                         {"t", "Token: parses numbers"},
                         {"t", "--no-auth", "fail", "--token-file", "a", "--tokenizer=bpe", "--keyboard=us"},
                         {"t", "--key", "/etc/passwd", "https://host/a@b"},
                         {"make", "test", "CC=clang-19", "V=1", "PREFIX=/usr/local"},
                         {"sh", "-c", R"(t --token "$TOKEN" --password=${pw} --key=$(cat k))"}};
  for (const Words& arguments : cases)
    EXPECT_EQ(hidden(arguments, {{"DB_PASSWORD", "test"}}), join(arguments, " "));
}

TEST(SecretArguments, AVariablesValueIsRestoredFromIt) {
  const Words arguments{"t", "--password=x", "id=made-up-login"};
  const Environment environment{{"LOGIN", "made-up-login"}, {"MY_PW", "x"}};
  const TestCommand stored{secretsOf({arguments, "/", environment}).hideInCommand(arguments)};
  EXPECT_EQ(stored.arguments, (Words{"t", "--password={secret:MY_PW}", "id={secret:LOGIN}"}));
  EXPECT_EQ(withSecretsFrom(environment, stored).arguments, arguments);
  EXPECT_THROW(withSecretsFrom({}, stored), Unsupported);
}

TEST(SecretValues, AreFoundInCopiesAndPieces) {
  EXPECT_TRUE(finds("ANY", "made-up-value", "a made-up-value."));
  EXPECT_TRUE(finds("PIN", "8351", "pin=8351"));
  EXPECT_TRUE(finds("PIN", "8351",
                    std::string("8\0\0\0"
                                "3\0\0\0"
                                "5\0\0\0"
                                "1",
                                13)));
  EXPECT_TRUE(finds("API_TOKEN", "tok-4f9a1c77e2", "4f9a1c77"));
  EXPECT_TRUE(finds("DATABASE", "mysql://me:hunter2@db/x", "hunter2"));
  EXPECT_TRUE(finds("ANY", "/k3JdUw81bQz/x", "/k3JdUw81bQz/x"));
}

TEST(SecretValues, ShortAndCommonOnesAreNotLookedFor) {
  for (const char* value : {"1", "on", "true", "Release", "/usr/lib", "/usr/lib:/tmp/missing"}) {
    EXPECT_FALSE(finds("ANY", value, value)) << value;
  }
  EXPECT_FALSE(finds("USE_TOKEN", "true", "true"));
  EXPECT_FALSE(finds("MESSAGE", "Repair the parser", "the parser"));
}

}  // namespace
}  // namespace saber
