#include "runtime/guards/library_patches.h"

#include <cxxabi.h>
#include <dlfcn.h>
#include <link.h>
#include <sys/ioctl.h>
#include <sys/mman.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdlib>
#include <cwchar>
#include <span>
#include <utility>

#include "runtime/guards/access.h"
#include "runtime/guards/call.h"
#include "runtime/guards/libc_models/checked_text.h"
#include "runtime/guards/linking.h"
#include "runtime/guards/streams.h"

namespace saber::guards {
namespace {

// Whether to check this access. The library also works on its own data, and on the region when the worker
// builds inputs.
bool isUsers(const void* address) {
  return call.inUserCode && kRegion.holds(addressOf(address));
}

void willRead(const void* address, std::size_t size) {
  if (!isUsers(address)) return;
  checkRead(address, size);
  burnForBytes(size);
}

void willWrite(void* address, std::size_t size) {
  if (!isUsers(address)) return;
  checkWrite(address, size);
  burnForBytes(size);
}

template <class Char>
Char* move(Char* to, const Char* from, std::size_t count) {
  willRead(from, bytesOf<Char>(count));
  willWrite(to, bytesOf<Char>(count));
  return std::char_traits<Char>::move(to, from, count);
}

template <class Char>
Char* set(Char* to, int character, std::size_t count) {
  willWrite(to, bytesOf<Char>(count));
  return std::char_traits<Char>::assign(to, count, static_cast<Char>(character));
}

template <class Char>
std::size_t length(const Char* text) {
  return isUsers(text) ? readText(text).size() : std::char_traits<Char>::length(text);
}

template <class Char>
const Char* find(const Char* text, int character, std::size_t count) {
  if (isUsers(text)) return findChecked(text, static_cast<Char>(character), count);
  return std::char_traits<Char>::find(text, count, static_cast<Char>(character));
}

int compare(const char* left, const char* right, std::size_t size) {
  willRead(left, size);
  willRead(right, size);
  if (isUsers(left) && isUsers(right)) {
    tellObserver(&Observer::comparedBytes, std::string_view(left, size), std::string_view(right, size));
  }
  return std::memcmp(left, right, size);
}

int registerDestructor(void (*destructor)(void*), void* object, void* library) {
  return call.inUserCode ? 0 : __cxxabiv1::__cxa_atexit(destructor, object, library);
}

[[noreturn]] void abortRun() {
  if (call.inUserCode) endRun(Ending::Aborted, Cause::CallsAbort);
  std::abort();
}

// During a run, the library gets for each of these what user code would get: a model, or an address that ends
// the run. Their parameters and results must be integers or pointers. Versions of the library differ in
// whether they use a name such as "fopen" or "fopen64".
constexpr std::string_view kRedirected[] = {
    // std::fstream
    "fopen",
    "fopen64",
    "fdopen",
    "fclose",
    "fflush",
    "fileno",
    "setvbuf",
    "read",
    "write",
    "writev",
    "lseek",
    "lseek64",
    "fstat",
    "fstat64",
    "ioctl",
    "poll",
    // __gnu_cxx::stdio_sync_filebuf
    "fread",
    "fwrite",
    "getc",
    "putc",
    "ungetc",
    "getwc",
    "putwc",
    "ungetwc",
    "fseeko64",
    "ftello64",
    // std::filesystem
    "open",
    "openat",
    "close",
    "stat",
    "lstat",
    "statvfs",
    "mkdir",
    "remove",
    "rename",
    "unlinkat",
    "link",
    "symlink",
    "readlink",
    "realpath",
    "truncate",
    "getcwd",
    "chdir",
    "fdopendir",
    "readdir",
    "dirfd",
    "closedir",
    "fchmod",
    "fchmodat",
    "utimensat",
    "sendfile",
    "copy_file_range",
    // std::thread
    "pthread_create",
    "pthread_join",
    "pthread_detach",
    "pthread_cond_wait",
    "pthread_key_create",
    "pthread_key_delete",
    "pthread_getspecific",
    "pthread_setspecific",
    "get_nprocs",
    "nanosleep",
    "sched_yield",
    // The state of the C library
    "getenv",
    "secure_getenv",
    "strerror",
    "strerror_r",
    "__strftime_l",
    "__wcsftime_l",
    "__newlocale",
    "iconv_open",
};

// The library uses these few for one purpose each. User code has no model of them.
void* modelForLibrary(std::string_view symbol) {
  // To ask how many bytes a file has left.
  const auto countUnread = +[](int descriptor, unsigned long request, int* count) {
    if (request != FIONREAD) endAsForbidden("ioctl");
    Stream* stream = streamToRead(descriptor, "ioctl");
    return stream != nullptr ? (storeChecked(count, stream->unread().size()), 0) : -1;
  };
  // To copy a file quickly. When that fails, the library uses streams.
  const auto decline = +[] { return errno = ENOSYS, -1L; };
  // To give a copy the permissions of the original.
  const auto succeed = +[] { return 0; };
  if (symbol == "ioctl") return reinterpret_cast<void*>(countUnread);
  if (symbol == "sendfile" || symbol == "copy_file_range") return reinterpret_cast<void*>(decline);
  return symbol == "fchmod" ? reinterpret_cast<void*>(succeed) : librarySymbol(std::string(symbol));
}

// The ABI passes up to six integers in registers, so this type can stand for any of those functions.
using AnyFunction = long (*)(long...);

struct Redirection {
  AnyFunction model;
  AnyFunction real;
};
Redirection redirections[std::size(kRedirected)];

template <std::size_t kIndex>
long redirect(long a, long b, long c, long d, long e, long f) {
  return (call.inUserCode ? redirections[kIndex].model : redirections[kIndex].real)(a, b, c, d, e, f);
}

void* redirectionFor(const char* symbol) {
  static constexpr auto kFunctions = []<std::size_t... kIndexes>(std::index_sequence<kIndexes...>) {
    return std::array{redirect<kIndexes>...};
  }(std::make_index_sequence<std::size(kRedirected)>());
  const std::size_t index = std::ranges::find(kRedirected, symbol) - kRedirected;
  if (index == std::size(kRedirected)) return nullptr;
  redirections[index] = {reinterpret_cast<AnyFunction>(modelForLibrary(symbol)),
                         reinterpret_cast<AnyFunction>(dlsym(RTLD_DEFAULT, symbol))};
  return reinterpret_cast<void*>(kFunctions[index]);
}

struct Patch {
  template <class Function>
  Patch(std::string_view name, Function* function)
      : symbol(name), replacement(reinterpret_cast<void*>(function)) {}

  std::string_view symbol;
  void* replacement;
};

void* replacementFor(const char* symbol) {
  static const Patch kPatches[] = {
      {"memcpy", move<char>},
      {"memmove", move<char>},
      {"wmemcpy", move<wchar_t>},
      {"wmemmove", move<wchar_t>},
      {"memset", set<char>},
      {"wmemset", set<wchar_t>},
      {"strlen", length<char>},
      {"wcslen", length<wchar_t>},
      {"memchr", find<char>},
      {"wmemchr", find<wchar_t>},
      {"memcmp", compare},
      {"abort", abortRun},
      {"__cxa_atexit", registerDestructor},
  };
  const Patch* patch = std::find_if(std::begin(kPatches), std::end(kPatches),
                                    [&](const Patch& p) { return p.symbol == symbol; });
  return patch != std::end(kPatches) ? patch->replacement : redirectionFor(symbol);
}

// The dynamic linker has already turned the addresses among these into absolute ones.
Address dynamicEntry(const ElfW(Dyn) * entries, ElfW(Sxword) tag) {
  while (entries->d_tag != DT_NULL && entries->d_tag != tag) ++entries;
  return entries->d_un.d_ptr;
}

void patchImports(Address base, const ElfW(Dyn) * dynamic) {
  const auto* symbols = pointerTo<const ElfW(Sym)>(dynamicEntry(dynamic, DT_SYMTAB));
  const auto* names = pointerTo<const char>(dynamicEntry(dynamic, DT_STRTAB));
  Address openPage = 0;
  for (const auto& [table, size] : {std::pair(DT_JMPREL, DT_PLTRELSZ), std::pair(DT_RELA, DT_RELASZ)}) {
    const std::span relocations(pointerTo<const ElfW(Rela)>(dynamicEntry(dynamic, table)),
                                dynamicEntry(dynamic, size) / sizeof(ElfW(Rela)));
    for (const ElfW(Rela) & relocation : relocations) {
      const auto type = ELF64_R_TYPE(relocation.r_info);
      if (type != R_X86_64_JUMP_SLOT && type != R_X86_64_GLOB_DAT) continue;
      const ElfW(Sym)& symbol = symbols[ELF64_R_SYM(relocation.r_info)];
      // Its calls of its own templates would otherwise reach the worker's instances, which are not patched.
      const bool isOwnCall = type == R_X86_64_JUMP_SLOT && symbol.st_shndx != SHN_UNDEF &&
                             ELF64_ST_BIND(symbol.st_info) == STB_WEAK;
      void* replacement =
          isOwnCall ? pointerTo(base + symbol.st_value) : replacementFor(names + symbol.st_name);
      if (replacement == nullptr) continue;
      const Address slot = base + relocation.r_offset;
      if (const Address page = alignDown(slot, kPageSize); std::exchange(openPage, page) != page) {
        protect({page, page + kPageSize}, PROT_READ | PROT_WRITE);
      }
      *pointerTo<void*>(slot) = replacement;
    }
  }
}

}  // namespace

void patchStandardLibrary() {
  for (const link_map* library = _r_debug.r_map; library != nullptr; library = library->l_next) {
    if (std::strstr(library->l_name, "/libstdc++.so") != nullptr)
      patchImports(library->l_addr, library->l_ld);
  }
}

}  // namespace saber::guards
