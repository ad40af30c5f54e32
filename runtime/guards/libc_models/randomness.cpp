// Models of the random number functions. The numbers are derived from the variant. Once user code sets a
// seed, they are the same as the C library's.
#include <cstdlib>

#include "core/random.h"
#include "runtime/guards/access.h"
#include "runtime/guards/call.h"
#include "runtime/guards/libc_models/library_state.h"
#include "runtime/guards/libc_models/models.h"

namespace saber::guards {
namespace {

constexpr std::uint64_t kFuelPerSeeding = 300;  // seeding discards about that many numbers

random_data randState;
alignas(std::int32_t) char randTable[128];  // the size that rand uses
drand48_data rand48State;

std::uint32_t entropy() {
  burn(1);
  return Random((std::uint64_t{call.conditions.variant} << 32U) + libraryState.entropyDraws++).next();
}

void fillWithEntropy(unsigned char* to, std::size_t size) {
  checkWrite(to, size);
  for (std::size_t index = 0; index < size; ++index) to[index] = entropy();
}

void seedRand(unsigned seed) {
  burn(kFuelPerSeeding);
  randState = {};
  initstate_r(seed, randTable, sizeof randTable, &randState);
  libraryState.isRandSeeded = true;
}

long nextRand() {
  if (!libraryState.isRandSeeded) return entropy() & RAND_MAX;
  std::int32_t number = 0;
  random_r(&randState, &number);
  return number;
}

void seedRand48(long seed) {
  srand48_r(seed, &rand48State);
  libraryState.isRand48Seeded = true;
}

template <class Number, int (*kNext)(drand48_data*, Number*)>
Number nextRand48() {
  if (!libraryState.isRand48Seeded) seedRand48(entropy());
  Number number{};
  kNext(&rand48State, &number);
  return number;
}

template <class Number, int (*kNext)(unsigned short*, drand48_data*, Number*)>
Number nextRand48From(unsigned short* state) {
  checkRead(state, 3 * sizeof *state);
  checkWrite(state, 3 * sizeof *state);
  drand48_data parameters{};
  Number number{};
  kNext(state, &parameters, &number);
  return number;
}

}  // namespace

void addRandomness() {
  provide({"srand", "srandom"}, seedRand);
  provide({"rand", "random"}, nextRand);
  provide(
      {"rand_r"}, +[](unsigned* seed) {
        storeChecked(seed, loadChecked(seed));
        return rand_r(seed);
      });
  provide({"srand48"}, seedRand48);
  provide({"drand48"}, nextRand48<double, drand48_r>);
  provide({"lrand48"}, nextRand48<long, lrand48_r>);
  provide({"mrand48"}, nextRand48<long, mrand48_r>);
  provide({"erand48"}, nextRand48From<double, erand48_r>);
  provide({"nrand48"}, nextRand48From<long, nrand48_r>);
  provide({"jrand48"}, nextRand48From<long, jrand48_r>);

  provide({"arc4random", "_ZNSt13random_device9_M_getvalEv"}, entropy);
  provide({"arc4random_uniform"}, +[](std::uint32_t bound) { return bound != 0 ? entropy() % bound : 0; });
  provide({"arc4random_buf"}, fillWithEntropy);
  provide(
      {"getrandom"}, +[](unsigned char* to, std::size_t size) { return fillWithEntropy(to, size), size; });
  provide({"getentropy"}, +[](unsigned char* to, std::size_t size) { return fillWithEntropy(to, size), 0; });
  provide(
      {"_ZNSt13random_device7_M_initERKNSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEEE",
       "_ZNSt13random_device7_M_finiEv"},
      +[] {});
  provide({"_ZNKSt13random_device13_M_getentropyEv"}, +[] { return 0.0; });
}

}  // namespace saber::guards
