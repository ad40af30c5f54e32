#include "core/secrets.h"

#include <algorithm>
#include <cctype>
#include <cstring>
#include <filesystem>

#include "core/text.h"

namespace saber {
namespace {

using Text = std::string_view;
constexpr std::size_t kNone = Text::npos;

// Shorter values occur in ordinary data by chance, so looking for them would lose calls and protect nothing.
constexpr std::size_t kShortestSecret = 4;
constexpr std::size_t kShortestPrivateValue = 6;
// A value of only letters or only digits occurs by chance more often than a mixed one, so it must be longer.
constexpr std::size_t kShortestPrivateWord = 8;
// Even a part of a secret must not be stored, so any piece of this length counts as the secret.
constexpr std::size_t kPieceLength = 8;
// A run of letters and digits this long is taken for a generated key, whatever variable it is in.
constexpr std::size_t kShortestKey = 16;

constexpr Text kCommonValues[] = {"true",   "false",    "none",     "null",      "auto",     "test",
                                  "check",  "main",     "root",     "user",      "debug",    "release",
                                  "secret", "password", "default",  "enabled",   "disabled", "x86_64",
                                  "token",  "admin",    "required", "localhost", "127.0.0.1"};

bool isAlphanumeric(unsigned char c) {
  return std::isalnum(c) != 0;
}

bool isDigit(unsigned char c) {
  return std::isdigit(c) != 0;
}

bool isLetter(unsigned char c) {
  return std::isalpha(c) != 0;
}

bool mixesLettersAndDigits(Text text) {
  return std::ranges::any_of(text, isLetter) && std::ranges::any_of(text, isDigit);
}

bool isCommon(Text value) {
  return std::ranges::any_of(kCommonValues, [&](Text common) {
    return std::ranges::equal(value, common, [](unsigned char a, char b) { return std::tolower(a) == b; });
  });
}

// A 16-bit hash of the first kShortestSecret bytes.
std::size_t hashOfStart(Text text) {
  std::uint32_t start = 0;
  static_assert(sizeof start == kShortestSecret);
  std::memcpy(&start, text.data(), sizeof start);
  return start * 0x9e3779b1U >> 16U;
}

bool isInside(Text part, Text whole) {
  return std::less_equal()(whole.data(), part.data()) &&
         std::less_equal()(part.data() + part.size(), whole.data() + whole.size());
}

// A short value counts only as a whole word.
std::vector<Text> occurrences(Text value, Text text) {
  std::vector<Text> found;
  for (std::size_t at = 0; (at = text.find(value, at)) != kNone; ++at) {
    const std::size_t end = at + value.size();
    const bool isWord =
        (at == 0 || !isAlphanumeric(text[at - 1])) && (end == text.size() || !isAlphanumeric(text[end]));
    if (isWord || value.size() >= kPieceLength) found.push_back(text.substr(at, value.size()));
  }
  return found;
}

std::vector<Text> placeholdersIn(Text text) {
  std::vector<Text> found;
  for (const Text start : {kHiddenSecret, kHiddenVariableStart}) {
    for (std::size_t at = 0; (at = text.find(start, at)) != kNone; ++at) {
      if (const std::size_t end = text.find('}', at); end != kNone)
        found.push_back(text.substr(at, end + 1 - at));
    }
  }
  return found;
}

// Whether the part was already replaced by a placeholder. A field's value may have been cut off before the
// closing brace.
bool isPlaceholder(Text part) {
  return part.starts_with(kHiddenSecret.substr(0, kHiddenSecret.size() - 1)) &&
         part.find('}') >= part.size() - 1;
}

}  // namespace

Secrets::Secrets(const Environment& environment, std::string directory) : directory_(std::move(directory)) {
  for (const auto& [name, value] : environment) {
    const VariableKind kind = kindOfVariable(name);
    if (kind == VariableKind::Private || kind == VariableKind::Secret) {
      privateVariables_.emplace_back(name, value);
      add(value, name, kind);
    }
    // The value may contain a smaller secret, such as the password in a URL.
    const Text whole = value;
    for (const SecretPart& part : findSecretParts({&whole, 1})) {
      if (part.kind == VariableKind::Secret) add(part.text, name, part.kind);
    }
  }
}

void Secrets::addArguments(std::span<const Text> arguments) {
  for (const SecretPart& part : findSecretParts(arguments)) {
    if (isPlaceholder(part.text)) continue;
    add(part.text, {}, part.kind);
    // Also adds the value as the program receives it after a shell has processed it.
    std::string plain(part.text);
    if (std::erase_if(plain, [](char c) { return c == '\\' || c == '\'' || c == '"'; }) > 0)
      add(plain, {}, part.kind);
  }
}

void Secrets::addValue(Text value) {
  add(value, {}, VariableKind::Secret);
}

std::vector<std::string> Secrets::argumentValues() const {
  std::vector<std::string> values;
  for (const Entry& entry : entries_) {
    if (entry.variable.empty() && entry.kind == VariableKind::Secret) values.push_back(entry.value);
  }
  return values;
}

void Secrets::add(Text value, Text variable, VariableKind kind) {
  const auto isKnown = [&](const Entry& entry) { return entry.value == value && entry.kind >= kind; };
  if (std::ranges::any_of(entries_, isKnown) || !isWorthSearching(value, kind)) return;
  entries_.push_back({std::string(value), std::string(variable), kind});

  const auto addPieces = [&](Text text) {
    for (std::size_t at = 0; at + kPieceLength <= text.size(); ++at)
      addPattern(text.substr(at, kPieceLength), variable);
  };
  if (kind == VariableKind::Secret && value.size() >= kPieceLength) return addPieces(value);
  addPattern(value, variable);
  for (const Text word : splitAt(value, " \t\n:;,./=@&?_-\"'")) {
    if (word.size() >= kShortestKey && mixesLettersAndDigits(word)) addPieces(word);
  }
}

void Secrets::addPattern(Text pattern, Text variable) {
  patterns_.emplace(pattern, variable);
  patternStarts_.set(hashOfStart(pattern));
}

bool Secrets::namesFile(Text value) const {
  std::error_code ignored;
  return std::filesystem::exists(std::filesystem::path(directory_) / value, ignored);
}

bool Secrets::isWorthSearching(Text value, VariableKind kind) const {
  if (value.size() < kShortestSecret || isCommon(value)) return false;
  if (kind == VariableKind::Secret) return isWorthHiding({value});

  const bool isPlain = std::ranges::all_of(value, isLetter) || std::ranges::all_of(value, isDigit);
  if (value.size() < (isPlain ? kShortestPrivateWord : kShortestPrivateValue)) return false;
  // A path need not exist, but its first folder must: a key in Base64 may start with a slash too.
  const auto isPath = [&](Text path) {
    return namesFile(path.starts_with('/') ? path.substr(0, path.find('/', 1)) : path);
  };
  return directory_.find(value) == kNone && !std::ranges::all_of(splitAt(value, ":"), isPath);
}

bool Secrets::isWorthHiding(const SecretPart& part) const {
  if (isPlaceholder(part.text)) return false;
  if (part.kind != VariableKind::Secret) return isWorthSearching(part.text, part.kind);
  // `--key server.pem` names a file. A bare word may equal a file's name by chance.
  return part.text.find_first_of("./") == kNone || !namesFile(part.text);
}

const std::string* Secrets::findIn(Text text) const {
  for (; text.size() >= kShortestSecret; text.remove_prefix(1)) {
    if (!patternStarts_[hashOfStart(text)]) continue;
    const Text start = text.substr(0, kShortestSecret);
    for (auto each = patterns_.lower_bound(start); each != patterns_.end() && each->first.starts_with(start);
         ++each) {
      if (text.starts_with(each->first)) return &each->second;
    }
  }
  return nullptr;
}

const std::string* Secrets::findIn(const Image& image) const {
  if (patterns_.empty()) return nullptr;
  // Without the zeros, a copy in wide characters or in a list of characters reads as the value itself.
  std::string text;
  for (const ImageBlock& block : image.blocks) {
    for (const ByteRun& run : block.runs) text += run.bytes;
  }
  std::erase(text, '\0');
  return findIn(text);
}

Text Secrets::variableWith(const SecretPart& part) const {
  if (!part.variable.empty()) return part.variable;
  Text found;
  for (const auto& [name, value] : privateVariables_) {
    if (value != part.text) continue;
    if (suggestsSecret(name)) return name;
    // If a short value equals that of another variable, this is taken as a coincidence.
    if (found.empty() && isWorthSearching(value, VariableKind::Private)) found = name;
  }
  return found;
}

std::vector<Secrets::Replacement> Secrets::replacementsIn(std::span<const Text> arguments) const {
  std::vector<Replacement> replacements;
  for (const SecretPart& part : findSecretParts(arguments)) {
    if (isWorthHiding(part)) replacements.push_back({part.text, variableWith(part)});
  }
  for (const Text argument : arguments) {
    for (const Entry& entry : entries_) {
      for (const Text found : occurrences(entry.value, argument)) {
        if (entry.kind == VariableKind::Secret || !namesFile(argument))
          replacements.push_back({found, variableWith({found})});
      }
    }
  }
  if (!arguments.empty())
    std::erase_if(replacements, [&](const Replacement& each) { return isInside(each.text, arguments[0]); });
  return replacements;
}

std::string Secrets::replaced(Text text, std::vector<Replacement> replacements) {
  const std::vector<Text> hidden = placeholdersIn(text);
  std::erase_if(replacements, [&](const Replacement& each) {
    return !isInside(each.text, text) ||
           std::ranges::any_of(hidden, [&](Text placeholder) { return isInside(each.text, placeholder); });
  });
  // Among replacements that start at the same position, prefers the longest, and then one that a rerun can
  // restore from a variable.
  std::ranges::sort(replacements, {}, [](const Replacement& each) {
    return std::tuple(each.text.data(), -std::ssize(each.text), each.variable.empty(), each.variable);
  });
  std::string result;
  std::size_t done = 0;
  for (const Replacement& each : replacements) {
    const std::size_t start = each.text.data() - text.data();
    if (start + each.text.size() <= done) continue;
    if (start > done) result += text.substr(done, start - done);
    result += each.variable.empty() || start < done
                  ? std::string(kHiddenSecret)
                  : std::string(kHiddenVariableStart) + std::string(each.variable) + '}';
    done = start + each.text.size();
  }
  return result += text.substr(done);
}

std::vector<std::string> Secrets::hideInCommand(std::span<const std::string> arguments) const {
  const std::vector<Replacement> replacements =
      replacementsIn(std::vector<Text>(arguments.begin(), arguments.end()));
  std::vector<std::string> hidden;
  for (const std::string& argument : arguments) hidden.push_back(replaced(argument, replacements));
  return hidden;
}

std::string Secrets::hideInProgramName(std::span<const Text> arguments) const {
  std::vector<Replacement> replacements = replacementsIn(arguments);
  // Drops the variable's name, so that the test's name does not depend on where the secret came from.
  for (Replacement& each : replacements) each.variable = {};
  std::vector<std::string> hidden;
  for (const Text argument : arguments) hidden.push_back(replaced(argument, replacements));
  return hideInProgramName(join(hidden, " "));
}

std::string Secrets::hideInProgramName(Text name) const {
  std::vector<Replacement> replacements = replacementsIn(splitAt(name, " "));
  for (Replacement& each : replacements) each.variable = {};
  for (const Entry& entry : entries_) {
    if (entry.value.find(' ') == kNone) continue;
    for (const Text found : occurrences(entry.value, name)) replacements.push_back({found});
  }
  return replaced(name, std::move(replacements));
}

std::string Secrets::hideInTestName(Text name) const {
  std::vector<Replacement> replacements;
  for (const Entry& entry : entries_) {
    const bool isUnusual =
        entry.kind == VariableKind::Secret
            ? !std::ranges::all_of(entry.value, isLetter) || entry.value.size() >= kShortestKey
            : mixesLettersAndDigits(entry.value) && entry.value.size() >= kPieceLength;
    if (!isUnusual) continue;
    for (const Text found : occurrences(entry.value, name)) replacements.push_back({found});
  }
  return replaced(name, std::move(replacements));
}

bool Secrets::allowsStoring(Text value) const {
  const auto isHeld = [&](const Entry& entry) {
    return entry.kind == VariableKind::Secret && !occurrences(entry.value, value).empty();
  };
  return std::ranges::none_of(entries_, isHeld);
}

}  // namespace saber
