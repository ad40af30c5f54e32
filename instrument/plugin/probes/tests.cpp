// Where single tests begin and end.
//
// GoogleTest is often a library that was built without the plugin, so its probes go into the user's code:
// each test is an object that derives from testing::Test. Catch2 and doctest are compiled with the tests, so
// theirs go into the framework, and find its fields by their debug information. For a prebuilt Catch2 3, see
// runtime/catch2/.
#include <llvm/IR/DebugInfoMetadata.h>

#include <optional>

#include "core/recording.h"
#include "instrument/ir/source/names.h"
#include "instrument/plugin/probes/probes.h"
#include "runtime/catch2/linking.h"
#include "runtime/recorder/hooks.h"

namespace saber::instrument {
namespace {

struct FoundField {
  std::uint64_t offset;
  const llvm::DIType* type;
};

// Finds a field in a class or one of its bases. `type` may be a reference to the class.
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

constexpr const char* kUnitTestInstance = "_ZN7testing8UnitTest11GetInstanceEv";
constexpr const char* kHasFatalFailure = "_ZN7testing4Test15HasFatalFailureEv";

// kSuiteSetUp or kSuiteTearDown for a fixture's function that GoogleTest calls once for the suite, and
// otherwise empty.
std::string_view roleInSuite(const llvm::Function& function) {
  const llvm::DISubprogram* source = function.getSubprogram();
  if (!source || function.isDeclaration() || !function.arg_empty() ||
      recorder::belongsToAFramework(function.getName()))
    return {};
  const llvm::StringRef name = source->getName();
  if (name == "SetUpTestSuite" || name == "SetUpTestCase") return kSuiteSetUp;
  return name == "TearDownTestSuite" || name == "TearDownTestCase" ? kSuiteTearDown : "";
}

class TestProbes {
public:
  TestProbes(ProbeBuilder& builder, llvm::Module& module)
      : builder_(builder), module_(module), null_(llvm::ConstantPointerNull::get(builder.getPtrTy())) {}

  void addToGoogleTest() {
    for (llvm::CallBase* call : callsOf("_ZN7testing4TestC2Ev")) {
      builder_.moveBefore(call);
      builder_.onlyIfRecording();
      llvm::Value* info = currentTestInfo();
      builder_.onlyIf(builder_.CreateIsNotNull(info));
      // Every version's TestInfo starts with the suite's name and the test's, as std::strings.
      constexpr std::uint64_t kStringSize = 32;
      begin(call->getArgOperand(0), Framework::GoogleTest, pointerAt(info, 0), pointerAt(info, kStringSize));
    }
    for (llvm::CallBase* call : callsOf("_ZN7testing4TestD2Ev")) {
      builder_.moveBefore(call);
      builder_.onlyIfRecording();
      // If a fixture's constructor throws, GoogleTest learns of it only after this destructor has run.
      llvm::Value* exceptions = builder_.CreateCall(
          module_.getOrInsertFunction("_ZSt19uncaught_exceptionsv", builder_.getInt32Ty()));
      llvm::Value* failed = builder_.CreateOr(builder_.CreateIsNotNull(exceptions), hasFailure());
      end(call->getArgOperand(0), outcomeOf(failed, isSkipped()));
    }
    llvm::SmallVector<std::pair<llvm::Function*, std::string_view>> suiteFunctions;
    for (llvm::Function& function : module_) {
      if (const std::string_view role = roleInSuite(function); !role.empty())
        suiteFunctions.emplace_back(&function, role);
    }
    for (const auto& [function, role] : suiteFunctions) addToSuiteFunction(*function, role);
  }

  // Totals RunContext::runTest(TestCase const&). Since version 3 it takes a handle, which points to the name.
  void addToCatch() {
    llvm::Function* run = module_.getFunction(SABER_CATCH2_RUN_TEST);
    if (!run) run = module_.getFunction("_ZN5Catch10RunContext7runTestERKNS_8TestCaseE");
    if (!run || run->isDeclaration() || run->arg_size() != 3) return;
    const auto info = findField(signatureType(*run, 2), "m_info");
    const auto name = findField(info ? info->type : signatureType(*run, 2), "name");
    const auto cases = findField(signatureType(*run, 0), "testCases");
    const auto failed = cases ? findField(cases->type, "failed") : std::nullopt;
    if (!name || !failed) return;
    const auto skipped = findField(cases->type, "skipped");

    builder_.moveBefore(endOfPrologue(*run));
    builder_.onlyIfRecording();
    llvm::Value* test = info ? pointerAt(run->getArg(2), info->offset) : run->getArg(2);
    begin(null_, Framework::Catch2, null_, pointerAt(test, name->offset));
    const auto hasAny = [&](const FoundField& count) {
      llvm::Value* place = builder_.offsetFrom(run->getArg(0), cases->offset + count.offset);
      return builder_.CreateIsNotNull(builder_.CreateLoad(builder_.getInt64Ty(), place));
    };
    for (llvm::ReturnInst* exit : returnsOf(*run)) {
      builder_.moveBefore(exit);
      builder_.onlyIfRecording();
      end(null_, outcomeOf(hasAny(*failed), skipped ? hasAny(*skipped) : nullptr));
    }
  }

  // Each reporter's test_case_start(const TestCaseData&) and test_case_end(const CurrentTestCaseStats&).
  void addToDoctest() {
    for (llvm::Function& function : module_) {
      if (!function.getName().contains("7doctest") || !function.getSubprogram() || function.arg_size() != 2)
        continue;
      if (function.isDeclaration()) continue;
      const llvm::StringRef method = function.getSubprogram()->getName();
      if (method == "test_case_start") addToDoctestStart(function);
      if (method == "test_case_end") addToDoctestEnd(function);
    }
  }

private:
  void addToDoctestStart(llvm::Function& function) {
    const auto name = findField(signatureType(function, 2), "m_name");
    const auto suite = findField(signatureType(function, 2), "m_test_suite");
    if (!name || !suite) return;
    builder_.moveBefore(endOfPrologue(function));
    builder_.onlyIfRecording();
    llvm::Value* data = function.getArg(1);
    begin(null_, Framework::Doctest, pointerAt(data, suite->offset), pointerAt(data, name->offset));
  }

  void addToDoctestEnd(llvm::Function& function) {
    const auto success = findField(signatureType(function, 2), "testCaseSuccess");
    const auto flags = findField(signatureType(function, 2), "failure_flags");
    if (!success && !flags) return;
    builder_.moveBefore(endOfPrologue(function));
    builder_.onlyIfRecording();
    llvm::Value* field = builder_.offsetFrom(function.getArg(1), (success ? success : flags)->offset);
    if (success)
      return end(null_, outcomeOf(builder_.CreateIsNull(builder_.CreateLoad(builder_.getInt8Ty(), field))));

    // Before 2.4.7 there are only the reasons for a failure. ShouldHaveFailedAndDid, FailedExactlyNumTimes
    // and CouldHaveFailedAndDid excuse the others.
    constexpr std::uint64_t kExcuses = 64 | 256 | 512;
    llvm::Value* reasons = builder_.CreateLoad(builder_.getInt32Ty(), field);
    llvm::Value* isUnexcused = builder_.CreateIsNull(builder_.CreateAnd(reasons, kExcuses));
    end(null_, outcomeOf(builder_.CreateAnd(builder_.CreateIsNotNull(reasons), isUnexcused)));
  }

  // If it throws it never ends, which the reader of the log takes as a failure.
  void addToSuiteFunction(llvm::Function& function, std::string_view role) {
    const llvm::SmallVector<llvm::ReturnInst*> exits = returnsOf(function);
    llvm::Value* identity = builder_.CreateGlobalString(role.substr(1), "saber.role", 0, &module_);
    // The address identifies the function, so it must not be merged with that of a base class's function,
    // which this one may call.
    cast<llvm::GlobalVariable>(identity)->setUnnamedAddr(llvm::GlobalValue::UnnamedAddr::None);
    const auto onlyIfBetweenTests = [&] {
      builder_.onlyIfRecording();
      builder_.onlyIf(builder_.CreateIsNotNull(frameworkFunction(kUnitTestInstance, builder_.getPtrTy(), 0)));
      builder_.onlyIf(builder_.CreateIsNull(currentTestInfo()));
    };

    builder_.moveBefore(endOfPrologue(function));
    onlyIfBetweenTests();
    // A failure so far belongs to the set-up, and must not be counted for the tear-down too.
    builder_.onlyIf(builder_.CreateNot(hasFailure()));
    // GoogleTest before 1.10 has only the second.
    llvm::Value* suite = callEither("_ZNK7testing8UnitTest18current_test_suiteEv",
                                    "_ZNK7testing8UnitTest17current_test_caseEv", builder_.getPtrTy(),
                                    callFramework(kUnitTestInstance, builder_.getPtrTy()));
    builder_.onlyIf(builder_.CreateIsNotNull(suite));
    // Every version's TestSuite has its name right after the vtable pointer.
    begin(identity, Framework::GoogleTest, pointerAt(suite, sizeof(void*)), identity);
    for (llvm::ReturnInst* exit : exits) {
      builder_.moveBefore(exit);
      onlyIfBetweenTests();
      end(identity, outcomeOf(hasFailure()));
    }
  }

  llvm::Value* currentTestInfo() {
    return callFramework("_ZNK7testing8UnitTest17current_test_infoEv", builder_.getPtrTy(),
                         callFramework(kUnitTestInstance, builder_.getPtrTy()));
  }

  llvm::Value* hasFailure() {
    llvm::Value* fatal = callFramework(kHasFatalFailure, builder_.getInt1Ty());
    return builder_.CreateOr(fatal,
                             callFramework("_ZN7testing4Test18HasNonfatalFailureEv", builder_.getInt1Ty()));
  }

  // GoogleTest before 1.10 has no IsSkipped. The fallback returns false for any test that has not failed.
  llvm::Value* isSkipped() {
    return callEither("_ZN7testing4Test9IsSkippedEv", kHasFatalFailure, builder_.getInt1Ty());
  }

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

  // Declares a function whose arguments are all pointers. A new declaration is weak, so that the program
  // links with any version of GoogleTest.
  llvm::Function* frameworkFunction(llvm::StringRef symbol, llvm::Type* result, std::size_t argumentCount) {
    if (llvm::Function* known = module_.getFunction(symbol)) return known;
    const llvm::SmallVector<llvm::Type*> types(argumentCount, builder_.getPtrTy());
    return llvm::Function::Create(llvm::FunctionType::get(result, types, false),
                                  llvm::GlobalValue::ExternalWeakLinkage, symbol, module_);
  }

  llvm::Value* callFramework(llvm::StringRef symbol, llvm::Type* result,
                             llvm::ArrayRef<llvm::Value*> arguments = {}) {
    return builder_.CreateCall(frameworkFunction(symbol, result, arguments.size()), arguments);
  }

  // Calls `fallback` if the program does not have `symbol`.
  llvm::Value* callEither(llvm::StringRef symbol, llvm::StringRef fallback, llvm::Type* result,
                          llvm::ArrayRef<llvm::Value*> arguments = {}) {
    llvm::Function* wanted = frameworkFunction(symbol, result, arguments.size());
    llvm::Value* callee = builder_.CreateSelect(builder_.CreateIsNotNull(wanted), wanted,
                                                frameworkFunction(fallback, result, arguments.size()));
    return builder_.CreateCall(wanted->getFunctionType(), callee, arguments);
  }

  // Loads a pointer. For a std::string, that is the pointer to its characters.
  llvm::Value* pointerAt(llvm::Value* object, std::uint64_t offset) {
    return builder_.CreateLoad(builder_.getPtrTy(), builder_.offsetFrom(object, offset));
  }

  void begin(llvm::Value* fixture, Framework framework, llvm::Value* suite, llvm::Value* name) {
    builder_.callHook(offsetof(recorder::Hooks, beginTest), builder_.getVoidTy(),
                      {fixture, builder_.getInt64(static_cast<std::uint64_t>(framework)), suite, name});
  }

  llvm::Value* constant(TestOutcome outcome) {
    return builder_.getInt64(static_cast<std::uint64_t>(outcome));
  }

  llvm::Value* outcomeOf(llvm::Value* failed, llvm::Value* skipped = nullptr) {
    llvm::Value* otherwise = constant(TestOutcome::Passed);
    if (skipped) otherwise = builder_.CreateSelect(skipped, constant(TestOutcome::Skipped), otherwise);
    return builder_.CreateSelect(failed, constant(TestOutcome::Failed), otherwise);
  }

  void end(llvm::Value* fixture, llvm::Value* outcome) {
    builder_.callHook(offsetof(recorder::Hooks, endTest), builder_.getVoidTy(), {fixture, outcome});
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
