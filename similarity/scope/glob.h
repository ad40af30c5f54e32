#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace saber::scope {

// A pattern of paths, as in .gitignore, and with `{a,b}`. It takes all that lies below a folder that it
// matches.
class Glob {
public:
  // `base` is the absolute folder in which the user wrote it.
  Glob(std::string text, std::filesystem::path base);

  const std::string& text() const { return text_; }

  // One with a slash starts at `root` or at the base; one without matches at any depth below `root` too.
  bool matches(const std::filesystem::path& file, const std::filesystem::path& root) const;

private:
  std::string text_;
  std::filesystem::path base_;
  std::vector<std::string> alternatives_;
};

}  // namespace saber::scope
