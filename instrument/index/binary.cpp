#include "instrument/index/binary.h"

#include <ar.h>
#include <elf.h>
#include <fcntl.h>
#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <charconv>
#include <climits>
#include <cstring>

#include "core/error.h"
#include "host/descriptor.h"
#include "host/files.h"
#include "host/limits.h"
#include "instrument/index/moves.h"

namespace saber::instrument {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kThinArchiveMagic = "!<thin>\n";
constexpr std::string_view kBitcodeMagic = "BC\xC0\xDE";

// A module must fit into one value of the workspace.
constexpr host::SizeLimit kLimit{512, "a module or a table",
                                 "split its source file, or index the objects instead"};

[[noreturn]] void reportDamage(const fs::path& file) {
  throw InputError(fmt::format("{} is damaged or cut short; build it again", file.string()));
}

// A part of an open file. Only what is asked for is read, since a program may hold gigabytes.
struct Extent {
  const fs::path& file;
  int descriptor;
  std::uint64_t start;
  std::uint64_t size;

  Extent part(std::uint64_t offset, std::uint64_t length) const {
    if (offset > size || length > size - offset) reportDamage(file);
    return {file, descriptor, start + offset, length};
  }
  std::string bytes() const {
    if (size > kLimit.bytes()) throw InputError(kLimit.refusalOf("a part of " + file.string()));
    std::string read(size, '\0');
    if (pread(descriptor, read.data(), size, static_cast<off_t>(start)) != std::ssize(read))
      reportDamage(file);
    return read;
  }
  template <class T>
  T at(std::uint64_t offset) const {
    T value;
    std::memcpy(&value, part(offset, sizeof value).bytes().data(), sizeof value);
    return value;
  }
  bool startsWith(std::string_view magic) const {
    return size >= magic.size() && part(0, magic.size()).bytes() == magic;
  }
};

class OpenFile {
public:
  // A thin archive may name anything, and opening a pipe would wait for a writer.
  explicit OpenFile(fs::path file) : file_(std::move(file)) {
    std::error_code ignored;
    if (fs::exists(file_, ignored) && !fs::is_regular_file(file_, ignored))
      throw InputError(fmt::format("{} is not a plain file; build it again", file_.string()));
    descriptor_ = host::Descriptor(open(file_.c_str(), O_RDONLY | O_CLOEXEC));
    if (!descriptor_)
      throw InputError(fmt::format("cannot read {}: {}", file_.string(), std::strerror(errno)));
  }
  Extent whole() const {
    const off_t size = lseek(descriptor_.get(), 0, SEEK_END);
    return {file_, descriptor_.get(), 0, static_cast<std::uint64_t>(std::max<off_t>(size, 0))};
  }

private:
  fs::path file_;
  host::Descriptor descriptor_;
};

std::string_view stringAt(const std::string& table, std::uint64_t offset) {
  // A table that lacks its zeros would be read to its end for each name.
  const std::string_view rest = std::string_view(table).substr(std::min(offset, table.size()), PATH_MAX);
  return rest.substr(0, rest.find('\0'));
}

std::uint64_t decimal(std::string_view text, const fs::path& file) {
  std::uint64_t number = 0;
  if (std::from_chars(text.begin(), text.end(), number).ec != std::errc()) reportDamage(file);
  return number;
}

void readModules(const Extent& section, Binary& binary) {
  for (std::uint64_t offset = 0; offset < section.size;) {
    const auto header = section.at<KeptModuleHeader>(offset);
    if (header.magic != KeptModuleHeader::kMagic) reportDamage(section.file);
    if (header.format != KeptModuleHeader::kFormat) {
      throw InputError(
          fmt::format("{} was built with another release of saber; build it again", section.file.string()));
    }
    const Extent source = section.part(offset + sizeof header, header.sourceSize);
    const Extent bitcode = section.part(offset + sizeof header + source.size, header.bitcodeSize);
    const std::string origin = source.bytes();
    std::string_view rest = origin;
    const auto nextField = [&] {
      const std::string_view field = rest.substr(0, rest.find('\0'));
      rest.remove_prefix(std::min(rest.size(), field.size() + 1));
      return std::string(field);
    };
    KeptModule& module =
        binary.modules.emplace_back(KeptModule{header, nextField(), section.file, bitcode.start});
    module.flags = splitWords(nextField(), Quoting::ResponseFile);
    while (!rest.empty()) module.filesRead.push_back({nextField(), decimal(nextField(), section.file)});
    offset += sizeof header + source.size + bitcode.size;
  }
}

void readDynamicNames(const Extent& section, const std::string& names, Binary& binary) {
  for (std::uint64_t offset = 0; offset + sizeof(Elf64_Dyn) <= section.size; offset += sizeof(Elf64_Dyn)) {
    const auto entry = section.at<Elf64_Dyn>(offset);
    if (entry.d_tag == DT_SONAME) binary.sharedName = stringAt(names, entry.d_un.d_val);
    if (entry.d_tag == DT_NEEDED)
      binary.needed.push_back(fs::path(stringAt(names, entry.d_un.d_val)).filename());
  }
}

void readElf(const Extent& elf, Binary& binary) {
  const auto header = elf.at<Elf64_Ehdr>(0);
  if (header.e_ident[EI_CLASS] != ELFCLASS64 || header.e_ident[EI_DATA] != ELFDATA2LSB) {
    throw InputError(fmt::format("{} is not for x86-64; build it for this machine", elf.file.string()));
  }
  if (header.e_type != ET_REL) binary.kind = BinaryKind::Linked;
  if (header.e_shoff == 0) return;

  // Numbers too large for the file's header are in the first section's.
  const auto first = elf.at<Elf64_Shdr>(header.e_shoff);
  const std::uint64_t count = header.e_shnum != 0 ? header.e_shnum : first.sh_size;
  if (count == 0 || count > elf.size) reportDamage(elf.file);
  const std::string table = elf.part(header.e_shoff, count * sizeof first).bytes();
  std::vector<Elf64_Shdr> sections(count);
  std::memcpy(sections.data(), table.data(), table.size());
  // Real sections do not overlap, and only a table of names is read twice. Others could take for ever.
  std::uint64_t read = 0;
  const auto contents = [&](std::uint64_t index) {
    if (index >= count) reportDamage(elf.file);
    const Extent section = elf.part(sections[index].sh_offset, sections[index].sh_size);
    read += section.size;
    if (read > 2 * elf.size) reportDamage(elf.file);
    return section;
  };

  const std::string names =
      contents(header.e_shstrndx == SHN_XINDEX ? first.sh_link : header.e_shstrndx).bytes();
  for (std::uint64_t index = 0; index < count; ++index) {
    const Elf64_Shdr& section = sections[index];
    if (stringAt(names, section.sh_name) == kModuleSection) readModules(contents(index), binary);
    if (section.sh_type == SHT_DYNAMIC)
      readDynamicNames(contents(index), contents(section.sh_link).bytes(), binary);
  }
}

// False if it is no object.
bool readObject(const Extent& object, Binary& binary) {
  if (object.startsWith(kBitcodeMagic)) {
    binary.awaitsLinkTimeOptimisation = true;
    return true;
  }
  if (!object.startsWith(ELFMAG)) return false;
  readElf(object, binary);
  return true;
}

// The members of a thin archive are files of their own, which its table of long names gives.
void readArchive(const Extent& archive, Binary& binary) {
  const bool isThin = archive.startsWith(kThinArchiveMagic);
  std::string longNames;
  for (std::uint64_t offset = SARMAG; offset < archive.size; offset += offset % 2) {
    const auto header = archive.at<ar_hdr>(offset);
    offset += sizeof header;
    const std::string_view name(header.ar_name, sizeof header.ar_name);
    const std::uint64_t size = decimal({header.ar_size, sizeof header.ar_size}, archive.file);
    const bool isTable = name.starts_with("/ ") || name.starts_with("//") || name.starts_with("/SYM64/");
    if (isThin && !isTable) {
      const std::string_view path = stringAt(longNames, decimal(name.substr(1), archive.file));
      readObject(OpenFile(archive.file.parent_path() / path.substr(0, path.find("/\n"))).whole(), binary);
      continue;
    }
    if (name.starts_with("//")) longNames = archive.part(offset, size).bytes();
    if (!isTable) readObject(archive.part(offset, size), binary);
    offset += archive.part(offset, size).size;
  }
  binary.kind = BinaryKind::Archive;
}

}  // namespace

std::string KeptModule::readBitcode() const {
  std::string bitcode = OpenFile(file).whole().part(offset, header.bitcodeSize).bytes();
  if (host::digest(bitcode) != header.digest) reportDamage(file);
  return bitcode;
}

std::optional<Binary> readBinary(const fs::path& file, std::span<const store::Move> moves) {
  const OpenFile open(file);
  const Extent whole = open.whole();
  Binary binary{.file = file, .sharedName = file.filename()};
  if (whole.startsWith(ARMAG) || whole.startsWith(kThinArchiveMagic)) {
    readArchive(whole, binary);
  } else if (!readObject(whole, binary)) {
    return std::nullopt;
  }
  for (KeptModule& module : binary.modules) {
    applyMoves(moves, module.source);
    applyMoves(moves, module.flags);
    for (FileRead& read : module.filesRead) applyMoves(moves, read.path);
  }
  return binary;
}

}  // namespace saber::instrument
