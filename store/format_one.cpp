#include "store/format_one.h"

#include <unistd.h>

#include <algorithm>
#include <cctype>
#include <optional>

#include "store/checksum.h"
#include "store/database.h"
#include "store/recordings.h"

namespace saber::store {
namespace {

using Text = std::string_view;

// Format 1 left out the variables with one of these in their names.
constexpr Text kUnlistedWords[] = {"TOKEN", "SECRET", "PASS", "KEY", "CREDENTIAL", "AUTH", "COOKIE"};
// Shorter runs of printable bytes are not taken as text, because they are common in binary numbers.
constexpr std::size_t kShortestText = 6;

bool isUnlistedName(Text name) {
  return std::ranges::any_of(kUnlistedWords, [&](Text word) { return name.find(word) != Text::npos; });
}

std::vector<Text> wordsIn(const Image& image) {
  const auto isVisible = [](unsigned char c) { return std::isgraph(c) != 0; };
  std::vector<Text> words;
  for (const ImageBlock& block : image.blocks) {
    for (const ByteRun& run : block.runs) {
      for (auto start = run.bytes.begin(); start != run.bytes.end();) {
        const auto end = std::find_if_not(start, run.bytes.end(), isVisible);
        if (const Text word(start, end); word.size() >= kShortestText) words.push_back(word);
        start = std::find_if(end, run.bytes.end(), isVisible);
      }
    }
  }
  return words;
}

// The source text of a code base. It shows whether the tests may have read an environment variable whose
// value is no longer known.
class SourceText {
public:
  SourceText(Database& database, const std::string& codeBase) {
    if (!database.hasTable("sources")) return;
    for (Statement rows(database, "SELECT data FROM sources WHERE code_base = ?", codeBase); rows.next();)
      text_ += verified(rows.bytes(0)).value_or("");
  }

  bool readsUnlistedVariable() const {
    if (text_.find("getenv") == Text::npos) return false;
    return std::ranges::any_of(splitAt(text_, "\""), [](Text literal) {
      const auto suitsName = [](unsigned char c) { return std::isupper(c) || std::isdigit(c) || c == '_'; };
      return std::ranges::all_of(literal, suitsName) && isUnlistedName(literal);
    });
  }

  // Whether the image has a word that is not in the sources, and so may have come from outside.
  bool lacksWordOf(const Image& image) {
    return !std::ranges::all_of(wordsIn(image), [&](Text word) { return contains(word); });
  }

private:
  bool contains(Text word) {
    const auto [answer, isNew] = answers_.try_emplace(std::string(word));
    if (isNew) answer->second = text_.find(word) != Text::npos;
    return answer->second;
  }

  std::string text_;
  std::map<std::string, bool> answers_;
};

}  // namespace

Environment unlistedVariables() {
  Environment environment = environmentFrom(environ);
  std::erase_if(environment, [](const auto& variable) {
    const auto& [name, value] = variable;
    const bool isAddressWithUser = value.find("://") != Text::npos && value.find('@') != Text::npos;
    return !isAddressWithUser && !isUnlistedName(name) && !suggestsSecret(name);
  });
  return environment;
}

RedactedRecordings redactRecordings(const Workspace& workspace) {
  RedactedRecordings redacted{Recordings(workspace).undamaged()};
  const Environment unlisted = unlistedVariables();
  for (const std::string& codeBase : workspace.codeBaseNames()) {
    Redaction redaction;
    std::optional<SourceText> sources;
    for (Recording& recording : redacted.recordings) {
      if (recording.codeBase != codeBase) continue;
      if (!sources) sources.emplace(workspace.database(), codeBase);
      redaction.apply(recording, unlisted);
      if (sources->readsUnlistedVariable())
        redaction.dropCalls(recording, [&](const Image& image) { return sources->lacksWordOf(image); });
    }
    redacted.renamedTests.insert(redaction.renamedTests().begin(), redaction.renamedTests().end());
    for (const RecordedCall& call : redaction.droppedCalls()) {
      ++redacted.droppedCalls;
      redacted.functionsWithDroppedCalls.insert(call.function);
      for (const Image* image : {&call.before, &call.after}) {
        for (const Text word : wordsIn(*image)) redacted.droppedWords.emplace(word);
      }
    }
  }
  return redacted;
}

}  // namespace saber::store
