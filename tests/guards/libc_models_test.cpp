// Each model of a library function must answer as the C library does, wherever that is defined.
#include <fcntl.h>
#include <sys/stat.h>

#include <cctype>
#include <climits>
#include <csetjmp>
#include <cstdlib>
#include <ctime>
#include <iomanip>
#include <optional>
#include <set>

#include "tests/guards/guarded.h"

namespace saber::testing {
namespace {

using guards::Ending;
using LibcModels = Guarded;

template <class T>
T* model(const char* symbol) {
  void* reserved = guards::reservedSymbol(symbol);
  return reinterpret_cast<T*>(reserved != nullptr ? reserved : guards::librarySymbol(symbol));
}

template <class Result = long, class... Arguments>
Result call(const char* symbol, Arguments... arguments) {
  auto* function = model<Result(...)>(symbol);
  Result result{};
  EXPECT_EQ(outcomeOf([&] { result = function(arguments...); }), "returns") << symbol;
  return result;
}

template <class... Arguments>
std::string outcomeOfCall(const char* symbol, Arguments... arguments) {
  auto* function = model<void(...)>(symbol);
  return outcomeOf([&] { function(arguments...); });
}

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

  char* small = bytesInArena("....");
  EXPECT_EQ(call<int>("snprintf", small, 4L, "%d", 123456), 6);
  EXPECT_STREQ(small, "123");
  EXPECT_EQ(outcomeOfCall("sprintf", small, "%d", 1234), "writes out of bounds");
  EXPECT_EQ(outcomeOfCall("printf", "%*d", INT_MAX, 1), "prints too much");
}

TEST_F(LibcModels, ScanAsTheLibraryDoes) {
  constexpr std::size_t kTargetSize = 32;
  for (const char* format :
       {"%d %d", "%i,%x", "%2d%hhd", "%s %c", "%3s%n", "%[a-c]%[^ ]", "%lf %f", "%*d %ld", "a%%%d"}) {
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
  for (int count = 1; count < 8; ++count) EXPECT_NE(guards::openFile(""), nullptr);
  EXPECT_EQ(guards::openFile(""), nullptr);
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
  EXPECT_EQ(outcomeOfCall("read", descriptor, text, 1L), "calls read, which is not allowed");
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

TEST_F(LibcModels, NameWhatIsForbiddenOrMissing) {
  for (const char* symbol : {"signal", "sigaction", "mmap", "mprotect", "syscall", "fork", "pthread_create",
                             "setlocale", "setenv", "dlopen", "fopen", "system", "unlink"}) {
    EXPECT_EQ(outcomeOfCall(symbol), "calls " + std::string(symbol) + ", which is not allowed");
  }
  EXPECT_EQ(outcomeOfCall("fclose", *model<std::FILE*>("stdout")),
            "calls fclose on a standard stream, which is not allowed");
  EXPECT_EQ(outcomeOfCall("exit", 0), "calls exit");
  EXPECT_EQ(guards::librarySymbol("no_such_function"), nullptr);
  auto* missing = static_cast<char*>(guards::unresolvedSymbol("_Z1fi"));
  EXPECT_EQ(outcomeOf([&] { reinterpret_cast<void (*)()>(missing)(); }),
            "uses f(int), which nothing defines");
  EXPECT_EQ(guards::run([&] { __saber_read(missing + 8, 4, nullptr); }).ending, Ending::Unresolved);
  EXPECT_EQ(call<double>("sqrt", 9.0), 3.0);
}

}  // namespace
}  // namespace saber::testing
