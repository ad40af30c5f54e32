#include "instrument/index/loose_sources.h"

#include <algorithm>
#include <set>

#include "instrument/index/code_files.h"
#include "instrument/index/header_templates.h"
#include "instrument/index/ignored_files.h"
#include "instrument/index/include_finder.h"
#include "instrument/index/paths.h"

namespace saber::instrument {
namespace {

namespace fs = std::filesystem;

class LooseSources {
public:
  LooseSources(std::span<const fs::path> paths, const LooseOptions& options)
      : flags_(meaningfulFlags(options.flags)),
        statedLanguage_(statedLanguage(options.flags)),
        directory_(options.directory),
        templates_(options.standInFolder) {
    for (const fs::path& path : paths) {
      if (fs::is_directory(path)) {
        addFolder(resolved(path));
      } else {
        sources_.push_back(resolved(fs::absolute(path).parent_path()) / path.filename());
      }
    }
    // Links go last, so that a file which is also reached through a link is compiled in its real folder.
    std::vector<fs::path> links;
    std::ranges::copy_if(sources_, std::back_inserter(links),
                         [](const fs::path& file) { return fs::is_symlink(file); });
    std::erase_if(sources_, [](const fs::path& file) { return fs::is_symlink(file); });
    sources_.insert(sources_.end(), links.begin(), links.end());
    std::set<fs::path> seen;
    for (auto* files : {&sources_, &headers_}) {
      std::erase_if(*files, [&](const fs::path& file) { return !seen.insert(resolved(file)).second; });
    }
  }

  LooseOutcomes index(SourceIndexer& indexer) {
    compile(indexer, sources_);
    std::erase_if(headers_, [&](const fs::path& header) { return isAccountedFor(header); });
    if (std::ranges::any_of(headers_, [&](const fs::path& header) { return hasCode(header); })) {
      compile(indexer, takeOutermostHeaders());
      std::erase_if(headers_,
                    [&](const fs::path& header) { return isAccountedFor(header) || !hasCode(header); });
      compile(indexer, headers_);
    }
    // A file that is meant to be included need not compile alone.
    std::erase_if(outcomes_,
                  [&](const IndexedFile& outcome) { return !outcome.unit && isIncluded(outcome.source); });
    return {std::move(outcomes_), ignoredSources_};
  }

private:
  // Ignored files may still be included, as a generated config.h is.
  void addFolder(const fs::path& folder) {
    const CodeFiles found = findCodeFiles(folder);
    IgnoredFiles ignored(folder);
    std::vector<fs::path> all;
    std::ranges::merge(found.own, found.others, std::back_inserter(all));
    for (const fs::path& file : all) {
      finder_.offer(file);
      templates_.offer(file);
    }
    for (const fs::path& file : found.own) {
      if (!ignored.contains(file)) {
        (isHeader(file) ? headers_ : sources_).push_back(file);
      } else if (!isHeader(file)) {
        ++ignoredSources_;
      }
    }
    for (const auto& [path, reason] : found.unreadableFolders) {
      if (!ignored.contains(path)) outcomes_.push_back({.source = path, .error = reason});
    }
  }
  bool isIncluded(const fs::path& file) const { return included_.contains(resolved(file)); }
  bool isAccountedFor(const fs::path& header) const { return isIncluded(header) || named_.contains(header); }
  bool hasCode(const fs::path& header) { return finder_.scan(header).hasFunctionBodies; }

  // Removes and returns the headers that contain or include code and that no other header includes. The rest
  // may compile only through them.
  std::vector<fs::path> takeOutermostHeaders() {
    const std::set<std::string> wanted(headers_.begin(), headers_.end());
    const auto bringsCode = [&](const std::string& header) {
      return wanted.contains(header) && hasCode(header);
    };
    std::set<std::string> inner;
    std::vector<fs::path> outermost;
    for (const fs::path& header : headers_) {
      std::set<std::string> reached = finder_.find(header).headers;
      if (hasCode(header) || std::ranges::any_of(reached, bringsCode)) outermost.push_back(header);
      inner.merge(reached);
    }
    std::erase_if(outermost, [&](const fs::path& header) { return inner.contains(header); });
    std::erase_if(headers_,
                  [&](const fs::path& header) { return std::ranges::count(outermost, header) > 0; });
    return outermost;
  }

  void compile(SourceIndexer& indexer, const std::vector<fs::path>& files) {
    std::vector<Compilation> compilations;
    for (const fs::path& file : files) compilations.push_back(compilationFor(file));
    auto next = files.begin();
    for (IndexedFile& outcome : indexer.index(compilations)) {
      // A header that a file names but does not read is for another platform or configuration, so it is not
      // compiled alone.
      if (const fs::path& file = *next++; outcome.unit) named_.merge(finder_.find(file).headers);
      for (const FileRead& file : outcome.filesRead) {
        if (spellings_.insert(file.path).second) included_.insert(resolved(file.path));
      }
      outcomes_.push_back(std::move(outcome));
    }
  }

  Compilation compilationFor(const fs::path& file) {
    const IncludeFinder::Found found = finder_.find(file);
    const std::vector<Language> languages = languagesOf(file, found.headers);
    Compilation compilation{.source = file, .directory = flags_.empty() ? file.parent_path() : directory_};
    // A -std= flag is added to the dialects instead: in a folder with both C and C++, it is meant for only
    // one of them.
    for (const Argument& flag : flags_) {
      if (flag.role != Role::Standard) compilation.flags.push_back(flag);
    }
    for (const Language language : languages)
      addDialects(compilation, language, language == languages.front());

    // If the user gave flags, the guessed include folders are used only when a header is not found without
    // them.
    if (flags_.empty()) {
      compilation.flags = parseArguments(found.flags);
    } else {
      compilation.spareIncludeFlags = found.flags;
    }
    for (const std::string& included : found.unfound)
      append(compilation.spareIncludeFlags, templates_.provide(included));
    return compilation;
  }

  std::vector<Language> languagesOf(const fs::path& file, const std::set<std::string>& headers) {
    if (statedLanguage_) return {*statedLanguage_};
    if (const auto language = languageOfSource(file)) return {*language};
    const auto looksLikeCxx = [&](const fs::path& header) { return finder_.scan(header).looksLikeCxx; };
    if (file.extension() != ".h") return {Language::Cxx};
    if (looksLikeCxx(file) || std::ranges::any_of(headers, looksLikeCxx)) return {Language::Cxx, Language::C};
    return {Language::C, Language::Cxx};
  }

  void addDialects(Compilation& compilation, Language language, bool isLikeliest) {
    std::vector<Words> dialects = likelyDialects(language);
    if (!isLikeliest) dialects.resize(1);
    for (const Argument& flag : flags_) {
      if (flag.role != Role::Standard || !isStandardOf(flag, language)) continue;
      dialects = {statedDialect(language)};
      append(dialects.front(), flag.words);
    }
    for (Words& dialect : dialects) {
      if (isHeader(compilation.source)) {
        // C emits no code for a plain `inline` function otherwise.
        if (language == Language::C) dialect.emplace_back("-fgnu89-inline");
        for (const std::string& macro : finder_.scan(compilation.source).implementationMacros) {
          dialect.push_back("-D" + macro);
        }
      }
      compilation.dialects.push_back(std::move(dialect));
    }
  }

  std::vector<Argument> flags_;
  std::optional<Language> statedLanguage_;
  fs::path directory_;
  HeaderTemplates templates_;
  IncludeFinder finder_;
  std::vector<fs::path> sources_;  // also the headers that the user named
  std::vector<fs::path> headers_;
  std::set<std::string> spellings_;  // the files of `included_`, as clang spelled them
  std::set<std::string> included_;
  std::set<std::string> named_;  // the headers that an #include names in a file that compiled
  std::vector<IndexedFile> outcomes_;
  std::size_t ignoredSources_ = 0;
};

}  // namespace

LooseOutcomes indexLooseSources(SourceIndexer& indexer, std::span<const fs::path> paths,
                                const LooseOptions& options) {
  return LooseSources(paths, options).index(indexer);
}

}  // namespace saber::instrument
