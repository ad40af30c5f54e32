// What differs between the versions of Catch2 that may be installed.
#pragma once

#include <string>

namespace saber::testing {

#if __has_include(<catch2/catch_test_macros.hpp>)
inline constexpr bool kHasCatch2Version3 = true;
#else
inline constexpr bool kHasCatch2Version3 = false;
#endif

inline const std::string kCatch2Include =
    kHasCatch2Version3 ? "#include <catch2/catch_test_macros.hpp>" : "#include <catch2/catch.hpp>";
// For a source file that defines CATCH_CONFIG_MAIN.
inline const std::string kCatch2Libraries = kHasCatch2Version3 ? "-lCatch2Main -lCatch2" : "";

}  // namespace saber::testing
