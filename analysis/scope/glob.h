// File patterns for the `--include`, `--exclude` and `--samples` options and their settings in the config
// file.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace saber::scope {

// A path pattern as in .gitignore, extended with `{a,b}`. If it matches a folder, it matches everything below
// it.
class Glob {
public:
  // `base` is the absolute path of the folder in which the user wrote the pattern.
  Glob(std::string text, std::filesystem::path base);

  const std::string& text() const { return text_; }
  const std::filesystem::path& base() const { return base_; }

  // A pattern with a slash is anchored at `root` or at the base. One without also matches at any depth below
  // `root`.
  bool matches(const std::filesystem::path& file, const std::filesystem::path& root) const;

private:
  std::string text_;
  std::filesystem::path base_;
  std::vector<std::string> alternatives_;
};

}  // namespace saber::scope
