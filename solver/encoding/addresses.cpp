#include "solver/encoding/addresses.h"

#include "solver/refusal.h"

namespace saber::solver {
namespace {

constexpr unsigned kObjectBit = 32;
constexpr unsigned kZoneBit = 44;

}  // namespace

Term addressIn(Terms& terms, Zone zone, std::size_t object) {
  require(object < 1U << (kZoneBit - kObjectBit), Obstacle::TooLarge);
  return terms.constant(64, static_cast<std::uint64_t>(zone) << kZoneBit | object << kObjectBit);
}

Term isInZone(Term address, Zone zone) {
  const Term high = extract(address, kZoneBit, 64 - kZoneBit);
  return equal(high, constantLike(high, static_cast<std::uint64_t>(zone)));
}

Term Addresses::ofSymbol(Side side, const llvm::GlobalValue& symbol, Zone zone) {
  for (const Symbol& known : symbols_) {
    if (known.value == &symbol && known.zone == zone) return addressIn(terms_, zone, known.object);
  }
  Symbol added{&symbol, side, zone, symbols_.size()};
  for (Symbol& other : symbols_) {
    if (other.side == side || other.zone != zone || other.hasPartner) continue;
    const llvm::GlobalValue& first = side == Side::First ? symbol : *other.value;
    const llvm::GlobalValue& second = side == Side::First ? *other.value : symbol;
    if (zone == Zone::Callee ? !matcher_->sameCallee(first, second) : !matcher_->sameConstant(first, second))
      continue;
    added.object = other.object;
    added.hasPartner = other.hasPartner = true;
    break;
  }
  return addressIn(terms_, zone, symbols_.emplace_back(added).object);
}

Term Addresses::ofSharedLocal(std::uint64_t size, std::size_t earlier) {
  return addressIn(terms_, Zone::SharedLocal,
                   locals_.try_emplace({size, earlier}, locals_.size()).first->second);
}

void Addresses::assumeSameCallee(const llvm::Function& first, const llvm::Function& second) {
  const std::size_t object = symbols_.size();
  symbols_.push_back({&first, Side::First, Zone::Callee, object, true});
  symbols_.push_back({&second, Side::Second, Zone::Callee, object, true});
}

}  // namespace saber::solver
