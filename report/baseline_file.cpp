// Reads and writes a baseline as JSON.
#include <fmt/core.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <charconv>
#include <nlohmann/json.hpp>
#include <sstream>

#include "core/error.h"
#include "core/text.h"
#include "host/limits.h"
#include "report/baseline.h"

namespace saber::report {
namespace {

constexpr int kFormat = 1;
constexpr host::SizeLimit kLimit{256, "a baseline", "check the path"};
// A baseline nests three deep.
constexpr int kDeepest = 16;

constexpr std::pair<const char*, std::string KnownFunction::*> kFields[] = {
    {"name", &KnownFunction::name}, {"signature", &KnownFunction::signature},
    {"file", &KnownFunction::file}, {"codebase", &KnownFunction::codeBase},
    {"code", &KnownFunction::code},
};

class Reader {
  // Not ordered_json, which takes quadratic time in the number of an object's keys.
  using Json = nlohmann::json;

public:
  explicit Reader(std::filesystem::path file) : file_(std::move(file)) {}

  Baseline read() const {
    const Json json = parsed();
    if (!json.is_object() || !json.contains("saber_baseline")) refuse("is not a baseline of saber's");
    if (const Json& format = member(json, "saber_baseline", Json::value_t::number_unsigned);
        format != kFormat) {
      throw InputError(fmt::format("{} has format {}, and this saber reads format {}; use a newer saber",
                                   file_.string(), format.dump(), kFormat));
    }
    Baseline baseline;
    for (const Json& set : member(json, "clones", Json::value_t::array)) {
      if (!set.is_array()) refuse("has an entry of \"clones\" that is not an array");
      std::vector<KnownFunction>& functions = baseline.clones.emplace_back();
      for (const Json& entry : set) {
        KnownFunction& function = functions.emplace_back();
        for (const auto& [key, field] : kFields) function.*field = member(entry, key, Json::value_t::string);
      }
    }
    baseline.searched = digestsByFile(json, "searched");
    if (json.contains("unsearched")) baseline.unsearched = digestsByFile(json, "unsearched");
    return baseline;
  }

private:
  [[noreturn]] void refuse(std::string_view fault) const {
    throw InputError(fmt::format("{} {}; make it with `saber detect --write-baseline {}`", file_.string(),
                                 fault, shellWord(file_.native())));
  }

  Json parsed() const {
    if (!std::filesystem::exists(file_)) refuse("does not exist");
    const std::string text = host::readFile(file_, kLimit);
    try {
      return Json::parse(text, [&](int depth, Json::parse_event_t, Json&) {
        if (depth > kDeepest)
          refuse(fmt::format("nests more than {} deep, so it is not a baseline of saber's", kDeepest));
        return true;
      });
    } catch (const Json::parse_error& error) {
      const auto line = 1 + std::ranges::count(text.substr(0, error.byte - 1), '\n');
      const bool hasConflict = text.find("\n<<<<<<<") != std::string::npos;
      refuse(fmt::format("{} on line {}", hasConflict ? "has a merge conflict" : "is not valid JSON", line));
    } catch (const Json::out_of_range&) {
      refuse("has a number that is out of range");
    }
  }

  const Json& member(const Json& object, const char* key, Json::value_t type) const {
    const auto found = object.find(key);
    if (found == object.end() || found->type() != type)
      refuse(fmt::format("lacks the {} \"{}\"", Json(type).type_name(), key));
    return *found;
  }

  DigestsByFile digestsByFile(const Json& json, const char* key) const {
    DigestsByFile byFile;
    for (const auto& [file, digests] : member(json, key, Json::value_t::object).items()) {
      if (!digests.is_string()) refuse(fmt::format("has no string for \"{}\"", file));
      byFile[file] = digestsIn(digests);
    }
    return byFile;
  }

  std::vector<std::uint32_t> digestsIn(const std::string& text) const {
    std::vector<std::uint32_t> digests;
    std::istringstream words(text);
    for (std::string word; words >> word;) {
      const char* last = word.data() + word.size();
      const auto [end, error] = std::from_chars(word.data(), last, digests.emplace_back(), 16);
      if (error != std::errc{} || end != last) refuse(fmt::format("has '{}' in place of a digest", word));
    }
    return digests;
  }

  std::filesystem::path file_;
};

nlohmann::ordered_json jsonOf(const DigestsByFile& byFile) {
  auto json = nlohmann::ordered_json::object();
  for (const auto& [file, digests] : byFile) json[file] = fmt::format("{:08x}", fmt::join(digests, " "));
  return json;
}

}  // namespace

std::string baselineJson(const Baseline& baseline) {
  using Json = nlohmann::ordered_json;
  Json clones = Json::array();
  for (const std::vector<KnownFunction>& set : baseline.clones) {
    Json& entries = clones.emplace_back();
    for (const KnownFunction& function : set) {
      Json& entry = entries.emplace_back();
      for (const auto& [key, field] : kFields) entry[key] = function.*field;
    }
  }
  Json json{{"saber_baseline", kFormat}, {"clones", clones}, {"searched", jsonOf(baseline.searched)}};
  if (baseline.unsearched) json["unsearched"] = jsonOf(*baseline.unsearched);
  return json.dump(2) + "\n";
}

Baseline readBaseline(const std::filesystem::path& file) {
  return Reader(file).read();
}

}  // namespace saber::report
