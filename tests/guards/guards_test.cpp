// The guards by themselves: the tests make the calls that probes would.
#include <sys/mman.h>

#include <cfenv>
#include <cstdlib>
#include <fstream>
#include <stdexcept>
#include <vector>

#include "tests/guards/guarded.h"

namespace saber::testing {
namespace {

using guards::Ending;
using Guards = Guarded;

std::string reading(const void* address, std::size_t size) {
  return outcomeOf([&] { __saber_read(address, size, nullptr); });
}

std::string writing(void* address, std::size_t size) {
  return outcomeOf([&] { __saber_write(address, size, nullptr); });
}

void enterBlock(const TraceNode* first = nullptr) {
  if (--__saber_fuel < 0) __saber_block(first, 1);
}

int recurse(int depth) {
  return depth < 0 ? 0 : recurse(depth + 1) + 1;
}

__attribute__((no_sanitize("integer-divide-by-zero"))) int divide(int dividend, int divisor) {
  return dividend / divisor;
}

struct Recorder : guards::Observer {
  std::vector<std::string> events;

  void block(const TraceNode* first) override { events.push_back("block " + std::to_string(first->line)); }
  void read(const void*, std::size_t size, const TraceNode*) override {
    events.push_back("read " + std::to_string(size));
  }
  void compared(std::int64_t left, std::int64_t /*right*/, unsigned /*bits*/) override {
    events.push_back("compared " + std::to_string(left));
  }
  void comparedBytes(std::string_view left, std::string_view right) override {
    events.push_back(std::string(left) + " against " + std::string(right));
  }
};

TEST_F(Guards, ChecksEveryByteOfABlock) {
  std::byte* block = guards::allocate(13);
  EXPECT_EQ(reading(block, 13), "returns");
  EXPECT_EQ(reading(block + 6, 8), "reads out of bounds");
  EXPECT_EQ(writing(block - 1, 1), "writes out of bounds");
  EXPECT_EQ(reading(block, SIZE_MAX), "reads out of bounds");
  EXPECT_EQ(reading(nullptr, 4), "reads through a null pointer");
  EXPECT_EQ(guards::readableBytes(block + 3, 100), 10U);
  guards::begin({});
  EXPECT_EQ(guards::readableBytes(block, 100), 0U);
}

TEST_F(Guards, LetsOnlyAnAlignedWordRunOverTheEnd) {
  std::byte* block = guards::allocate(11);
  EXPECT_EQ(outcomeOf([&] { __saber_read_word(block + 8, 8, nullptr); }), "returns");
  EXPECT_EQ(outcomeOf([&] { __saber_read_word(block + 7, 8, nullptr); }), "reads out of bounds");
  EXPECT_EQ(outcomeOf([&] { __saber_read_word(block + 16, 8, nullptr); }), "reads out of bounds");
}

TEST_F(Guards, KeepsUserCodeFromTheWorkersMemory) {
  std::vector<int> workers(4);
  static int workersGlobal = 0;
  EXPECT_EQ(reading(workers.data(), 4), "reads out of bounds");
  EXPECT_EQ(writing(&workersGlobal, 4), "writes to a constant");
  EXPECT_EQ(reading(typeid(int).name(), 2), "returns");
  EXPECT_EQ(writing(&errno, sizeof errno), "returns");
  EXPECT_EQ(guards::run([&] { std::free(workers.data()); }).ending, Ending::Aborted);
}

TEST_F(Guards, FindsBlocksWhicheverWayTheArenaGrows) {
  for (const std::uint8_t variant : {0, 1}) {
    guards::begin({.variant = variant});
    std::vector<std::byte*> blocks;
    for (std::size_t size = 0; size < 40; ++size) blocks.push_back(guards::allocate(size, 64));
    EXPECT_EQ(blocks[0] < blocks[1], variant == 0);
    for (std::size_t size = 0; size < 40; ++size) {
      EXPECT_EQ(reinterpret_cast<std::uintptr_t>(blocks[size]) % 64, 0U);
      EXPECT_EQ(guards::blockAround(blocks[size]).size(), size);
      EXPECT_EQ(guards::blockAround(blocks[size] + size).data(), blocks[size]);
      EXPECT_EQ(guards::blockAround(blocks[size] + size + 1).data(), nullptr);
      EXPECT_EQ(guards::blockAround(blocks[size] - 1).data(), nullptr);
    }
  }
  EXPECT_EQ(guards::allocate(std::size_t{1} << 30U), nullptr);
}

TEST_F(Guards, PoisonsFreedBlocks) {
  std::byte* block = guards::allocate(8);
  EXPECT_EQ(outcomeOf([&] { std::free(block); }), "returns");
  EXPECT_EQ(reading(block, 1), "reads out of bounds");
  EXPECT_EQ(outcomeOf([&] { std::free(block); }), "frees memory that is not allocated");
}

TEST_F(Guards, GuardsLargeBlocksAndForgetsWhatTheyHeld) {
  constexpr std::size_t kSize = (3 << 20) + 5;
  std::byte* block = guards::allocate(kSize);
  block[kSize - 1] = std::byte{7};
  EXPECT_EQ(reading(block + kSize - 1, 1), "returns");
  EXPECT_EQ(reading(block + kSize, 1), "reads out of bounds");
  EXPECT_EQ(reading(block - 1, 1), "reads out of bounds");
  guards::begin({});
  EXPECT_EQ(guards::readableBytes(block, 1), 0);
  ASSERT_EQ(guards::allocate(kSize + 1), block);
  EXPECT_EQ(block[kSize - 1], std::byte{0});
  EXPECT_EQ(outcomeOf([&] { std::free(block); }), "returns");
  EXPECT_EQ(outcomeOf([&] { *static_cast<volatile std::byte*>(block) = std::byte{1}; }),
            "follows a bad pointer");
  EXPECT_EQ(outcomeOf([&] { std::free(block); }), "frees memory that is not allocated");
}

TEST_F(Guards, GivesEachVariantItsOwnAddressesAndFill) {
  const auto freshBlock = [](std::uint8_t variant) {
    guards::begin({.variant = variant});
    unsigned char* block = nullptr;
    guards::run([&] { block = static_cast<unsigned char*>(std::malloc(1)); });
    return std::pair(block, std::exchange(*block, 7));
  };
  const auto first = freshBlock(0);
  const auto second = freshBlock(1);
  EXPECT_NE(first.first, second.first);
  EXPECT_NE(first.second, second.second);
  EXPECT_EQ(freshBlock(0), first);
}

TEST_F(Guards, GrowsARoomAsItIsWritten) {
  std::byte* room = guards::allocateGrowableBuffer(4, 1000);
  EXPECT_EQ(reading(room + 4, 1), "reads out of bounds");
  EXPECT_EQ(writing(room + 100, 4), "returns");
  EXPECT_EQ(guards::growableBufferSize(room), 104U);
  EXPECT_EQ(room[3], std::byte{0});
  EXPECT_EQ(room[4], static_cast<std::byte>(__saber_fill));
  EXPECT_EQ(guards::run([&] { __saber_write(room + 999, 2, nullptr); }).ending, Ending::OutOfMemory);
  EXPECT_EQ(writing(room - 1, 1), "writes out of bounds");
  guards::begin({});
  EXPECT_EQ(guards::readableBytes(room, 10), 0U);
}

TEST_F(Guards, ChecksLocalArraysUntilTheyAreReleased) {
  std::size_t whileLive = 0;
  EXPECT_EQ(outcomeOf([&] {
              void* mark = __saber_locals_mark();
              void* array = __saber_local(10, 4);
              whileLive = guards::readableBytes(array, 100);
              __saber_locals_release(mark);
              __saber_read(array, 1, nullptr);
            }),
            "reads out of bounds");
  EXPECT_EQ(whileLive, 10U);
  EXPECT_EQ(outcomeOf([] { __saber_local(SIZE_MAX - 3, 4); }), "overflows the stack");
}

TEST_F(Guards, LeavesNothingOnTheStackForTheNextCall) {
  volatile int* left = nullptr;
  guards::run([&] {
    volatile int local = 42;
    left = &local;
  });
  guards::begin({});
  EXPECT_EQ(*left, 0);
}

TEST_F(Guards, AllowsTheDeepPartOfTheStackOnlyWhileItIsInUse) {
  constexpr std::size_t kDepth = 100'000;
  const auto writeTo = [](volatile char* place) { __saber_write(const_cast<char*>(place), 1, nullptr); };
  EXPECT_EQ(outcomeOf([&] {
              volatile char frame[kDepth];
              writeTo(frame);
            }),
            "returns");
  EXPECT_EQ(outcomeOf([&] { writeTo(static_cast<char*>(__builtin_frame_address(0)) - kDepth); }),
            "writes out of bounds");
}

TEST_F(Guards, CountsFuelAlikeWithAndWithoutAnObserver) {
  guards::Observer idle;
  for (guards::Observer* observer : {static_cast<guards::Observer*>(nullptr), &idle}) {
    guards::begin({.fuel = 100});
    const auto blocks = [&](int count) {
      return guards::run(
                 [&] {
                   while (count-- > 0) enterBlock();
                 },
                 observer)
          .ending;
    };
    EXPECT_EQ(blocks(30), Ending::Returned);
    EXPECT_EQ(guards::fuelUsed(), 30);
    EXPECT_EQ(blocks(100), Ending::Returned);
    EXPECT_EQ(blocks(101), Ending::OutOfFuel);
    EXPECT_EQ(guards::fuelUsed(), 100);
  }
}

TEST_F(Guards, TellsTheObserverWhichKeepsItsOwnMemory) {
  Recorder recorder;
  const TraceNode node{.line = 7};
  std::byte* block = guards::allocate(2);
  guards::run([&] { enterBlock(&node), __saber_read(block, 4, &node); }, &recorder);
  guards::begin({});
  EXPECT_EQ(recorder.events, (std::vector<std::string>{"block 7", "read 4"}));
}

TEST_F(Guards, ChecksAndObservesTheStandardLibrary) {
  // The library's own instances, as code before C++20 calls them.
  const auto method = [](const char* symbol, const char* argument) {
    auto* function = reinterpret_cast<void (*)(std::string*, const char*)>(guards::librarySymbol(symbol));
    return [=] {
      std::string text = "ab";
      function(&text, argument);
    };
  };
  constexpr const char* kAppend = "_ZNSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEE6appendEPKc";
  constexpr const char* kCompare = "_ZNKSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEE7compareEPKc";
  EXPECT_EQ(outcomeOf(method(kAppend, bytesInArena("abc"))), "reads out of bounds");
  Recorder recorder;
  guards::run(method(kAppend, textInArena("12345")), &recorder);
  EXPECT_EQ(recorder.events, (std::vector<std::string>{"read 6", "read 5"}));
  guards::run(method(kCompare, textInArena("xy")), &recorder);
  ASSERT_FALSE(recorder.events.empty());
  EXPECT_EQ(recorder.events.back(), "ab against xy");
  EXPECT_EQ(outcomeOf([] { std::ofstream file("new"); }),
            "calls fopen other than to read a file, which is not allowed");
}

TEST_F(Guards, ListsBranchesInOrderOfTheirFirstHit) {
  abi::BranchCounter counters[2] = {{0, 10}, {0, 11}};
  guards::run([&] {
    for (const int index : {1, 0, 1}) {
      if (counters[index].hits++ == 0) __saber_first_hit(&counters[index]);
    }
  });
  ASSERT_EQ(guards::branchesHit().size(), 2U);
  EXPECT_EQ(guards::branchesHit()[0]->id, 11U);
  guards::begin({});
  EXPECT_TRUE(guards::branchesHit().empty());
  EXPECT_EQ(counters[1].hits, 0U);
}

TEST_F(Guards, NamesEachEndingAndGoesOn) {
  volatile int zero = 0;
  for (int round = 0; round < 2; ++round) {
    EXPECT_EQ(outcomeOf([] { throw std::invalid_argument("no"); }), "throws std::invalid_argument");
    EXPECT_EQ(outcomeOf([] { throw 3; }), "throws int");
    EXPECT_EQ(outcomeOf([&] { zero = divide(7, zero); }), "divides by zero");
    EXPECT_EQ(outcomeOf([] { __builtin_trap(); }), "executes a trap");
    EXPECT_EQ(outcomeOf([&] { *reinterpret_cast<volatile int*>(std::intptr_t{zero}) = 1; }),
              "follows a bad pointer");
    EXPECT_EQ(outcomeOf([] { std::terminate(); }), "calls std::terminate");
    EXPECT_EQ(outcomeOf([] { recurse(0); }), "overflows the stack");
    EXPECT_EQ(outcomeOf([] { std::vector<char>(std::size_t{1} << 40U); }), "allocates too much");
    EXPECT_EQ(guards::run([] { std::string().reserve(SIZE_MAX); }).ending, Ending::OutOfMemory);
    EXPECT_EQ(guards::run([] { __saber_stop(abi::Stop::SignedOverflow); }).ending, Ending::Overflowed);
  }
}

TEST_F(Guards, ForgetsAnExceptionWhoseHandlerFaulted) {
  guards::run([] {
    try {
      throw 1;
    } catch (int) {
      __builtin_trap();
    }
  });
  guards::begin({});
  EXPECT_EQ(std::current_exception(), nullptr);
  EXPECT_EQ(outcomeOf([] { throw; }), "calls std::terminate");
}

TEST_F(Guards, ResetsErrnoAndTheRoundingMode) {
  guards::run([] { errno = EDOM, std::fesetround(FE_UPWARD); });
  EXPECT_EQ(std::fegetround(), FE_TONEAREST);
  guards::begin({});
  int seen = -1;
  guards::run([&] { seen = errno; });
  EXPECT_EQ(seen, 0);
}

TEST_F(Guards, HidesTheFloatingPointFlagsOfEarlierCallsAndOfTheWorker) {
  const auto flagsSeen = [] {
    int exceptions = -1;
    std::uint16_t x87Status = 1;
    guards::begin({});
    guards::run([&] {
      asm volatile("fnstsw %0" : "=m"(x87Status));
      exceptions = std::fetestexcept(FE_ALL_EXCEPT);
    });
    return std::pair<int, int>(exceptions, x87Status);
  };
  // The first sets flags of both units, and the second only the condition codes.
  const auto raise = [] { std::feraiseexcept(FE_ALL_EXCEPT); };
  const auto examine = [] { asm volatile("fld1; fxam; fstp %%st(0)" ::); };
  for (const auto disturb : {+raise, +examine}) {
    guards::run([&] { disturb(); });
    EXPECT_EQ(flagsSeen(), std::pair(0, 0));
    disturb();
    EXPECT_EQ(flagsSeen(), std::pair(0, 0));
  }
}

TEST_F(Guards, ShowsNoComparisonWithAnAddressThatDiffersBetweenWorkers) {
  const auto word = [](auto* pointer) { return reinterpret_cast<std::int64_t>(pointer); };
  const std::int64_t global = word(guards::memoryOf(guards::Area::Data).data());
  const std::int64_t argument = word(guards::allocate(8));
  constexpr std::int64_t kLargeNumber = 100'000'000'000'000;
  Recorder recorder;
  guards::run(
      [&] {
        const std::int64_t frame = word(__builtin_frame_address(0));
        for (const std::int64_t address : {word(&recurse), word(stdout), global, frame}) {
          __saber_compare(address, 1, 64);
          __saber_compare(1, address, 64);
        }
        __saber_compare(argument, 1, 64);
        __saber_compare(kLargeNumber, 1, 64);
      },
      &recorder);
  EXPECT_EQ(recorder.events, (std::vector{"compared " + std::to_string(argument),
                                          "compared " + std::to_string(kLargeNumber)}));
}

TEST_F(Guards, RestoresGlobalsAndTheHeapOfInitialisers) {
  const std::span<std::byte> page = guards::memoryOf(guards::Area::Data).first(4096);
  guards::openPages({}, page);
  guards::sealPages(guards::Area::Data, page);
  static int** global = reinterpret_cast<int**>(page.data() + 128);
  guards::addGlobal({global, sizeof *global, 0});
  guards::useFile({});
  EXPECT_TRUE(guards::runInitialiser([] { *global = new int(5); }).completed());

  // Often enough for a clean page to be protected again.
  for (int call = 0; call < 20'000; ++call) {
    guards::begin({});
    ASSERT_EQ(guards::readableBytes(*global, 100), sizeof(int));
    ASSERT_EQ(**global, 5);
    if (call % 6000 > 1) continue;
    ASSERT_EQ(outcomeOf([] { **global = 6, delete std::exchange(*global, nullptr); }), "returns");
  }
}

TEST_F(Guards, RefusesSystemCallsOnceConfined) {
  confined([] {
    EXPECT_EQ(outcomeOf([] { unlink(""); }), "calls unlink, which is not allowed");
    EXPECT_EQ(outcomeOf([] { std::ignore = write(STDERR_FILENO, "", 0); }),
              "calls write, which is not allowed");
    EXPECT_EQ(outcomeOf([] { throw 1.0; }), "throws double");
    EXPECT_EQ(std::vector<char>(1 << 24, 'a').back(), 'a');
    EXPECT_EQ(dup(STDOUT_FILENO), -1);
  });
}

}  // namespace
}  // namespace saber::testing
