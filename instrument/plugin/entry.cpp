// What `clang -fpass-plugin=saber-plugin.so` loads. It checks clang's version, and only then loads the
// passes, which another version would fail to link or crash in.
#include <dlfcn.h>
#include <llvm/Config/llvm-config.h>

#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <string>

namespace {

// A copy of llvm::PassPluginLibraryInfo, whose header would bring in LLVM's symbols.
struct PluginInfo {
  std::uint32_t interfaceVersion;
  const char* name;
  const char* version;
  void (*registerPasses)(void* passBuilder);
};

std::string fileHolding(void* address) {
  Dl_info info{};
  return dladdr(address, &info) != 0 && info.dli_fname ? info.dli_fname : "";
}

// Returns the LLVM version of the clang that loaded the plugin, or 0 if it is unknown.
unsigned hostMajorVersion() {
  if (void* getVersion = dlsym(RTLD_DEFAULT, "LLVMGetVersion")) {
    unsigned major = 0;
    reinterpret_cast<void (*)(unsigned*, unsigned*, unsigned*)>(getVersion)(&major, nullptr, nullptr);
    return major;
  }
  // Before LLVM 16 only the library's name tells: libLLVM-14.so.1.
  const std::string library = fileHolding(dlsym(RTLD_DEFAULT, "LLVMContextCreate"));
  const std::size_t digits = library.find_first_of("0123456789", library.rfind('/'));
  return digits == std::string::npos ? 0 : std::strtoul(library.c_str() + digits, nullptr, 10);
}

[[noreturn]] void fail(const std::string& message) {
  std::fprintf(stderr, "saber-plugin: error: %s\n", message.c_str());
  std::_Exit(EXIT_FAILURE);
}

}  // namespace

extern "C" PluginInfo llvmGetPassPluginInfo() {
  if (const unsigned host = hostMajorVersion(); host != LLVM_VERSION_MAJOR) {
    const std::string own = std::to_string(LLVM_VERSION_MAJOR);
    fail("this plugin is for clang " + own + ", but clang " +
         (host == 0 ? "of an older version" : std::to_string(host)) + " loaded it; compile with clang-" +
         own + " or saber-cc");
  }
  const std::string self = fileHolding(reinterpret_cast<void*>(&hostMajorVersion));
  void* passes = dlopen((self.substr(0, self.rfind('/') + 1) + "saber-passes.so").c_str(), RTLD_LAZY);
  void* describe = passes ? dlsym(passes, "saberPassesInfo") : nullptr;
  if (!describe) fail(std::string(dlerror()) + "; build or install saber again");
  return reinterpret_cast<PluginInfo (*)()>(describe)();
}
