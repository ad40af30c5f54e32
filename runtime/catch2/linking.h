// How saber-catch2.o gets into a test program. cmake/package/SaberConfig.cmake gives the linker the same.
#pragma once

// Catch::Totals Catch::RunContext::runTest(const Catch::TestCaseHandle&), which runs one test case with all
// of its sections in Catch2 3. It is a macro because assembler names must be literals.
#define SABER_CATCH2_RUN_TEST "_ZN5Catch10RunContext7runTestERKNS_14TestCaseHandleE"

namespace saber::recorder {

inline constexpr const char* kCatch2Object = "saber-catch2.o";
inline constexpr const char* kCatch2LinkerFlag = "--wrap=" SABER_CATCH2_RUN_TEST;

}  // namespace saber::recorder
