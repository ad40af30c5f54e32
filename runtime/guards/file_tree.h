// The names of the file system in memory (see files.h), for the models of the functions that take a path.
//
// The tree starts almost empty, and learns about a path when user code first uses it. The directories above a
// file are taken to exist, unless the call has seen that they do not. There are no symbolic links.
//
// All paths here are absolute and normalised, and live until the next `begin`. A function that fails sets
// errno.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "runtime/guards/memory_file.h"

namespace saber::guards {

// What an unknown path is taken for, if it exists.
enum class FileKind : std::uint8_t { Regular, Directory };

// Resolves `path` in `directory`, without looking at any file.
std::string_view absolutePath(std::string_view directory, std::string_view path);
std::string_view workingDirectory();
void setWorkingDirectory(std::string_view path);

bool hasFileSource();
// Ends the run as Forbidden if there is no source. `function` is the name to report.
void requireFileSource(std::string_view function);

File* findFile(std::string_view path, FileKind kind);
// Whether the call has used this path before.
bool isKnownPath(std::string_view path);
// Records that an unknown path does not exist, without asking the source.
void assumeMissing(std::string_view path);
// Gives a name to `file`, in place of any file that has it. Fails if the directory does not exist.
bool linkFile(std::string_view path, File& file);
void unlinkFile(std::string_view path);
// Moves everything in one directory to another.
void moveChildren(std::string_view from, std::string_view to);

struct DirectoryEntry {
  std::string_view name;
  File* file;
};
// Returns the entry of a directory that follows the name `after`, in alphabetical order.
std::optional<DirectoryEntry> nextEntry(std::string_view directory, std::string_view after = {});

// Returns the stream of a descriptor that was open before the call, or null if it was not open.
Stream* inheritedStream(int descriptor);

void resetFileTree();

}  // namespace saber::guards
