// Each model of a library function must answer as the C library does, wherever that is defined.
#include <arpa/inet.h>
#include <fcntl.h>
#include <getopt.h>
#include <gmock/gmock.h>
#include <regex.h>
#include <search.h>
#include <sys/mman.h>
#include <sys/stat.h>

#include <array>
#include <cctype>
#include <climits>
#include <csetjmp>
#include <cstdarg>
#include <cstdlib>
#include <ctime>
#include <cwchar>
#include <iomanip>
#include <optional>
#include <set>

#include "tests/guards/guarded.h"

namespace saber::testing {
namespace {

using guards::Ending;
using LibcModels = Guarded;

int sign(int number) {
  return (number > 0) - (number < 0);
}

TEST_F(LibcModels, StringFunctionsAgreeWithTheLibrary) {
  const std::string longText = std::string(150, 'a') + "b";
  const std::vector<const char*> texts{"",    "a",   "A",    "ab",  "abc",
                                       "bca", "a,b", "\xff", "aab", longText.c_str()};
  for (const char* first : texts) {
    for (const char* second : texts) {
      SCOPED_TRACE(std::string(first) + " and " + second);
      guards::begin({});
      char* a = textInArena(first);
      char* b = textInArena(second);
      EXPECT_EQ(call<std::size_t>("strlen", a), std::strlen(a));
      EXPECT_EQ(sign(call<int>("strcmp", a, b)), sign(std::strcmp(a, b)));
      EXPECT_EQ(sign(call<int>("strncmp", a, b, 2L)), sign(std::strncmp(a, b, 2)));
      EXPECT_EQ(sign(call<int>("strcasecmp", a, b)), sign(strcasecmp(a, b)));
      EXPECT_EQ(call<void*>("strchr", a, *b), std::strchr(a, *b));
      EXPECT_EQ(call<void*>("strrchr", a, *b), std::strrchr(a, *b));
      EXPECT_EQ(call<void*>("strstr", a, b), std::strstr(a, b));
      EXPECT_EQ(call<void*>("strcasestr", a, b), strcasestr(a, b));
      EXPECT_EQ(call<void*>("strpbrk", a, b), std::strpbrk(a, b));
      EXPECT_EQ(call<void*>("memchr", a, *b, std::strlen(a)), std::memchr(a, *b, std::strlen(a)));
      EXPECT_EQ(call<std::size_t>("strspn", a, b), std::strspn(a, b));
      EXPECT_EQ(call<std::size_t>("strcspn", a, b), std::strcspn(a, b));
      std::byte* buffer = guards::allocateGrowableBuffer(0, 400);
      EXPECT_EQ(call<char*>("strcat", call<char*>("strcpy", buffer, a), b), std::string(first) + second);
      EXPECT_EQ(guards::growableBufferSize(buffer), std::strlen(a) + std::strlen(b) + 1);
    }
  }
}

TEST_F(LibcModels, ReadOnlyAsFarAsTheyMust) {
  char* unterminated = bytesInArena("abc");
  EXPECT_EQ(outcomeOfCall("strlen", unterminated), "reads out of bounds");
  EXPECT_EQ(outcomeOfCall("strcmp", unterminated, "abc"), "reads out of bounds");
  EXPECT_EQ(outcomeOfCall("strcpy", unterminated, "abc"), "writes out of bounds");
  EXPECT_EQ(outcomeOfCall("atoi", bytesInArena("12")), "reads out of bounds");
  EXPECT_EQ(outcomeOfCall("printf", "%s", unterminated), "reads out of bounds");
  EXPECT_EQ(call("strnlen", unterminated, 3L), 3);
  EXPECT_EQ(call<int>("strncmp", unterminated, "abcd", 3L), 0);
  EXPECT_EQ(call<void*>("memchr", unterminated, 'c', 100L), unterminated + 2);
  EXPECT_EQ(call<int>("printf", "%.3s", unterminated), 3);
}

TEST_F(LibcModels, ForgetTheTokenOfTheLastCall) {
  EXPECT_STREQ(call<char*>("strtok", textInArena(",a,,b,c"), ","), "a");
  EXPECT_STREQ(call<char*>("strtok", nullptr, ","), "b");
  guards::begin({});
  EXPECT_EQ(outcomeOfCall("strtok", nullptr, ","), "reads through a null pointer");
}

TEST_F(LibcModels, RefuseWhatIsUndefined) {
  EXPECT_EQ(call<int>("abs", -5), 5);
  EXPECT_EQ(outcomeOfCall("abs", INT_MIN), "overflows");
  EXPECT_EQ(call<int>("atoi", " -42x"), -42);
  EXPECT_EQ(outcomeOfCall("atoi", "2147483648"), "overflows");
  EXPECT_EQ(call<int>("toupper", 'a'), 'A');
  EXPECT_EQ(outcomeOfCall("isalpha", 256), "classifies a value that is no character");

  const unsigned short* table = *call<const unsigned short**>("__ctype_b_loc");
  EXPECT_EQ(std::memcmp(table - 128, *__ctype_b_loc() - 128, 384 * sizeof *table), 0);
  EXPECT_EQ(guards::readableBytes(table - 128, 1000), 384 * sizeof *table);
  EXPECT_EQ(guards::readableBytes(table - 129, 1), 0U);
}

TEST_F(LibcModels, PrintAsTheLibraryDoes) {
  const auto check = [](const char* format, auto... arguments) {
    char expected[200];
    const int length = std::snprintf(expected, sizeof expected, format, arguments...);
    auto* text = reinterpret_cast<char*>(guards::allocateGrowableBuffer(0, 200));
    EXPECT_EQ(call<int>("sprintf", text, format, arguments...), length);
    EXPECT_STREQ(text, expected);
  };
  check("%d|%5d|%-5d|%05d|%+d|%.3d|%%", 1, 2, 3, -4, 5, 6);
  check("%hhd %hu %lld %zx %#o %c", 300, 70000, -(1LL << 40), SIZE_MAX, 8, 'x');
  check("%f %.2e %g %10.3Lf %a", 1.5, 12345.678, 1e-7, 2.25L, 0.5);
  check("[%s] [%5s] [%-5s] [%.2s] [%*d] [%.*s] %ls", "a", "b", "c", "def", -4, 1, 1, "xyz", L"wide");
  check("%2$s %1$d %3$.1f %1$*4$d %5$Lg", 7, "two", 3.25, 5, 0.5L);
  check("[%S] [%-3c] [%3lc] [%05s] [%'d] [%p]", L"wide", 'a', L'b', "c", 12345, nullptr);
  check("%d %d %d %d %d %d %d %g %g %g %g %g %g %g %g %g %Lg %d", 1, 2, 3, 4, 5, 6, 7, 1., 2., 3., 4., 5., 6.,
        7., 8., 9., 1.L, 8);
  EXPECT_EQ(call<int>("printf", "%ls", L"\u20ac"), -1);
  EXPECT_NE(outcomeOfCall("printf", "%1$d %d", 1, 2), "returns");
  EXPECT_EQ(outcomeOfCall("vprintf", "%d", guards::allocate(sizeof(std::va_list))),
            "reads through a null pointer");

  auto* wide = reinterpret_cast<wchar_t*>(guards::allocate(16 * sizeof(wchar_t)));
  EXPECT_EQ(call<int>("swprintf", wide, 16L, L"\u20ac%3d %s %ls", 5, "a", L"\u00e9"), 8);
  EXPECT_STREQ(wide, L"\u20ac  5 a \u00e9");
  EXPECT_EQ(call<int>("swprintf", wide, 2L, L"%d", 10), -1);
  EXPECT_EQ(call<int>("__snprintf_chk", wide, 16L, 1, 16L, "%d", 42), 2);

  char* small = bytesInArena("....");
  EXPECT_EQ(call<int>("snprintf", small, 4L, "%d", 123456), 6);
  EXPECT_STREQ(small, "123");
  EXPECT_EQ(outcomeOfCall("sprintf", small, "%d", 1234), "writes out of bounds");
  EXPECT_EQ(outcomeOfCall("printf", "%*d", INT_MAX, 1), "prints too much");
}

TEST_F(LibcModels, ScanAsTheLibraryDoes) {
  constexpr std::size_t kTargetSize = 32;
  for (const char* format : {"%d %d", "%i,%x", "%2d%hhd", "%s %c", "%3s%n", "%[a-c]%[^ ]", "%lf %f",
                             "%*d %ld", "a%%%d", "%2$d %1$d", "%'d %ls"}) {
    for (const char* input :
         {"", " ", "12 34", "0x1f,ff", "abcd e", "-1.5e2 .25", "x", "12345", "a%7", "-"}) {
      SCOPED_TRACE(std::string(format) + " on " + input);
      char expected[2 * kTargetSize] = {};
      std::byte* actual = guards::allocate(sizeof expected);
      EXPECT_EQ(call<int>("sscanf", input, format, actual, actual + kTargetSize),
                std::sscanf(input, format, expected, expected + kTargetSize));
      EXPECT_EQ(std::memcmp(actual, expected, sizeof expected), 0);
    }
  }
}

TEST_F(LibcModels, DoNotScanOnlyPartOfALongNumber) {
  EXPECT_NE(outcomeOfCall("sscanf", textInArena((std::string(600, '0') + "2").c_str()), "%d", inArena<int>()),
            "returns");
}

TEST_F(LibcModels, ShareTheStandardStreams) {
  auto& in = *model<std::istream>("_ZSt3cin");
  auto& out = *model<std::ostream>("_ZSt4cout");
  guards::setStandardInput("1 2x rest\nmore");
  EXPECT_FALSE(guards::standardInputWasRead());
  auto* number = reinterpret_cast<int*>(guards::allocate(sizeof(int)));
  EXPECT_EQ(call<int>("scanf", "%d", number), 1);
  guards::run([&] { in >> *number, out << std::hex << *number + 8; });
  EXPECT_EQ(call<int>("getchar"), 'x');
  EXPECT_STREQ(call<char*>("fgets", guards::allocate(20), 20, *model<std::FILE*>("stdin")), " rest\n");
  call("puts", "!");
  call("write", 1, "z", 1L);
  call("fputs", "dropped", *model<std::FILE*>("stderr"));
  guards::run([&] { in >> *number; });
  EXPECT_TRUE(in.fail());
  EXPECT_EQ(guards::printed(), "a!\nz");
  EXPECT_TRUE(guards::standardInputWasRead());

  guards::begin({});
  EXPECT_TRUE(in.good());
  guards::run([&] { out << 10; });
  EXPECT_EQ(guards::printed(), "10");
}

TEST_F(LibcModels, ReadAndWriteFiles) {
  std::FILE* file = guards::openFile("one\ntwo");
  auto* line = reinterpret_cast<char**>(guards::allocate(sizeof(char*)));
  std::byte* capacity = guards::allocate(sizeof(std::size_t));
  EXPECT_EQ(call("getline", line, capacity, file), 4);
  EXPECT_STREQ(*line, "one\n");
  EXPECT_EQ(call<int>("feof", file), 0);
  EXPECT_EQ(call("fread", guards::allocate(10), 1L, 10L, file), 3);
  EXPECT_EQ(call<int>("feof", file), 1);
  call("fprintf", file, "%d", 5);
  EXPECT_EQ(call<int>("fclose", file), 0);
  EXPECT_EQ(guards::writtenTo(file), "5");
  EXPECT_EQ(outcomeOfCall("fgetc", file), "uses a FILE that is not open");
  for (int count = 0; count < 2000; ++count) ASSERT_NE(guards::openFile(""), nullptr);
}

// Nothing if it is missing.
std::optional<std::string> contentsOf(const std::string& path, std::uint8_t variant) {
  guards::begin({.variant = variant});
  const int descriptor = call<int>("open", textInArena(path.c_str()), O_RDONLY | O_CLOEXEC);
  if (descriptor < 0) return std::nullopt;
  auto* status = reinterpret_cast<struct stat*>(guards::allocate(sizeof(struct stat)));
  EXPECT_EQ(call<int>("fstat", descriptor, status), 0);
  auto* text = reinterpret_cast<char*>(guards::allocate(status->st_size));
  EXPECT_EQ(call("lseek", descriptor, 0L, SEEK_END), status->st_size);
  EXPECT_EQ(call("lseek", descriptor, -1L, SEEK_SET), -1);
  EXPECT_EQ(call("lseek", descriptor, 0L, SEEK_SET), 0);
  EXPECT_EQ(call("read", descriptor, text, 1000L), status->st_size);
  EXPECT_EQ(call("read", descriptor, text, 1000L), 0);
  EXPECT_EQ(call<int>("close", descriptor), 0);
  EXPECT_EQ(call("read", descriptor, text, 1L), -1);
  EXPECT_EQ(outcomeOfCall("read", descriptor + 1, text, 1L), "calls read, which is not allowed");
  return std::string(text, status->st_size);
}

TEST_F(LibcModels, TakeFilesFromTheVariant) {
  constexpr int kPaths = 20;
  int missing = 0;
  for (int number = 0; number < kPaths; ++number) {
    const std::string path = "file" + std::to_string(number);
    const auto contents = contentsOf(path, 0);
    missing += contents ? 0 : 1;
    EXPECT_EQ(contentsOf(path, 0), contents);
    EXPECT_NE(contentsOf(path, 1), contents);
  }
  EXPECT_GT(missing, 0);
  EXPECT_LT(missing, kPaths / 2);
  for (const int flags : {O_WRONLY, O_RDWR, O_CREAT, O_TRUNC}) {
    EXPECT_EQ(outcomeOfCall("open", textInArena("file0"), flags),
              "calls open other than to read a file, which is not allowed");
  }
}

TEST_F(LibcModels, WalkTreesAsTheLibraryDoesButNotForEver) {
  using Node = std::_Rb_tree_node_base;
  const char* increment = "_ZSt18_Rb_tree_incrementPKSt18_Rb_tree_node_base";
  const char* decrement = "_ZSt18_Rb_tree_decrementPKSt18_Rb_tree_node_base";
  std::set<int> numbers;
  for (int count = 1; count < 20; ++count) {
    numbers.insert(count * 7 % 20);
    for (auto at = numbers.begin(); at != numbers.end(); ++at) {
      EXPECT_EQ(call<const Node*>(increment, at._M_node), std::next(at)._M_node);
      EXPECT_EQ(call<const Node*>(decrement, std::next(at)._M_node), at._M_node);
    }
  }
  Node cycle{std::_S_black, &cycle, &cycle, &cycle};
  EXPECT_EQ(outcomeOfCall(increment, &cycle), "runs too long");
  EXPECT_EQ(outcomeOfCall(decrement, &cycle), "runs too long");
}

TEST_F(LibcModels, SortStablyAndSearch) {
  char* pairs = textInArena("b1a1c1a2b2");
  const auto byLetter = +[](const char* left, const char* right) { return *left - *right; };
  call("qsort", pairs, 5L, 2L, byLetter);
  EXPECT_STREQ(pairs, "a1a2b1b2c1");
  EXPECT_EQ(call<void*>("bsearch", "c", pairs, 5L, 2L, byLetter), pairs + 8);
  EXPECT_EQ(call<void*>("bsearch", "d", pairs, 5L, 2L, byLetter), nullptr);
  EXPECT_EQ(outcomeOfCall("qsort", pairs, 6L, 2L, byLetter), "reads out of bounds");
}

TEST_F(LibcModels, TakeTimeAndChanceFromTheVariant) {
  for (const char* symbol :
       {"time", "clock", "rand", "lrand48", "getpid", "_ZNSt6chrono3_V212steady_clock3nowEv"}) {
    const auto under = [&](std::uint8_t variant) {
      guards::begin({.variant = variant});
      return call<int>(symbol, nullptr);
    };
    const int first = under(0);
    EXPECT_NE(under(1), first) << symbol;
    EXPECT_EQ(under(0), first) << symbol;
  }
  call("srand", 42);
  std::srand(42);
  EXPECT_EQ(call<int>("rand"), std::rand());
  EXPECT_EQ(call<void*>("getenv", "PATH"), nullptr);
}

TEST_F(LibcModels, ParseBinaryPrefixesAsC23Does) {
  auto* end = inArena<const char*>();
  EXPECT_EQ(call("__isoc23_strtol", " -0b101x", end, 0), -5);
  EXPECT_STREQ(*end, "x");
  EXPECT_EQ(call("__isoc23_strtol", "0b2", end, 2), 0);
  EXPECT_STREQ(*end, "b2");
  EXPECT_EQ(call("__isoc23_strtol", "0b1", end, 16), 0xb1);
  for (const char* older : {"strtol", "strtoul"}) EXPECT_EQ(call(older, "0b1", end, 0), 0);
  for (const char* older : {"wcstol", "wcstoul"}) EXPECT_EQ(call(older, L"0b1", end, 0), 0);
  EXPECT_EQ(call("__isoc23_strtol", textInArena(("0b" + std::string(90, '1')).c_str()), end, 0), LONG_MAX);
}

TEST_F(LibcModels, ScanBinaryNumbersAsC23Does) {
  const auto scanned = [](const char* symbol, const char* input, const char* format) {
    auto* number = inArena<long>(7);
    auto* length = inArena<int>();
    call<int>(symbol, input, format, number, length);
    return std::pair(*number, *length);
  };
  EXPECT_EQ(scanned("__isoc23_sscanf", " -0b1012", "%li%n"), std::pair(-5L, 7));
  EXPECT_EQ(scanned("__isoc99_sscanf", " -0b1012", "%li%n"), std::pair(0L, 3));
  EXPECT_EQ(scanned("__isoc23_sscanf", "0B111", "%4lb%n"), std::pair(3L, 4));
  EXPECT_EQ(scanned("__isoc23_sscanf", "0110", "%w64b%n"), std::pair(6L, 4));
  EXPECT_EQ(scanned("__isoc23_sscanf", "2", "%lb%n"), std::pair(7L, 0));
  EXPECT_EQ(scanned("__isoc23_sscanf", textInArena(("0b" + std::string(90, '1')).c_str()), "%li%n"),
            std::pair(LONG_MAX, 92));
}

TEST_F(LibcModels, PrintIntegersOfAGivenWidth) {
  char* text = bytesInArena(std::string(40, '.'));
  call<int>("sprintf", text, "%w8d %w16x %w32d %wf16x", 0x1ff, 0x12345, -1, 1L << 32);
  EXPECT_STREQ(text, "-1 2345 -1 100000000");
  EXPECT_NE(outcomeOfCall("sprintf", text, "%w7d", 1), "returns");
}

TEST_F(LibcModels, AllowWhatNewerLibrariesAddUnlessItKeepsState) {
  constexpr const char* kTimeZones = "_ZNSt6chrono8get_tzdbEv";
  if (model<void>("stdc_count_ones_ui") == nullptr || model<void>(kTimeZones) == nullptr)
    GTEST_SKIP() << "this needs glibc 2.39 and libstdc++ 13";
  EXPECT_EQ(call<unsigned>("stdc_count_ones_ui", 0x13), 3U);
  EXPECT_THAT(outcomeOfCall(kTimeZones),
              ::testing::AllOf(::testing::HasSubstr("get_tzdb"), ::testing::HasSubstr("not allowed")));
}

TEST_F(LibcModels, ConvertAddressesAndDates) {
  auto* address = inArena<in_addr>();
  EXPECT_EQ(call<int>("inet_pton", AF_INET, "10.0.0.1", address), 1);
  EXPECT_STREQ(call<char*>("inet_ntop", AF_INET, address, guards::allocate(9), 64), "10.0.0.1");
  EXPECT_EQ(outcomeOfCall("inet_pton", AF_INET6, "::1", address), "writes out of bounds");

  auto* calendar = inArena<std::tm>();
  EXPECT_STREQ(call<char*>("strptime", "2001-09-09!", "%F", calendar), "!");
  EXPECT_STREQ(call<char*>("asctime", calendar), "Sun Sep  9 00:00:00 2001\n");
  auto* text = reinterpret_cast<char*>(guards::allocate(32));
  call("strftime", text, 32L, "%s %Z", calendar);
  EXPECT_STREQ(text, "999993600 UTC");
  EXPECT_STREQ(call<char*>("ctime", inArena<std::time_t>(0)), "Thu Jan  1 00:00:00 1970\n");
}

TEST_F(LibcModels, KnowOnlyTheCLocale) {
  EXPECT_STREQ(call<char*>("setlocale", LC_ALL, ""), "C");
  EXPECT_EQ(call<char*>("setlocale", LC_ALL, "de_DE.UTF-8"), nullptr);
  for (const char* text : {"", "ab", "abcdef", "a\xc3\xa9"}) {
    wchar_t expected[4] = {};
    std::byte* actual = guards::allocate(sizeof expected);
    EXPECT_EQ(call<std::size_t>("mbstowcs", actual, text, 4L), std::mbstowcs(expected, text, 4)) << text;
    EXPECT_EQ(std::memcmp(actual, expected, sizeof expected), 0) << text;
    EXPECT_EQ(call<std::size_t>("mbstowcs", nullptr, text, 0L), std::mbstowcs(nullptr, text, 0)) << text;
  }
  EXPECT_NE(call<int>("iswctype", L'a', call("wctype", "alpha")), 0);
  EXPECT_EQ(call<int>("iswctype", L'a', 12345L), 0);
  EXPECT_STREQ(call<char*>("strerror", 1234), "Unknown error 1234");
}

TEST_F(LibcModels, MatchPatterns) {
  EXPECT_EQ(call<int>("fnmatch", "*.[ch]", "a.c", 0), 0);
  EXPECT_EQ(outcomeOfCall("fnmatch", "*", bytesInArena("a"), 0), "reads out of bounds");
  auto* pattern = inArena<regex_t>();
  auto* matches = reinterpret_cast<regmatch_t*>(guards::allocate(2 * sizeof(regmatch_t)));
  ASSERT_EQ(call<int>("regcomp", pattern, "a(b+)", REG_EXTENDED), 0);
  EXPECT_EQ(pattern->re_nsub, 1U);
  EXPECT_EQ(call<int>("regexec", pattern, "xabbc", 2L, matches, 0), 0);
  EXPECT_EQ(matches[1].rm_eo, 4);
  EXPECT_EQ(outcomeOfCall("regexec", pattern, "ab", 3L, matches, 0), "writes out of bounds");
  call("regfree", pattern);
  EXPECT_EQ(call<int>("regcomp", pattern, "(", REG_EXTENDED), REG_EPAREN);
  pattern->buffer = reinterpret_cast<re_dfa_t*>(guards::allocate(200));
  EXPECT_TRUE(guards::run([&] { model<void(regex_t*)>("regfree")(pattern); }).faulted());
}

TEST_F(LibcModels, ParseOptionsAfreshInEachCall) {
  for (int round = 0; round < 2; ++round) {
    guards::begin({});
    auto& arguments = *inArena(std::array{"tool", "file", "--fast", "-o", "out", "-xyz"});
    int* isFast = inArena<int>();
    auto* names = inArena(std::array{option{"fast", no_argument, isFast, 7}, option{}});
    const auto next = [&] { return call<int>("getopt_long", 6, &arguments, "o:xy", names, nullptr); };
    EXPECT_EQ(next(), 0);
    EXPECT_EQ(*isFast, 7);
    EXPECT_EQ(next(), 'o');
    EXPECT_STREQ(*model<char*>("optarg"), "out");
    EXPECT_EQ(next(), 'x');
    if (round == 0) continue;  // in the middle of an argument
    EXPECT_EQ(next(), 'y');
    EXPECT_EQ(next(), '?');
    EXPECT_EQ(*model<int>("optopt"), 'z');
    EXPECT_EQ(next(), -1);
    EXPECT_STREQ(arguments.at(*model<int>("optind")), "file");
  }
}

TEST_F(LibcModels, KeepEnvironmentVariablesForOneCall) {
  call("setenv", "A", "1", 1);
  call("setenv", "AB", "2", 1);
  call("setenv", "A", "3", 0);
  EXPECT_STREQ(call<char*>("getenv", "A"), "1");
  call("unsetenv", "A");
  EXPECT_EQ(call<char*>("getenv", "A"), nullptr);
  EXPECT_STREQ(call<char*>("getenv", "AB"), "2");
  EXPECT_EQ(std::getenv("AB"), nullptr);
  guards::begin({});
  EXPECT_EQ(call<char*>("getenv", "AB"), nullptr);
}

TEST_F(LibcModels, SearchTreesAndTables) {
  const auto compare = +[](const char* left, const char* right) { return *left - *right; };
  auto* root = inArena<void*>();
  for (const char* key : {"d", "b", "f", "a", "c", "e", "b"}) call("tsearch", key, root, compare);
  EXPECT_NE(call<void*>("tdelete", "d", root, compare), nullptr);
  EXPECT_EQ(call<void*>("tfind", "d", root, compare), nullptr);
  char* keys = reinterpret_cast<char*>(guards::allocate(8));
  const auto collect = +[](char** node, VISIT visit, char* to) {
    if (visit == postorder || visit == leaf) to[std::strlen(to)] = **node;
  };
  call("twalk_r", *root, collect, keys);
  EXPECT_STREQ(keys, "abcef");

  call("hcreate", 4L);
  call("hsearch", "key", keys, ENTER);
  EXPECT_EQ(call<ENTRY*>("hsearch", textInArena("key"), nullptr, FIND)->data, keys);
  EXPECT_EQ(call<ENTRY*>("hsearch", "other", nullptr, FIND), nullptr);
}

TEST_F(LibcModels, MapAnonymousMemory) {
  char* pages =
      call<char*>("mmap", nullptr, 5000L, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0L);
  EXPECT_EQ(guards::readableBytes(pages, 10000), 8192U);
  EXPECT_EQ(pages[8191], 0);
  EXPECT_EQ(call<int>("munmap", pages, 5000L), 0);
  EXPECT_EQ(guards::readableBytes(pages, 1), 0U);
}

TEST_F(LibcModels, NameWhatIsForbiddenOrMissing) {
  for (const char* symbol :
       {"signal", "sigaction", "mprotect", "syscall", "fork", "dlopen", "system", "unlink"}) {
    EXPECT_EQ(outcomeOfCall(symbol), "calls " + std::string(symbol) + ", which is not allowed");
  }
  EXPECT_EQ(outcomeOfCall("exit", 0), "calls exit(0)");
  EXPECT_EQ(guards::librarySymbol("no_such_function"), nullptr);
  auto* missing = static_cast<char*>(guards::unresolvedSymbol("_Z1fi"));
  EXPECT_EQ(outcomeOf([&] { reinterpret_cast<void (*)()>(missing)(); }),
            "uses f(int), which nothing defines");
  EXPECT_EQ(guards::run([&] { __saber_read(missing + 8, 4, nullptr); }).ending, Ending::Unresolved);
  EXPECT_EQ(call<double>("sqrt", 9.0), 3.0);
}

}  // namespace
}  // namespace saber::testing
