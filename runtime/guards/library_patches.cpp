#include "runtime/guards/library_patches.h"

#include <cxxabi.h>
#include <link.h>
#include <pthread.h>
#include <sys/mman.h>

#include <algorithm>
#include <clocale>
#include <cstdlib>
#include <cwchar>
#include <span>
#include <utility>

#include "runtime/guards/access.h"
#include "runtime/guards/call.h"
#include "runtime/guards/libc_models/checked_text.h"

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

std::FILE* openUnlessRunning(const char* path, const char* mode) {
  if (call.inUserCode) endAsForbidden("fopen");
  return std::fopen(path, mode);
}

locale_t newLocaleUnlessRunning(int categories, const char* name, locale_t base) {
  if (call.inUserCode) endAsForbidden("newlocale");
  return newlocale(categories, name, base);
}

char* getEnvironment(const char* name) {
  return call.inUserCode ? nullptr : std::getenv(name);
}

int registerDestructor(void (*destructor)(void*), void* object, void* library) {
  return call.inUserCode ? 0 : __cxxabiv1::__cxa_atexit(destructor, object, library);
}

[[noreturn]] void abortRun() {
  if (call.inUserCode) endRun(Ending::Aborted, Cause::CallsAbort);
  std::abort();
}

struct Patch {
  template <class Function>
  Patch(std::string_view name, Function* function)
      : symbol(name), replacement(reinterpret_cast<void*>(function)) {}

  std::string_view symbol;
  void* replacement;
};

void* replacementFor(std::string_view symbol) {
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
      {"fopen64", openUnlessRunning},
      {"__newlocale", newLocaleUnlessRunning},
      {"getenv", getEnvironment},
      {"__cxa_atexit", registerDestructor},
  };
  const Patch* patch = std::find_if(std::begin(kPatches), std::end(kPatches),
                                    [&](const Patch& p) { return p.symbol == symbol; });
  return patch != std::end(kPatches) ? patch->replacement : nullptr;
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
