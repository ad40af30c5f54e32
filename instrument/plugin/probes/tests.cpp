// Where single tests begin and end.
//
// GoogleTest is often a library that was built without the plugin, so its probes go into the user's code:
// each test is an object that derives from testing::Test. Catch2 and doctest are compiled with the tests, so
// theirs go into the framework, and find its fields by their debug information.
#include <llvm/IR/DebugInfoMetadata.h>

#include <optional>

#include "core/recording.h"
#include "instrument/ir/source/names.h"
#include "instrument/plugin/probes/probes.h"
#include "runtime/recorder/hooks.h"

namespace saber::instrument {
namespace {

struct FoundField {
  std::uint64_t offset;
  const llvm::DIType* type;
};

// In a class, a reference to one, or one of its bases.
std::optional<FoundField> findField(const llvm::DIType* type, llvm::StringRef name) {
  type = ir::bare(type).type;
  if (const auto* reference = dyn_cast_or_null<llvm::DIDerivedType>(type))
    return findField(reference->getBaseType(), name);
  const auto* record = dyn_cast_or_null<llvm::DICompositeType>(type);
  if (!record) return std::nullopt;
  for (const llvm::DINode* element : record->getElements()) {
    const auto* member = dyn_cast<llvm::DIDerivedType>(element);
    if (!member) continue;
    const std::uint64_t offset = member->getOffsetInBits() / 8;
    if (member->getName() == name) return FoundField{offset, member->getBaseType()};
    if (member->getTag() != llvm::dwarf::DW_TAG_inheritance) continue;
    if (auto found = findField(member->getBaseType(), name))
      return FoundField{offset + found->offset, found->type};
  }
  return std::nullopt;
}

// Position 0 is the result, and 1 is `this`.
const llvm::DIType* signatureType(const llvm::Function& function, unsigned position) {
  const llvm::DISubprogram* source = function.getSubprogram();
  if (!source || position >= source->getType()->getTypeArray().size()) return nullptr;
  return source->getType()->getTypeArray()[position];
}

class TestProbes {
public:
  TestProbes(ProbeBuilder& builder, llvm::Module& module)
      : builder_(builder), module_(module), null_(llvm::ConstantPointerNull::get(builder.getPtrTy())) {}

  void addToGoogleTest() {
    for (llvm::CallBase* call : callsOf("_ZN7testing4TestC2Ev")) {
      builder_.moveBefore(call);
      builder_.onlyIfRecording();
      llvm::Value* tests = callFramework("_ZN7testing8UnitTest11GetInstanceEv", builder_.getPtrTy());
      llvm::Value* info =
          callFramework("_ZNK7testing8UnitTest17current_test_infoEv", builder_.getPtrTy(), tests);
      builder_.onlyIf(builder_.CreateIsNotNull(info));
      // Every version's TestInfo starts with the suite's name and the test's, as std::strings.
      constexpr std::uint64_t kStringSize = 32;
      begin(call->getArgOperand(0), Framework::GoogleTest, pointerAt(info, 0), pointerAt(info, kStringSize));
    }
    for (llvm::CallBase* call : callsOf("_ZN7testing4TestD2Ev")) {
      builder_.moveBefore(call);
      builder_.onlyIfRecording();
      llvm::Value* fatal = callFramework("_ZN7testing4Test15HasFatalFailureEv", builder_.getInt1Ty());
      llvm::Value* other = callFramework("_ZN7testing4Test18HasNonfatalFailureEv", builder_.getInt1Ty());
      end(call->getArgOperand(0), builder_.CreateOr(fatal, other));
    }
  }

  // Totals RunContext::runTest(TestCase const&)
  void addToCatch() {
    llvm::Function* run = module_.getFunction("_ZN5Catch10RunContext7runTestERKNS_8TestCaseE");
    if (!run || run->isDeclaration() || run->arg_size() != 3) return;
    const auto name = findField(signatureType(*run, 2), "name");
    const auto cases = findField(signatureType(*run, 0), "testCases");
    const auto failed = cases ? findField(cases->type, "failed") : std::nullopt;
    if (!name || !failed) return;

    builder_.moveBefore(endOfPrologue(*run));
    builder_.onlyIfRecording();
    begin(null_, Framework::Catch2, null_, pointerAt(run->getArg(2), name->offset));
    for (llvm::ReturnInst* exit : returnsOf(*run)) {
      builder_.moveBefore(exit);
      builder_.onlyIfRecording();
      llvm::Value* count = builder_.offsetFrom(run->getArg(0), cases->offset + failed->offset);
      end(null_, builder_.CreateIsNotNull(builder_.CreateLoad(builder_.getInt64Ty(), count)));
    }
  }

  // Each reporter's test_case_start(const TestCaseData&) and test_case_end(const CurrentTestCaseStats&).
  void addToDoctest() {
    for (llvm::Function& function : module_) {
      if (!function.getName().contains("7doctest") || !function.getSubprogram() || function.arg_size() != 2)
        continue;
      const llvm::StringRef method = function.getSubprogram()->getName();
      const bool starts = method == "test_case_start";
      if (function.isDeclaration() || (!starts && method != "test_case_end")) continue;
      const auto field = findField(signatureType(function, 2), starts ? "m_name" : "testCaseSuccess");
      if (!field) continue;

      builder_.moveBefore(endOfPrologue(function));
      builder_.onlyIfRecording();
      if (starts) {
        begin(null_, Framework::Doctest, null_, pointerAt(function.getArg(1), field->offset));
      } else {
        llvm::Value* passed = builder_.offsetFrom(function.getArg(1), field->offset);
        end(null_, builder_.CreateIsNull(builder_.CreateLoad(builder_.getInt8Ty(), passed)));
      }
    }
  }

private:
  llvm::SmallVector<llvm::CallBase*> callsOf(llvm::StringRef symbol) {
    llvm::SmallVector<llvm::CallBase*> calls;
    if (llvm::Function* callee = module_.getFunction(symbol)) {
      for (llvm::User* user : callee->users()) {
        auto* call = dyn_cast<llvm::CallBase>(user);
        if (call && call->getCalledOperand() == callee) calls.push_back(call);
      }
    }
    return calls;
  }

  llvm::Value* callFramework(llvm::StringRef symbol, llvm::Type* result,
                             llvm::ArrayRef<llvm::Value*> arguments = {}) {
    const llvm::SmallVector<llvm::Type*> types(arguments.size(), builder_.getPtrTy());
    return builder_.CreateCall(
        module_.getOrInsertFunction(symbol, llvm::FunctionType::get(result, types, false)), arguments);
  }

  // Also the characters of a std::string.
  llvm::Value* pointerAt(llvm::Value* object, std::uint64_t offset) {
    return builder_.CreateLoad(builder_.getPtrTy(), builder_.offsetFrom(object, offset));
  }

  void begin(llvm::Value* fixture, Framework framework, llvm::Value* suite, llvm::Value* name) {
    builder_.callHook(offsetof(recorder::Hooks, beginTest), builder_.getVoidTy(),
                      {fixture, builder_.getInt64(static_cast<std::uint64_t>(framework)), suite, name});
  }

  void end(llvm::Value* fixture, llvm::Value* failed) {
    builder_.callHook(offsetof(recorder::Hooks, endTest), builder_.getVoidTy(),
                      {fixture, builder_.CreateZExt(failed, builder_.getInt64Ty())});
  }

  ProbeBuilder& builder_;
  llvm::Module& module_;
  llvm::Value* null_;
};

bool usesKnownStrings(const llvm::Module& module) {
  return llvm::any_of(
      module, [](const llvm::Function& function) { return function.getName().contains("St7__cxx11"); });
}

}  // namespace

void probeTests(ProbeBuilder& builder, llvm::Module& module) {
  TestProbes probes(builder, module);
  probes.addToDoctest();
  if (!usesKnownStrings(module)) return;
  probes.addToGoogleTest();
  probes.addToCatch();
}

}  // namespace saber::instrument
