#include "instrument/index/binary.h"

#include <ar.h>
#include <fcntl.h>
#include <fmt/core.h>
#include <gelf.h>
#include <unistd.h>

#include <algorithm>
#include <charconv>
#include <climits>
#include <cstring>
#include <memory>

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

// The workspace stores a module as one SQLite value, and those are limited in size.
constexpr host::SizeLimit kLimit{512, "a module or a table",
                                 "split its source file, or index the objects instead"};

[[noreturn]] void reportDamage(const fs::path& file) {
  throw InputError(fmt::format("{} is damaged or cut short; build it again", file.string()));
}

// A range of bytes in an open file. Bytes are read only on request, since a binary can be gigabytes long.
struct FileRange {
  const fs::path& file;
  int descriptor;
  std::uint64_t start;
  std::uint64_t size;

  FileRange part(std::uint64_t offset, std::uint64_t length) const {
    if (offset > size || length > size - offset) reportDamage(file);
    return {file, descriptor, start + offset, length};
  }
  void checkLimit() const {
    if (size > kLimit.bytes()) throw InputError(kLimit.refusalOf("a part of " + file.string()));
  }
  std::string bytes() const {
    checkLimit();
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
  // Accepts only regular files: a thin archive can name a pipe, and opening that would wait for a writer.
  explicit OpenFile(fs::path file) : file_(std::move(file)) {
    std::error_code ignored;
    if (fs::exists(file_, ignored) && !fs::is_regular_file(file_, ignored))
      throw InputError(fmt::format("{} is not a plain file; build it again", file_.string()));
    descriptor_ = host::Descriptor(open(file_.c_str(), O_RDONLY | O_CLOEXEC));
    if (!descriptor_)
      throw InputError(fmt::format("cannot read {}: {}", file_.string(), std::strerror(errno)));
  }
  FileRange whole() const {
    const off_t size = lseek(descriptor_.get(), 0, SEEK_END);
    return {file_, descriptor_.get(), 0, static_cast<std::uint64_t>(std::max<off_t>(size, 0))};
  }

private:
  fs::path file_;
  host::Descriptor descriptor_;
};

std::string_view stringAt(const std::string& table, std::uint64_t offset) {
  // Without this limit, a damaged table with no zero bytes would be scanned to its end for every name.
  const std::string_view rest = std::string_view(table).substr(std::min(offset, table.size()), PATH_MAX);
  return rest.substr(0, rest.find('\0'));
}

std::uint64_t decimal(std::string_view text, const fs::path& file) {
  std::uint64_t number = 0;
  if (std::from_chars(text.begin(), text.end(), number).ec != std::errc()) reportDamage(file);
  return number;
}

// instrument/plugin/kept_module.h describes the layout of the section.
void readModules(const FileRange& section, Binary& binary) {
  for (std::uint64_t offset = 0; offset < section.size;) {
    const auto header = section.at<KeptModuleHeader>(offset);
    if (header.magic != KeptModuleHeader::kMagic) reportDamage(section.file);
    if (header.format != KeptModuleHeader::kFormat) {
      throw InputError(
          fmt::format("{} was built with another release of saber; build it again", section.file.string()));
    }
    const FileRange source = section.part(offset + sizeof header, header.sourceSize);
    const FileRange bitcode = section.part(offset + sizeof header + source.size, header.bitcodeSize);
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

using ElfHandle = std::unique_ptr<Elf, decltype(&elf_end)>;

// Opens the whole file or, if `archive` is given, the archive's current member. Null if libelf cannot.
ElfHandle openElf(const FileRange& range, Elf* archive = nullptr) {
  [[maybe_unused]] static const unsigned kVersion = elf_version(EV_CURRENT);  // libelf needs this call first
  return {elf_begin(range.descriptor, ELF_C_READ, archive), elf_end};
}

void readDynamicNames(Elf_Data* entries, const std::string& names, Binary& binary) {
  GElf_Dyn entry;
  for (int index = 0; gelf_getdyn(entries, index, &entry); ++index) {
    if (entry.d_tag == DT_SONAME) binary.sharedName = stringAt(names, entry.d_un.d_val);
    if (entry.d_tag == DT_NEEDED)
      binary.needed.push_back(fs::path(stringAt(names, entry.d_un.d_val)).filename());
  }
}

void readElf(Elf* elf, const FileRange& range, Binary& binary) {
  GElf_Ehdr header;
  if (!gelf_getehdr(elf, &header)) reportDamage(range.file);
  if (header.e_ident[EI_CLASS] != ELFCLASS64 || header.e_ident[EI_DATA] != ELFDATA2LSB)
    throw InputError(fmt::format("{} is not for x86-64; build it for this machine", range.file.string()));
  if (header.e_type != ET_REL) binary.kind = BinaryKind::Linked;
  if (header.e_shoff == 0) return;

  // If the section table is cut short, libelf reports no error and no sections.
  std::size_t count = 0;
  std::size_t namesIndex = 0;
  if (elf_getshdrnum(elf, &count) != 0 || count == 0 || elf_getshdrstrndx(elf, &namesIndex) != 0)
    reportDamage(range.file);
  const auto sectionAt = [&](std::size_t index) {
    GElf_Shdr section;
    if (!gelf_getshdr(elf_getscn(elf, index), &section)) reportDamage(range.file);
    return section;
  };
  // Valid sections do not overlap, and none is read more than twice. Overlapping ones could take hours.
  std::uint64_t bytesRead = 0;
  const auto contents = [&](const GElf_Shdr& section) {
    bytesRead += section.sh_size;
    if (bytesRead > 2 * range.size) reportDamage(range.file);
    return range.part(section.sh_offset, section.sh_size);
  };

  const std::string names = contents(sectionAt(namesIndex)).bytes();
  for (std::size_t index = 0; index < count; ++index) {
    const GElf_Shdr section = sectionAt(index);
    if (stringAt(names, section.sh_name) == kModuleSection) readModules(contents(section), binary);
    if (section.sh_type != SHT_DYNAMIC) continue;
    contents(section).checkLimit();
    readDynamicNames(elf_getdata(elf_getscn(elf, index), nullptr),
                     contents(sectionAt(section.sh_link)).bytes(), binary);
  }
}

// Returns false if the bytes are neither ELF nor bitcode. `archive` is given if they are its current member.
bool readObject(const FileRange& object, Binary& binary, Elf* archive = nullptr) {
  if (object.startsWith(kBitcodeMagic)) {
    binary.awaitsLinkTimeOptimisation = true;
    return true;
  }
  if (!object.startsWith(ELFMAG)) return false;
  readElf(openElf(object, archive).get(), object, binary);
  return true;
}

// The contents of the archive member whose header is at `offset`. Unlike libelf, this rejects one that is cut
// short.
FileRange memberAt(const FileRange& archive, std::uint64_t offset) {
  const auto header = archive.at<ar_hdr>(offset);
  return archive.part(offset + sizeof header, decimal({header.ar_size, sizeof header.ar_size}, archive.file));
}

// Members start at even offsets.
std::uint64_t offsetAfter(const FileRange& member) {
  return member.start + member.size + member.size % 2;
}

void readArchive(const FileRange& archive, Binary& binary) {
  const ElfHandle elf = openElf(archive);
  for (std::uint64_t offset = SARMAG; offset < archive.size;
       offset = offsetAfter(memberAt(archive, offset))) {
    if (elf_rand(elf.get(), offset) != offset) reportDamage(archive.file);
    readObject(memberAt(archive, offset), binary, elf.get());
  }
}

// libelf cannot read thin archives. Their members are separate files. The paths are in the table named "//",
// which follows the symbol table, and each path ends with "/\n".
void readThinArchive(const FileRange& archive, Binary& binary) {
  std::uint64_t offset = SARMAG;
  while (offset < archive.size && archive.part(offset, 2).bytes() != "//")
    offset = offsetAfter(memberAt(archive, offset));
  const std::string paths = offset < archive.size ? memberAt(archive, offset).bytes() : "";
  for (std::size_t at = 0, end = 0; (end = paths.find("/\n", at)) != std::string::npos; at = end + 2)
    readObject(OpenFile(archive.file.parent_path() / paths.substr(at, end - at)).whole(), binary);
}

}  // namespace

std::string KeptModule::readBitcode() const {
  std::string bitcode = OpenFile(file).whole().part(offset, header.bitcodeSize).bytes();
  if (host::digest(bitcode) != header.digest) reportDamage(file);
  return bitcode;
}

std::optional<Binary> readBinary(const fs::path& file, std::span<const store::Move> moves) {
  const OpenFile open(file);
  const FileRange whole = open.whole();
  Binary binary{.file = file, .sharedName = file.filename()};
  if (whole.startsWith(ARMAG)) {
    readArchive(whole, binary);
    binary.kind = BinaryKind::Archive;
  } else if (whole.startsWith(kThinArchiveMagic)) {
    readThinArchive(whole, binary);
    binary.kind = BinaryKind::Archive;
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
