// Models of <dirent.h>. A directory lists ".", "..", and then its files in alphabetical order.
#include <dirent.h>

#include <cstdlib>

#include "runtime/guards/libc_models/checked_text.h"
#include "runtime/guards/libc_models/models.h"
#include "runtime/guards/libc_models/paths.h"
#include "runtime/guards/streams.h"

namespace saber::guards {
namespace {

// What a DIR points to. It is a block of the user's heap, so a use after closedir is detected.
struct Listing {
  int descriptor;
  dirent entry;  // the last one that was returned
};

Listing* listDescriptor(int descriptor) {
  const Stream* stream = streamOf(descriptor, "fdopendir");
  if (stream == nullptr) return nullptr;
  if (!stream->input().isDirectory()) return errno = ENOTDIR, nullptr;
  return new Listing{descriptor};
}

Listing* listPath(const char* path) {
  Stream* stream = openStream(AT_FDCWD, path, O_RDONLY | O_DIRECTORY, 0, "opendir");
  return stream != nullptr ? listDescriptor(addDescriptor(*stream)) : nullptr;
}

dirent* readEntry(Listing* listing) {
  const Stream* stream = streamOf(loadChecked(&listing->descriptor), "readdir");
  if (stream == nullptr) return nullptr;
  if (!stream->input().isDirectory()) return errno = ENOTDIR, nullptr;
  const off_t index = loadChecked(&listing->entry.d_off);
  std::optional<DirectoryEntry> next = DirectoryEntry{index == 0 ? "." : "..", &stream->input()};
  if (index >= 2) {
    const int before = errno;  // callers tell the end from a failure by errno
    next = nextEntry(stream->path, index == 2 ? "" : readText(listing->entry.d_name, NAME_MAX));
    errno = before;
  }
  if (!next) return nullptr;
  dirent entry{next->file->inode, index + 1, sizeof entry,
               static_cast<unsigned char>(IFTODT(next->file->mode))};
  next->name.copy(entry.d_name, NAME_MAX);
  storeChecked(&listing->entry, entry);
  return &listing->entry;
}

int closeListing(Listing* listing) {
  const int descriptor = loadChecked(&listing->descriptor);
  delete listing;
  return streamOf(descriptor, "closedir") != nullptr ? (setDescriptor(descriptor, nullptr), 0) : -1;
}

using Filter = int (*)(const dirent*);
using Order = int (*)(dirent* const*, dirent* const*);

int scanDirectory(const char* path, dirent*** result, Filter filter, Order order) {
  Listing* listing = listPath(path);
  if (listing == nullptr) return -1;
  dirent** entries = nullptr;
  int count = 0;
  while (const dirent* entry = readEntry(listing)) {
    if (filter != nullptr && filter(entry) == 0) continue;
    entries = static_cast<dirent**>(std::realloc(entries, (count + 1) * sizeof(dirent*)));
    entries[count] = new (std::malloc(sizeof *entry)) dirent(*entry);
    for (int at = count++; order != nullptr && at > 0 && order(&entries[at - 1], &entries[at]) > 0; --at)
      std::swap(entries[at - 1], entries[at]);
  }
  closeListing(listing);
  return storeChecked(result, entries), count;
}

template <int (*kCompare)(const char*, const char*)>
int compareNames(dirent* const* left, dirent* const* right) {
  return kCompare(readText(loadChecked(left)->d_name).data(), readText(loadChecked(right)->d_name).data());
}

}  // namespace

void addDirectoryFunctions() {
  provide({"opendir"}, listPath);
  provide({"fdopendir"}, listDescriptor);
  provide({"readdir", "readdir64"}, readEntry);
  provide({"rewinddir"}, +[](Listing* listing) { storeChecked(&listing->entry.d_off, 0); });
  provide({"dirfd"}, +[](Listing* listing) { return loadChecked(&listing->descriptor); });
  provide({"closedir"}, closeListing);
  provide({"scandir", "scandir64"}, scanDirectory);
  provide({"alphasort", "alphasort64"}, compareNames<strcmp>);
  provide({"versionsort", "versionsort64"}, compareNames<strverscmp>);
}

}  // namespace saber::guards
