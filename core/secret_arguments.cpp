#include "core/secret_arguments.h"

#include <algorithm>
#include <cctype>

namespace saber {
namespace {

using Text = std::string_view;
constexpr std::size_t kNone = Text::npos;

// The prefixes of the access tokens of GitHub, GitLab, Slack, Stripe, OpenAI, npm, AWS and Google, and of
// JSON web tokens.
constexpr Text kTokenPrefixes[] = {"ghp_",     "gho_",     "ghs_", "ghu_", "github_pat_", "glpat-",
                                   "xoxb-",    "xoxp-",    "sk-",  "npm_", "AKIA",        "ASIA",
                                   "sk_live_", "sk_test_", "AIza", "eyJ"};
constexpr std::size_t kShortestToken = 20;

bool isNameCharacter(unsigned char c) {
  return std::isalnum(c) || c == '_' || c == '-' || c == '.';
}

bool isIdentifier(Text text) {
  return !text.empty() &&
         std::ranges::all_of(text, [](unsigned char c) { return std::isalnum(c) || c == '_'; });
}

// The name that the text ends with.
Text lastName(Text text) {
  return text.substr(text.rend() - std::find_if_not(text.rbegin(), text.rend(), isNameCharacter));
}

Text upTo(Text text, Text ends) {
  return text.substr(0, text.find_first_of(ends));
}

Text withoutLeading(Text text, Text characters) {
  return text.substr(std::min(text.find_first_not_of(characters), text.size()));
}

Text unquoted(Text word) {
  const bool isQuoted =
      word.size() >= 2 && (word[0] == '\'' || word[0] == '"') && word.find(word[0], 1) == word.size() - 1;
  return isQuoted ? word.substr(1, word.size() - 2) : word;
}

// Splits a script into words as a shell does. Quotes around only a part of a word are kept.
std::vector<Text> shellWords(Text script) {
  std::vector<Text> words;
  std::size_t start = 0;
  char quote = 0;
  for (std::size_t at = 0; at < script.size(); ++at) {
    const char c = script[at];
    if (c == '\\' && quote != '\'') {
      ++at;
    } else if (quote != 0) {
      if (c == quote) quote = 0;
    } else if (c == '\'' || c == '"') {
      quote = c;
    } else if (Text(" \t\n;&|()<>").find(c) != kNone) {
      if (at > start) words.push_back(unquoted(script.substr(start, at - start)));
      start = at + 1;
    }
  }
  if (start < script.size()) words.push_back(unquoted(script.substr(start)));
  return words;
}

// `$NAME`, `${NAME}` or a command's output: the script says where the value comes from, but does not hold it.
bool isExpansion(Text value) {
  if (value == "$" || value.starts_with("$(") || value.starts_with('`')) return true;
  if (value.starts_with("${") && value.ends_with('}')) return isIdentifier(value.substr(2, value.size() - 3));
  return value.starts_with('$') && isIdentifier(value.substr(1)) &&
         std::ranges::none_of(value, [](unsigned char c) { return std::islower(c); });
}

// `-c`, `-ec` and the like.
bool introducesScript(Text option) {
  return option.size() >= 2 && option[0] == '-' && option[1] != '-' && option.ends_with('c');
}

class Finder {
public:
  enum class Source : std::uint8_t { Arguments, Script };

  Finder(std::vector<SecretPart>& parts, Source source) : parts_(parts), source_(source) {}

  void scan(std::span<const Text> words) {
    Text previous;
    for (const Text word : words) {
      const bool hasSpaces = word.find_first_of(" \t\n") != kNone;
      if (!hasSpaces || !introducesScript(previous)) {
        findOptionValue(previous, word);
        findAssignment(word);
        findFields(word);
        findAddresses(word);
        findTokens(word);
      }
      if (hasSpaces) {
        // A word whose spaces are all quoted cannot be split further.
        const std::vector<Text> inner = shellWords(word);
        if (inner.size() != 1 || inner[0] != word) Finder(parts_, Source::Script).scan(inner);
      }
      const Text program = word.substr(word.rfind('/') + 1);
      followsEnv_ = program == "env" || program == "export" ||
                    (followsEnv_ && (word.starts_with('-') || word.find('=') != kNone));
      if (program.starts_with("mysql") || program.starts_with("mariadb") || program == "sshpass")
        takesPasswordAsP_ = true;
      previous = word;
    }
  }

private:
  void add(Text value, Text variable = {}, VariableKind kind = VariableKind::Secret) {
    if (source_ == Source::Script) value = unquoted(value);
    if (!value.empty() && !(source_ == Source::Script && isExpansion(value)))
      parts_.push_back({value, variable, kind});
  }

  void findOptionValue(Text previous, Text word) {
    // The option may itself be a value, as in `ARGS=--token x`.
    const Text option = lastName(previous);
    if (takesPasswordAsP_ && word.starts_with("-p")) add(word.substr(2));
    if (word.starts_with("--user=") && word.find(':') != kNone) add(word.substr(word.find(':') + 1));
    if (word.starts_with("--")) return;
    if ((option == "-u" || option == "--user") && word.find(':') != kNone)
      add(word.substr(word.find(':') + 1));
    const bool isShortOption = word.size() == 2 && word[0] == '-';
    if (isShortOption) return;
    if ((option.starts_with('-') && suggestsSecret(option)) || (takesPasswordAsP_ && option == "-p") ||
        option == "Bearer")
      add(word);
  }

  void findAssignment(Text word) {
    const Text name = upTo(word, "=");
    if (name == word || !std::ranges::all_of(name, isNameCharacter)) return;
    const Text value = word.substr(name.size() + 1);
    const bool isUpperCase = std::ranges::none_of(name, [](unsigned char c) { return std::islower(c); });
    if (isIdentifier(name) && (followsEnv_ || isUpperCase)) {
      const VariableKind kind = kindOfVariable(name);
      if (kind == VariableKind::Private || kind == VariableKind::Secret) add(value, name, kind);
    } else if (suggestsSecret(name)) {
      add(value);
    }
  }

  // `host=a;password=x`, `?token=x`, `{"password": "x"}` and `X-Api-Key: x`.
  void findFields(Text word) {
    for (std::size_t at = 0; (at = word.find_first_of("=:", at)) != kNone; ++at) {
      const Text before = word.substr(0, at);
      const Text after = word.substr(at + 1);
      if (word[at] == '=') {
        if (const Text name = lastName(before); name != before && suggestsSecret(name))
          add(upTo(withoutLeading(after, "\"'"), "&; \"'"));
      } else if (before.ends_with('"')) {
        if (suggestsSecret(lastName(before.substr(0, at - 1))))
          add(upTo(withoutLeading(after, " \""), "\"}"));
      } else if (const Text name = lastName(before); after.starts_with(' ') && isSecretHeader(name)) {
        add(upTo(withoutLeading(after, " "), "\"'"));
      }
    }
  }

  // Only certain names before a colon count as headers, because tests have names such as "Token: parses
  // numbers".
  static bool isSecretHeader(Text name) {
    return name == "Authorization" || name == "Cookie" || (name.find('-') != kNone && suggestsSecret(name));
  }

  void findAddresses(Text word) {
    constexpr Text kAfterScheme = "://";
    for (std::size_t at = 0; (at = word.find(kAfterScheme, at)) != kNone; ++at) {
      const Text address = upTo(word.substr(at + kAfterScheme.size()), " \t\n");
      const Text user = address.substr(0, address.rfind('@'));
      // A password may hold a slash, but a user's name may not.
      if (user == address || upTo(user, ":").find('/') != kNone) continue;
      const std::size_t colon = user.find(':');
      const Text password = colon == kNone ? user : user.substr(colon + 1);
      if (source_ == Source::Script && isExpansion(password)) continue;
      add(password);
      // Some services take a token in place of the user's name.
      if (colon != kNone) add(user.substr(0, colon), {}, VariableKind::Private);
    }
  }

  void findTokens(Text word) {
    for (const Text part : splitAt(word, " \t\n=:;,/?&@\"'")) {
      const auto startsPart = [&](Text prefix) { return part.starts_with(prefix); };
      if (part.size() >= kShortestToken && std::ranges::any_of(kTokenPrefixes, startsPart)) add(part);
    }
  }

  std::vector<SecretPart>& parts_;
  Source source_;
  bool followsEnv_ = false;
  bool takesPasswordAsP_ = false;
};

}  // namespace

std::vector<SecretPart> findSecretParts(std::span<const std::string_view> arguments) {
  std::vector<SecretPart> parts;
  Finder(parts, Finder::Source::Arguments).scan(arguments);
  return parts;
}

std::vector<std::string_view> splitAt(std::string_view text, std::string_view separators) {
  std::vector<Text> parts;
  while (!(text = withoutLeading(text, separators)).empty()) {
    parts.push_back(upTo(text, separators));
    text.remove_prefix(parts.back().size());
  }
  return parts;
}

}  // namespace saber
