// saber-ir: all of saber's work on LLVM modules, in a process of its own so that a crash costs only one file.
#include <llvm/Bitcode/BitcodeReader.h>
#include <llvm/Bitcode/BitcodeWriter.h>
#include <llvm/IR/DiagnosticInfo.h>
#include <llvm/IR/DiagnosticPrinter.h>
#include <llvm/IR/Module.h>
#include <llvm/Support/CommandLine.h>
#include <llvm/Support/MemoryBuffer.h>
#include <llvm/TargetParser/Triple.h>
#include <sys/prctl.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <stdexcept>

#include "core/wire.h"
#include "host/channel.h"
#include "instrument/ir/compile/compile.h"
#include "instrument/ir/describe/describe.h"
#include "instrument/ir/describe/flow_builder.h"
#include "instrument/ir/describe/line_files.h"
#include "instrument/ir/describe/line_table_builder.h"
#include "instrument/ir/describe/path_remover.h"
#include "instrument/ir/mutate.h"
#include "instrument/ir/source/inventory.h"

namespace saber::ir {
namespace {

constexpr const char* kUsage =
    "usage: saber-ir describe IN.bc OUT.unit OUT.bc | saber-ir flow|lines IN.bc SYMBOL OUT | saber-ir "
    "compile "
    "IN.bc OUT.o [--optimise] | saber-ir mutate IN.bc FIRST OUT.sites OUT.bc | saber-ir serve";

bool isServing = false;

// Safe in a signal handler.
[[noreturn]] void fail(llvm::StringRef reason) {
  const llvm::StringRef line = reason.split('\n').first;
  if (isServing) {
    static std::array<char, 1024> reply = {static_cast<char>(Compiled::Failure)};
    const std::size_t size = std::string_view(line).copy(&reply[1], reply.size() - 1);
    host::sendMessage(host::kHelperChannel, {reply.data(), 1 + size});
  }
  std::ignore = write(STDERR_FILENO, line.data(), line.size());
  std::ignore = write(STDERR_FILENO, "\n", 1);
  _exit(1);
}

void reportCrashesAsFailures() {
  llvm::install_fatal_error_handler([](void*, const char* reason, bool) { fail(reason); });
  static std::array<char, 1 << 16> spare;  // the crash may be a stack overflow
  const stack_t stack{.ss_sp = spare.data(), .ss_size = spare.size()};
  sigaltstack(&stack, nullptr);
  struct sigaction action{};
  action.sa_handler = [](int) { fail("LLVM crashed on this module"); };
  action.sa_flags = SA_ONSTACK;
  for (const int crash : {SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGABRT, SIGTRAP})
    sigaction(crash, &action, nullptr);
}

std::unique_ptr<llvm::MemoryBuffer> load(const std::string& path) {
  auto bytes = llvm::MemoryBuffer::getFile(path);
  if (!bytes) throw std::runtime_error("cannot read " + path + ": " + bytes.getError().message());
  return std::move(*bytes);
}

// A module with its context. Where it can, the process exits without freeing them, which would take a tenth
// of its time.
class LoadedModule {
public:
  explicit LoadedModule(llvm::MemoryBufferRef bitcode) {
    context_.setDiscardValueNames(true);
    context_.setDiagnosticHandlerCallBack(&LoadedModule::diagnose, this);
    auto parsed = llvm::parseBitcodeFile(bitcode, context_);
    if (!parsed) {
      throw std::runtime_error(bitcode.getBufferIdentifier().str() +
                               " is not bitcode of LLVM 19: " + llvm::toString(parsed.takeError()));
    }
    module_ = std::move(*parsed);
    module_->setIsNewDbgInfoFormat(true);
    const llvm::Triple triple(module_->getTargetTriple());
    if (triple.getArch() != llvm::Triple::x86_64 || triple.isX32() || !triple.isOSBinFormatELF()) {
      throw std::runtime_error("it is compiled for " + triple.str() +
                               ", and saber runs only x86-64 Linux code");
    }
  }

  llvm::Module& operator*() { return *module_; }
  const std::string& firstError() const { return firstError_; }

private:
  static void diagnose(const llvm::DiagnosticInfo* diagnostic, void* self) {
    std::string& error = static_cast<LoadedModule*>(self)->firstError_;
    if (diagnostic->getSeverity() != llvm::DS_Error || !error.empty()) return;
    llvm::raw_string_ostream stream(error);
    llvm::DiagnosticPrinterRawOStream printer(stream);
    diagnostic->print(printer);
  }

  llvm::LLVMContext context_;
  std::unique_ptr<llvm::Module> module_;
  std::string firstError_;
};

void save(const std::string& path, llvm::StringRef bytes) {
  llvm::Error error = llvm::writeToOutput(path, [&](llvm::raw_ostream& stream) {
    stream << bytes;
    return llvm::Error::success();
  });
  if (error) throw std::runtime_error("cannot write " + llvm::toString(std::move(error)));
}

void saveModule(const std::string& path, const llvm::Module& module) {
  std::string bitcode;
  llvm::raw_string_ostream stream(bitcode);
  llvm::WriteBitcodeToFile(module, stream);
  save(path, bitcode);
}

[[noreturn]] void describeCommand(const std::string& input, const std::string& unit,
                                  const std::string& pruned) {
  LoadedModule module(*load(input));
  markSystemFolders(*module);
  prune(*module);
  PathRemover paths(*module);
  locateLineFiles(*module, paths.files());
  save(unit, wire::encode(describe(*module)));
  paths.removeFoldersOfFiles();
  saveModule(pruned, *module);
  _exit(0);
}

[[noreturn]] void mutateCommand(const std::string& input, std::uint64_t firstSite, const std::string& sites,
                                const std::string& mutated) {
  LoadedModule module(*load(input));
  save(sites, wire::encode(addMutants(*module, firstSite)));
  saveModule(mutated, *module);
  _exit(0);
}

template <class Question>
[[noreturn]] void functionCommand(const std::string& input, const std::string& symbol,
                                  const std::string& output, Question answerFor) {
  LoadedModule module(*load(input));
  llvm::Function* function = (*module).getFunction(symbol);
  if (!function || !function->getSubprogram()) fail("the module does not define " + symbol);
  save(output, wire::encode(answerFor(*function)));
  _exit(0);
}

std::string objectOf(llvm::MemoryBufferRef bitcode, Tier tier,
                     std::span<const std::uint32_t> unusedCopies = {}) {
  std::string error;
  // If inline assembly does not assemble, for example because it needs inlining, compile again without it.
  // Then only the calls that reach it fail.
  for (const Assembly assembly : {Assembly::Run, Assembly::Stop}) {
    LoadedModule module(bitcode);
    eraseFunctions(*module, unusedCopies);
    std::string object = compile(*module, tier, assembly);
    error = module.firstError();
    if (error.empty()) return object;
  }
  fail(error);
}

[[noreturn]] void compileCommand(const std::string& input, const std::string& output, Tier tier) {
  save(output, objectOf(*load(input), tier));
  _exit(0);
}

[[noreturn]] void serveCommand() {
  isServing = true;
  ::prctl(PR_SET_PDEATHSIG, SIGKILL);  // or a long compilation would outlive a saber that was killed
  while (const auto request = host::receiveMessage(host::kHelperChannel)) {
    const auto [tier, bitcode, unusedCopies] = wire::decode<CompileRequest>(*request);
    const std::string object = objectOf({bitcode, "the module"}, tier, unusedCopies);
    host::sendMessage(host::kHelperChannel, static_cast<char>(Compiled::Object) + object);
  }
  _exit(0);
}

}  // namespace
}  // namespace saber::ir

int main(int count, char** words) {
  using namespace saber::ir;
  reportCrashesAsFailures();
  // Otherwise the reader verifies the whole module, most of which is about to be dropped.
  const std::array options{"saber-ir", "-disable-auto-upgrade-debug-info"};
  llvm::cl::ParseCommandLineOptions(options.size(), options.data());

  const std::vector<std::string> arguments(words + 1, words + count);
  try {
    if (arguments.size() == 4 && arguments[0] == "describe")
      describeCommand(arguments[1], arguments[2], arguments[3]);
    if (arguments.size() == 4 && arguments[0] == "flow")
      functionCommand(arguments[1], arguments[2], arguments[3], flowOf);
    if (arguments.size() == 4 && arguments[0] == "lines")
      functionCommand(arguments[1], arguments[2], arguments[3], lineTableOf);
    if (arguments.size() == 5 && arguments[0] == "mutate")
      mutateCommand(arguments[1], std::stoull(arguments[2]), arguments[3], arguments[4]);
    if (arguments.size() == 1 && arguments[0] == "serve") serveCommand();
    const bool optimise = arguments.size() == 4 && arguments[3] == "--optimise";
    if ((arguments.size() == 3 || optimise) && arguments[0] == "compile") {
      compileCommand(arguments[1], arguments[2], optimise ? Tier::Optimised : Tier::Quick);
    }
  } catch (const std::exception& error) {
    fail(error.what());
  }
  fail(kUsage);
}
