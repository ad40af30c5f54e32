// Decides which of the libraries' symbols user code may use.
#include "runtime/guards/symbols.h"

#include <dlfcn.h>
#include <gnu/lib-names.h>

#include <algorithm>
#include <stdexcept>
#include <unordered_map>

#include "runtime/guards/blocked_symbols.h"
#include "runtime/guards/libc_models/models.h"
#include "runtime/guards/linking.h"

namespace saber::guards {
namespace {

// Most of the C library keeps state, makes system calls or follows pointers unchecked. These do none of that.
constexpr std::string_view kHarmlessInLibc[] = {
    "div",
    "ldiv",
    "lldiv",
    "imaxdiv",
    "htonl",
    "htons",
    "ntohl",
    "ntohs",
    "ffs",
    "ffsl",
    "ffsll",
    "isascii",
    "toascii",
    "difftime",
    "btowc",
    "wctob",
    "iswalnum",
    "iswalpha",
    "iswblank",
    "iswcntrl",
    "iswdigit",
    "iswgraph",
    "iswlower",
    "iswprint",
    "iswpunct",
    "iswspace",
    "iswupper",
    "iswxdigit",
    "towlower",
    "towupper",
    "wcwidth",
    "isinf",
    "isinff",
    "isinfl",
    "isnan",
    "isnanf",
    "isnanl",
    "__isinf",
    "__isinff",
    "__isinfl",
    "__isnan",
    "__isnanf",
    "__isnanl",
    "getpagesize",
    "__ctype_get_mb_cur_max",
    "localeconv",
    "in6addr_any",
    "in6addr_loopback",
    "inet_lnaof",
    "inet_netof",
    "inet_makeaddr",
    "gnu_dev_major",
    "gnu_dev_minor",
    "gnu_dev_makedev",
    "strerrorname_np",
    "strerrordesc_np",
    "sigabbrev_np",
    "sigdescr_np",
    "finite",
    "finitef",
    "finitel",
};

// The functions of <stdbit.h>.
constexpr std::string_view kHarmlessPrefixInLibc = "stdc_";

// In the other libraries, everything is allowed except the symbols with these prefixes.
constexpr std::string_view kHarmfulElsewhere[] = {
    "_ZNSt6locale6global",
    // These two run at the end of a thread, through a key that the library would keep beyond the call.
    "_ZSt25notify_all_at_thread_exit",
    "_ZNSt13__future_base13_State_baseV211_Make_ready",
    // These load the time zones, which the library would keep beyond the call.
    "_ZNSt6chrono8get_tzdb",
    "_ZNSt6chrono13get_tzdb_list",
    "_ZNSt6chrono11reload_tzdb",
    "_ZNSt6chrono11locate_zone",
    "_ZNSt6chrono12current_zone",
    "__register_frame",
    "__deregister_frame",
    "feenableexcept",
    "fegetexceptflag",  // the exception flags are those that the worker left
    "fetestexcept",
};

// Operators new and delete, in all their forms.
constexpr std::string_view kAllocationOperators[] = {"_Znwm", "_Znam", "_ZdlPv", "_ZdaPv"};

struct Model {
  void* address;
  Precedence precedence;
};

std::unordered_map<std::string_view, Model> models;
void* libc = nullptr;
void* libm = nullptr;
void* libstdcxx = nullptr;
void* libgcc = nullptr;

void* open(const char* name) {
  void* library = dlopen(name, RTLD_NOW);
  if (library == nullptr) throw std::runtime_error(dlerror());
  return library;
}

bool startsWithAny(std::string_view symbol, std::span<const std::string_view> prefixes) {
  return std::any_of(prefixes.begin(), prefixes.end(),
                     [&](std::string_view prefix) { return symbol.starts_with(prefix); });
}

}  // namespace

void addModel(std::string_view symbol, void* address, Precedence precedence) {
  models[symbol] = {address, precedence};
}

void openLibraries() {
  libc = open(LIBC_SO);
  libm = open(LIBM_SO);
  libgcc = open(LIBGCC_S_SO);
  libstdcxx = open("libstdc++.so.6");
  // The environment comes first, because it sets the time zone.
  for (const auto add : {addEnvironment,
                         addRuntime,
                         addControl,
                         addJumps,
                         addMemoryFunctions,
                         addStringFunctions,
                         addCharacterClasses,
                         addNumberFunctions,
                         addSorting,
                         addPrinting,
                         addScanning,
                         addFileFunctions,
                         addFileOpening,
                         addDescriptorFunctions,
                         addPathFunctions,
                         addDirectoryFunctions,
                         addIostreams,
                         addClocks,
                         addRandomness,
                         addLocks,
                         addThreads,
                         addWaiting,
                         addTrees,
                         addMessages,
                         addLocales,
                         addPatterns,
                         addOptionParsing,
                         addNetworkAddresses,
                         addSearching,
                         addMappings,
                         addCompilerSupport}) {
    add();
  }
}

void* reservedSymbol(const std::string& symbol) {
  if (startsWithAny(symbol, kAllocationOperators)) return dlsym(libstdcxx, symbol.c_str());
  const auto model = models.find(symbol);
  const bool isReserved = model != models.end() && model->second.precedence == Precedence::BeforeCodeBase;
  return isReserved ? model->second.address : nullptr;
}

void* librarySymbol(const std::string& symbol) {
  if (const auto model = models.find(symbol); model != models.end()) return model->second.address;

  void* inLibc = dlsym(libc, symbol.c_str());
  for (void* library : {libm, libgcc, libstdcxx}) {
    void* address = dlsym(library, symbol.c_str());  // searches the library's dependencies too
    if (address == nullptr || address == inLibc) continue;
    return startsWithAny(symbol, kHarmfulElsewhere) ? blockedSymbolAddress(Ending::Forbidden, symbol)
                                                    : address;
  }
  if (inLibc == nullptr) return nullptr;
  const bool isHarmless =
      symbol.starts_with(kHarmlessPrefixInLibc) || std::ranges::count(kHarmlessInLibc, symbol) != 0;
  return isHarmless ? inLibc : blockedSymbolAddress(Ending::Forbidden, symbol);
}

void* unresolvedSymbol(const std::string& symbol) {
  return blockedSymbolAddress(Ending::Unresolved, symbol);
}

}  // namespace saber::guards
