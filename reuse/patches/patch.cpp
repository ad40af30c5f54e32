#include "reuse/patches/patch.h"

#include "core/error.h"
#include "host/files.h"
#include "instrument/index/git_command.h"

namespace saber::reuse {

std::map<std::string, std::string> patchedTexts(std::span<const Patch> patches) {
  std::map<std::string, std::map<std::size_t, Edit>> editsByFile;
  for (const Patch& patch : patches) {
    for (const Edit& edit : patch.edits) {
      Edit& known = editsByFile[patch.file].try_emplace(edit.begin, edit).first->second;
      if (known.text.find(edit.text) == std::string::npos) known.text += edit.text;
    }
  }
  std::map<std::string, std::string> texts;
  for (const auto& [file, byOffset] : editsByFile) {
    std::vector<Edit> edits;
    for (const auto& [offset, edit] : byOffset) edits.push_back(edit);
    const std::string source = host::readFile(file);
    texts[file] = edited(source, 0, source.size(), std::move(edits));
  }
  return texts;
}

std::string unifiedDiff(std::span<const Patch> patches, const std::string& folder) {
  if (patches.empty()) return {};
  const host::ScratchFolder scratch;
  for (const auto& [file, text] : patchedTexts(patches)) {
    const std::filesystem::path relative = std::filesystem::path(file).lexically_relative(folder);
    host::writeFile(scratch / "a" / relative, host::readFile(file));
    host::writeFile(scratch / "b" / relative, text);
  }
  const host::Finished git = instrument::runGit(
      scratch.path(), {"-c", "core.autocrlf=false", "diff", "--no-index", "--no-prefix", "--no-color",
                       "--no-ext-diff", "--no-textconv", "--no-renames", "--text", "--unified=3", "a", "b"});
  // Status 1 means that there are differences.
  if (git.status != 1) throw InputError("git could not write the patch: " + git.errors);
  return git.output;
}

}  // namespace saber::reuse
