// Gives every variable and function a fixed address, far from all others. What Matcher finds to be the same
// on the two sides gets the same address. Any pointer among the inputs may still be equal to any of these.
#pragma once

#include <map>
#include <vector>

#include "solver/identical/matcher.h"
#include "solver/terms/term.h"

namespace saber::solver {

// Which of the two compared functions something belongs to. Its callees and globals are on the same side.
enum class Side : std::uint8_t { First, Second };

// The highest bits of an address.
enum class Zone : std::uint8_t {
  Global = 1,
  Callee,
  SharedLocal,   // a local whose address is stored or passed on
  PrivateLocal,  // any other local in memory
  Buffer,        // what a parameter points to, with Pointers::Separate
};

// The low 32 bits of an address are the offset within its object.
Term addressIn(Terms& terms, Zone zone, std::size_t object);
Term isInZone(Term address, Zone zone);

class Addresses {
public:
  struct Symbol {
    const llvm::GlobalValue* value;
    Side side;
    Zone zone;
    std::size_t object;
    bool hasPartner = false;
  };

  // `matcher` is null if there is only one side.
  Addresses(Terms& terms, Matcher* matcher) : terms_(terms), matcher_(matcher) {}

  // The symbol must be resolved. In Zone::Callee, functions with the same code have the same address.
  Term ofSymbol(Side side, const llvm::GlobalValue& symbol, Zone zone);
  // Locals of the two sides are paired by their size, and by how many of that size came before.
  Term ofSharedLocal(std::uint64_t size, std::size_t earlier);

  // For a proof by induction on the depth of recursion. Call this before any address is asked for.
  void assumeSameCallee(const llvm::Function& first, const llvm::Function& second);

  const std::vector<Symbol>& symbols() const { return symbols_; }

private:
  Terms& terms_;
  Matcher* matcher_;
  std::vector<Symbol> symbols_;
  std::map<std::pair<std::uint64_t, std::size_t>, std::size_t> locals_;
};

}  // namespace saber::solver
