#include "runtime/recorder/image_draft.h"

#include <algorithm>
#include <numeric>
#include <string_view>
#include <tuple>

namespace saber::recorder {
namespace {

constexpr Address kWord = sizeof(Address);

class ImageMaker {
public:
  explicit ImageMaker(ImageDraft& draft) : draft_(draft) {}

  Image make(FunctionRef<bool(std::uint64_t)> isAddress) {
    makeBlocks();
    addLinks();
    addData(isAddress);
    addBits();
    for (const auto& root : draft_.roots) {
      const Placed& placed = placed_[placeOfExtent_[root.extent]];
      image_.roots.push_back({root.position, placed.block, placed.offsetOf(root.address)});
    }
    image_.symbols = std::move(draft_.symbols);
    return std::move(image_);
  }

private:
  static constexpr std::uint32_t kUnnumbered = ~0U;

  struct Placed {
    Region region;
    std::uint32_t block = kUnnumbered;

    std::uint32_t offsetOf(Address address) const { return address - region.low; }
  };

  void makeBlocks() {
    auto& extents = draft_.extents;
    std::vector<std::uint32_t> byAddress(extents.size());
    std::iota(byAddress.begin(), byAddress.end(), 0);
    std::sort(byAddress.begin(), byAddress.end(), [&](std::uint32_t a, std::uint32_t b) {
      return std::tie(extents[a].region.low, extents[b].region.high) <
             std::tie(extents[b].region.low, extents[a].region.high);
    });
    placeOfExtent_.resize(extents.size());
    for (const std::uint32_t index : byAddress) {
      const Region region = extents[index].region;
      const bool joins = !placed_.empty() && (placed_.back().region.holds(region.low) ||
                                              placed_.back().region.high == region.high);
      if (!joins) placed_.push_back({region});
      placed_.back().region.high = std::max(placed_.back().region.high, region.high);
      placeOfExtent_[index] = placed_.size() - 1;
    }

    for (std::size_t index = 0; index < extents.size(); ++index) {
      Placed& placed = placed_[placeOfExtent_[index]];
      if (placed.block == kUnnumbered) {
        placed.block = image_.blocks.size();
        image_.blocks.push_back({.size = placed.offsetOf(placed.region.high)});
      }
      if (!extents[index].global.name.empty() && extents[index].region.size() == placed.region.size()) {
        image_.blocks[placed.block].global = std::move(extents[index].global);
      }
    }
  }

  const Placed* around(Address address) const {
    const auto next = std::partition_point(
        placed_.begin(), placed_.end(), [&](const Placed& placed) { return placed.region.low <= address; });
    return next != placed_.begin() && next[-1].region.holdsOrEndsAt(address) ? &next[-1] : nullptr;
  }

  void addLinks() {
    auto& pointers = draft_.pointers;
    // A union or a cast can show one pointer twice. Keep the entry that has a known target.
    std::sort(pointers.begin(), pointers.end(), [](const auto& a, const auto& b) {
      return std::tie(a.at, a.target, a.aim) < std::tie(b.at, b.target, b.aim);
    });
    pointers.erase(std::unique(pointers.begin(), pointers.end(),
                               [](const auto& a, const auto& b) { return a.at == b.at; }),
                   pointers.end());

    for (const auto& pointer : pointers) {
      const Placed& home = *around(pointer.at);
      ImageLink link{.offset = home.offsetOf(pointer.at)};
      if (pointer.aim == LinkKind::Symbol) {
        link = {link.offset, LinkKind::Symbol, pointer.target, static_cast<std::uint32_t>(pointer.value)};
      } else if (const Placed* target = pointer.target == ImageDraft::kAnyExtent
                                            ? around(pointer.value)
                                            : &placed_[placeOfExtent_[pointer.target]]) {
        link = {link.offset, LinkKind::Block, target->block, target->offsetOf(pointer.value)};
      }
      image_.blocks[home.block].links.push_back(link);
    }
  }

  void addData(FunctionRef<bool(std::uint64_t)> isAddress) {
    auto& data = draft_.data;
    std::sort(data.begin(), data.end(), [](Region a, Region b) { return a.low < b.low; });
    auto pointer = draft_.pointers.begin();
    for (auto next = data.begin(); next != data.end();) {
      const Placed& home = *around(next->low);
      Region whole = *next;
      for (++next; next != data.end() && next->low <= whole.high && home.region.holds(next->low); ++next) {
        whole.high = std::max(whole.high, next->high);
      }

      while (pointer != draft_.pointers.end() && pointer->at + kWord <= whole.low) ++pointer;
      for (auto inside = pointer; inside != draft_.pointers.end() && inside->at < whole.high; ++inside) {
        addRuns(home, {whole.low, inside->at}, isAddress);
        whole.low = inside->at + kWord;
      }
      addRuns(home, whole, isAddress);
    }
  }

  void addRuns(const Placed& home, Region region, FunctionRef<bool(std::uint64_t)> isAddress) {
    for (Address at = (region.low + kWord - 1) / kWord * kWord; at + kWord <= region.high; at += kWord) {
      // The range tests are only a shortcut, which avoids `isAddress` for most data.
      const std::uint64_t word = wordAt(at);
      if (word >> 47U != 0 || word >> 32U == 0 || !isAddress(word)) continue;
      addRun(home, {region.low, at});
      region.low = at + kWord;
    }
    addRun(home, region);
  }

  void addRun(const Placed& home, Region region) {
    if (region.low >= region.high) return;
    std::string_view bytes(bytesAt(region.low), region.size());
    bytes = bytes.substr(0, bytes.find_last_not_of('\0') + 1);
    image_.blocks[home.block].runs.push_back(
        {home.offsetOf(region.low), static_cast<std::uint32_t>(region.size()), std::string(bytes)});
  }

  void addBits() {
    for (const auto& bits : draft_.bits) {
      const Placed& home = *around(bits.at);
      auto& runs = image_.blocks[home.block].runs;
      const std::uint32_t offset = home.offsetOf(bits.at);
      if (std::any_of(runs.begin(), runs.end(),
                      [&](const ByteRun& run) { return offset - run.offset < run.size; })) {
        continue;
      }
      const char byte = static_cast<char>(*bytesAt(bits.at) & bits.mask);
      runs.push_back({offset, 1, std::string(byte == 0 ? 0 : 1, byte), bits.mask});
    }
  }

  ImageDraft& draft_;
  std::vector<Placed> placed_;  // by address
  std::vector<std::uint32_t> placeOfExtent_;
  Image image_;
};

}  // namespace

Image makeImage(ImageDraft draft, FunctionRef<bool(std::uint64_t)> isAddress) {
  return ImageMaker(draft).make(isAddress);
}

}  // namespace saber::recorder
