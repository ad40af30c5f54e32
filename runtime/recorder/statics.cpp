#include "runtime/recorder/statics.h"

#include <fcntl.h>
#include <link.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <span>
#include <tuple>

namespace saber::recorder {
namespace {

template <class Item>
std::span<const Item> tableOf(std::string_view file, std::uint64_t offset, std::uint64_t bytes) {
  if (offset > file.size() || bytes > file.size() - offset) return {};
  return {reinterpret_cast<const Item*>(file.data() + offset), bytes / sizeof(Item)};
}

// Ranks the names of one address. The lowest is the one that source code would use: `free`, not
// `__libc_free`.
auto nameRank(const Symbol& symbol) {
  return std::tuple(!symbol.file.empty(), symbol.name.starts_with("__"), symbol.name.size(), symbol.name);
}

std::optional<PlacedSymbol> searchSymbols(std::string_view file, Address bias, Address address) {
  if (file.size() < sizeof(Elf64_Ehdr)) return {};
  const auto& header = *reinterpret_cast<const Elf64_Ehdr*>(file.data());
  const auto sections = tableOf<Elf64_Shdr>(file, header.e_shoff, header.e_shnum * sizeof(Elf64_Shdr));

  std::optional<PlacedSymbol> best;
  for (const Elf64_Shdr& section : sections) {
    if (section.sh_type != SHT_SYMTAB && section.sh_type != SHT_DYNSYM) continue;
    if (section.sh_link >= sections.size()) continue;
    const auto names =
        tableOf<char>(file, sections[section.sh_link].sh_offset, sections[section.sh_link].sh_size);
    const char* source = "";
    for (const Elf64_Sym& entry : tableOf<Elf64_Sym>(file, section.sh_offset, section.sh_size)) {
      if (entry.st_name >= names.size()) continue;
      const unsigned type = ELF64_ST_TYPE(entry.st_info);
      if (type == STT_FILE) source = &names[entry.st_name];
      const Region region{bias + entry.st_value, bias + entry.st_value + entry.st_size};
      if ((type != STT_FUNC && type != STT_OBJECT) || (!region.holds(address) && region.low != address))
        continue;

      const std::string_view name = &names[entry.st_name];
      const bool isLocal = ELF64_ST_BIND(entry.st_info) == STB_LOCAL;
      Symbol symbol{std::string(name.substr(0, name.find('@'))), isLocal ? source : ""};
      if (!best || nameRank(symbol) < nameRank(best->symbol)) best = {std::move(symbol), region};
    }
  }
  return best;
}

}  // namespace

std::string_view mapFile(const std::string& path) {
  const int descriptor = open(path.c_str(), O_RDONLY | O_CLOEXEC);
  if (descriptor < 0) return {};
  struct stat status{};
  fstat(descriptor, &status);
  void* bytes = mmap(nullptr, status.st_size, PROT_READ, MAP_PRIVATE, descriptor, 0);
  close(descriptor);
  if (bytes == MAP_FAILED) return {};
  return {static_cast<const char*>(bytes), static_cast<std::size_t>(status.st_size)};
}

void Statics::refresh() {
  std::uint64_t loads = 0;
  dl_iterate_phdr(
      [](dl_phdr_info* object, std::size_t /*size*/, void* count) {
        *static_cast<std::uint64_t*>(count) = object->dlpi_adds + object->dlpi_subs;
        return 1;
      },
      &loads);
  if (loads == loads_) return;
  loads_ = loads;

  segments_.clear();
  symbols_.clear();
  dl_iterate_phdr(
      [](dl_phdr_info* object, std::size_t /*size*/, void* segments) {
        for (const Elf64_Phdr& header : std::span(object->dlpi_phdr, object->dlpi_phnum)) {
          if (header.p_type != PT_LOAD || (header.p_flags & PF_R) == 0) continue;
          const Address low = object->dlpi_addr + header.p_vaddr;
          const char* path = *object->dlpi_name == '\0' ? "/proc/self/exe" : object->dlpi_name;
          static_cast<std::vector<Segment>*>(segments)->push_back(
              {{low, low + header.p_memsz}, object->dlpi_addr, path});
        }
        return 0;
      },
      &segments_);
  std::sort(segments_.begin(), segments_.end(),
            [](const Segment& a, const Segment& b) { return a.region.low < b.region.low; });
}

const Statics::Segment* Statics::find(Address address) const {
  const auto next = std::partition_point(segments_.begin(), segments_.end(), [&](const Segment& segment) {
    return segment.region.high <= address;
  });
  return next != segments_.end() && next->region.holds(address) ? &*next : nullptr;
}

Region Statics::segmentAround(Address address) const {
  const Segment* segment = find(address);
  return segment == nullptr ? Region{} : segment->region;
}

const Variable* Statics::variableAround(Address address) const {
  auto next = variables_.upper_bound(address);
  if (next == variables_.begin()) return nullptr;
  --next;
  return next->second.region.holds(address) ? &next->second : nullptr;
}

const PlacedSymbol* Statics::symbolAround(Address address) {
  const Segment* segment = find(address);
  if (segment == nullptr) return nullptr;
  const auto [known, isNew] = symbols_.try_emplace(address);
  if (isNew) {
    const auto [file, isUnread] = files_.try_emplace(segment->path);
    if (isUnread) file->second = mapFile(segment->path);
    known->second = searchSymbols(file->second, segment->bias, address);
  }
  return known->second ? &*known->second : nullptr;
}

}  // namespace saber::recorder
