#include "tests/fuzz/targets.h"

#include <ar.h>
#include <elf.h>

#include <algorithm>
#include <fstream>
#include <stdexcept>

#include "analysis/function_lookup.h"
#include "analysis/scope/comments.h"
#include "cli/config.h"
#include "core/error.h"
#include "core/print.h"
#include "core/qualified_names.h"
#include "core/type_names.h"
#include "driver/recording/logs.h"
#include "driver/recording/sample.h"
#include "evidence/comparison.h"
#include "evidence/messages.h"
#include "evidence/study.h"
#include "host/files.h"
#include "instrument/index/binary.h"
#include "instrument/index/compile_database.h"
#include "instrument/index/diagnostics.h"
#include "instrument/index/flags/portable.h"
#include "instrument/index/source_scan.h"
#include "instrument/wrapper/build_log.h"
#include "instrument/wrapper/invocation.h"
#include "report/baseline.h"
#include "report/excerpt.h"
#include "report/safe_text.h"
#include "reuse/source/name_words.h"
#include "reuse/source/outline.h"
#include "reuse/source/signature.h"
#include "runtime/recorder/exchange.h"
#include "store/xml_profiles.h"

namespace saber::fuzz {
namespace {

namespace fs = std::filesystem;
using namespace std::string_literals;
using instrument::Quoting;
using instrument::Words;

void require(bool holds, const char* promise) {
  if (!holds) throw std::logic_error("it is not true that "s + promise);
}

// Always the same one. Its name is that of a recorder's log, which is found by it.
fs::path fileOf(const std::string& bytes) {
  static const host::ScratchFolder folder;
  fs::path file = folder / (recorder::kLogPrefix + "input"s);
  // Truncating a file makes ext4 write it out.
  fs::remove(file);
  std::ofstream(file, std::ios::binary) << bytes;
  return file;
}

// So that no input has another file of this machine read as a response file.
std::string without(char unwanted, std::string text) {
  std::ranges::replace(text, unwanted, '_');
  return text;
}

template <class T>
std::string bytesOf(const T& plain) {
  return {reinterpret_cast<const char*>(&plain), sizeof plain};
}

std::span<const cli::Command> commands() {
  static const cli::Command detect = [] {
    cli::Command command{.name = "detect", .operands = {0, 2}, .afterDashes = cli::AfterDashes::Optional};
    for (const cli::OptionSpec& spec : cli::optionTable()) command.options.push_back(spec.id);
    return command;
  }();
  return {&detect, 1};
}

void commandLine(const std::string& bytes) {
  cli::parse(instrument::splitWords("detect " + bytes, Quoting::Shell), commands());
}

void config(const std::string& bytes) {
  cli::Invocation invocation{.command = commands().data()};
  cli::applyConfig(fileOf(bytes), commands(), invocation);
}

void glob(const std::string& bytes) {
  const std::size_t line = std::min(bytes.find('\n'), bytes.size());
  scope::Glob(bytes.substr(0, line), "/repo")
      .matches("/repo/" + bytes.substr(std::min(line + 1, bytes.size())), "/repo/src");
}

void compilerFlags(const std::string& bytes) {
  const std::string text = without('/', bytes);
  const Words words = instrument::splitWords(text, Quoting::ResponseFile);
  require(instrument::splitWords(instrument::responseFileText(words), Quoting::ResponseFile) == words,
          "words come back from a response file");
  const fs::path file = fileOf(text);
  const instrument::Invocation invocation = instrument::classify({'@' + file.string()}, file.parent_path());
  instrument::portableFlags(instrument::parseArguments(invocation.capturingArguments), file.parent_path());
}

void compileDatabase(const std::string& bytes) {
  instrument::readCompileDatabase(fileOf(without('@', bytes)));
}

void compilerOutput(const std::string& bytes) {
  const instrument::Diagnostics diagnostics(bytes);
  require(diagnostics.errorCount() > 0, "a failure has an error");
  diagnostics.blamesSource();
  diagnostics.rejects({.words = {"-fodd=1"}});
  instrument::readBuildLog(fileOf(bytes));
}

void binary(const std::string& bytes) {
  // A thin archive names other files.
  if (bytes.starts_with("!<thin>")) return;
  if (const auto found = instrument::readBinary(fileOf(bytes))) {
    for (const instrument::KeptModule& module : found->modules) module.readBitcode();
  }
}

std::string objectFile() {
  const std::string names = "\0.saber.modules\0libm.so\0"s;
  const std::string module =
      bytesOf(instrument::KeptModuleHeader{.digest = host::digest("BC"), .sourceSize = 7, .bitcodeSize = 2}) +
      "a.c\0-DXBC"s;
  const std::string dynamic = bytesOf(Elf64_Dyn{DT_NEEDED, {16}});
  std::string contents;
  std::string table = bytesOf(Elf64_Shdr{});
  for (auto [section, bytes] : {std::pair(Elf64_Shdr{.sh_type = SHT_STRTAB}, names),
                                {{.sh_name = 1}, module},
                                {{.sh_type = SHT_DYNAMIC, .sh_link = 1}, dynamic}}) {
    section.sh_offset = sizeof(Elf64_Ehdr) + contents.size();
    section.sh_size = bytes.size();
    table += bytesOf(section);
    contents += bytes;
  }
  return bytesOf(
             Elf64_Ehdr{.e_ident = {ELFMAG0, ELFMAG1, ELFMAG2, ELFMAG3, ELFCLASS64, ELFDATA2LSB, EV_CURRENT},
                        .e_type = ET_REL,
                        .e_shoff = sizeof(Elf64_Ehdr) + contents.size(),
                        .e_shnum = 4,
                        .e_shstrndx = 1}) +
         contents + table;
}

std::string archiveOf(const std::string& member) {
  std::string header(sizeof(ar_hdr), ' ');
  const std::string size = std::to_string(member.size());
  header.replace(0, 4, "a.o/").replace(offsetof(ar_hdr, ar_size), size.size(), size);
  header.replace(offsetof(ar_hdr, ar_fmag), 2, ARFMAG);
  return ARMAG + header + member;
}

void sourceText(const std::string& bytes) {
  instrument::scanSource(bytes);
  const scope::Comments comments = scope::commentsIn(bytes);
  require(std::ssize(comments.lastCode) == 2 + std::ranges::count(bytes, '\n'), "each line is counted");
  report::excerptOf(splitLines(bytes), 2, 4);
  const std::string shown = report::harmless(bytes);
  require(report::validUtf8(shown) == shown && report::harmless(shown) == shown,
          "harmless text stays as it is");
}

void outline(const std::string& bytes) {
  const reuse::Outline found = reuse::outlineOf(bytes);
  for (const reuse::Declaration& declaration : found.declarations) {
    require(declaration.begin <= declaration.end && declaration.end <= bytes.size(),
            "a declaration is in its file");
  }
  if (!found.declarations.empty()) found.contextOf(found.declarations.back());
}

void signature(const std::string& bytes) {
  reuse::parseSignature(bytes);
  reuse::camelCase(withoutTemplateArguments(lastPart(bytes)));
  require(withoutDefaultArguments(bytes).size() <= bytes.size(), "a type never grows");
}

class AnySubjects final : public store::ProfileResolver {
public:
  std::string summarise(const RecordedCall&) override { return ""; }
  void checkCodeBase(const std::string&) override {}
  Hash findFunction(const std::string&, const std::string&) override { return 1; }
  void checkWritten(const RecordedCall&) override {}
};

void profiles(const std::string& bytes) {
  AnySubjects subjects;
  const std::string exported = store::toXml(store::fromXml(bytes, "in.xml", subjects), subjects);
  try {
    require(store::toXml(store::fromXml(exported, "out.xml", subjects), subjects) == exported,
            "an export comes back as it was");
  } catch (const InputError& error) {
    throw std::logic_error("an export is refused: "s + error.what());
  }
}

void baseline(const std::string& bytes) {
  report::baselineJson(report::readBaseline(fileOf(bytes)));
}

void use(const Image& image) {
  for (const ImageRoot& root : image.roots)
    require(isValid(extractObject(image, root.block, root.offset)), "a part of a sound image is sound");
}

void recorderLog(const std::string& bytes) {
  const recording::Logs logs = recording::readLogs(fileOf(bytes).parent_path());
  const Recording recording{"app", {}, recording::testsOf(logs), recording::sampleOf(logs)};
  for (const RecordedCall& call : recording.calls) use(call.before);
  AnySubjects subjects;
  store::toXml({&recording, 1}, subjects);
}

std::string logOfATest() {
  using enum recorder::Event;
  const auto entry = [](recorder::Event event, const std::string& bytes = "") {
    return bytesOf(recorder::EntryHeader{event, static_cast<std::uint32_t>(bytes.size())}) + bytes;
  };
  const std::string image =
      wire::encode(Image{{{0, 0, 0}},
                         {{24, {}, {{0, 4, "ab"}}, {{8, LinkKind::Block, 0, 4}, {16, LinkKind::Symbol}}}},
                         {{"f", ""}}});
  return entry(Started, wire::encode(RecordedTest{"app"})) + entry(Attached) +
         entry(TestBegan, wire::encode(RecordedTest{"A.B", "app", Framework::GoogleTest})) +
         entry(Entered, image) + entry(Left, image) + entry(NotRecorded) + entry(TestEnded) + entry(Exited);
}

// All that a worker, in which user code has run, or saber-ir sends.
using Message = std::variant<Value, evidence::Reply, evidence::Study, evidence::Comparison, Unit>;

void message(const std::string& bytes) {
  const auto decoded = wire::decode<Message>(bytes);
  const std::string encoded = wire::encode(decoded);
  require(wire::encode(wire::decode<Message>(encoded)) == encoded, "a message comes back as it was");
  if (const auto* value = std::get_if<Value>(&decoded)) print(*value);
}

constexpr const char* kSource = R"cc(#include "a.h"
#if defined(X_IMPLEMENTATION)
#define TWICE(x) (2 * (x))
                                     namespace n {
                                     // saber: ignore
                                     template <class T>
                                     class Box final : Base<T> {
                                     public:
                                       Box() : a_{1'000}, b_('\'') {}
                                       int operator()(int) const;
                                     };
                                     typedef struct {
                                       int (*call)(void);
                                     } Table;
                                     extern "C" {
                                     static const char* text = R"x(/* )" )x";
                                     }
                                     }  // namespace n
                                     /* helper */ int half(int n) {
                                       return n / 2;
                                     }  // é
                                     TEST_CASE("halves", "[n]") {
                                       CHECK(half(1e+3) == TWICE(250));
                                     }
                                     TEST_F(Suite, Name) {
                                       EXPECT_EQ(half(4), 2);
                                     }
)cc";

constexpr const char* kProfiles = R"(<profiles format="1"><recording codebase="app">
<command directory="/d" milliseconds="5"><argument>a\x00 b</argument><variable name="V">1</variable></command>
<test name="t" program="p" framework="catch2" outcome="failed" less-relevant="true"><called>f g</called>
<call function="f"><input name="v"><list><integer>-4</integer><real>nan</real><nothing/></list></input>
<output name="return"><record><text>a\tb</text><integer>true</integer></record></output></call>
<call function="f" ordinal="7" returned="false"><before><root position="0" block="0" offset="1"/>
<block size="24" global="g" file="a.c"><bytes offset="0" size="4" mask="15">0a ff</bytes>
<pointer offset="8" block="0" plus="2"/><pointer offset="16" symbol="0"/></block><symbol name="s"/></before></call>
</test></recording></profiles>)";

}  // namespace

bool Target::accepts(const std::string& bytes) const {
  try {
    read(bytes);
    return true;
  } catch (const InputError&) {
    return false;
  } catch (const wire::Malformed&) {
    return false;
  }
}

std::span<const Target> targets() {
  static const Target all[] = {
      {"command-line",
       commandLine,
       {"src -j2 --weights=2,1,1 --with tests,vendored --exclude '*.{c,h}' --time-limit 9 --threshold .5 -v "
        "-- -DX"}},
      {"config",
       config,
       {"jobs: 2\nexclude: ['a/**', \"b\"]\nweights: [2, 1, 1]\ndetect:\n  use-case: refactor\n  all: yes\n  "
        "with:\n    - tests\n"}},
      {"glob", glob, {"**/a/{b,c{d,e}}/*.[ch]\nsrc/x/a/cd/y.c", "../lib/\n../lib/z.c"}},
      {"compiler-flags",
       compilerFlags,
       {"-c a.c -x c++ 'b c' -o a.o -g0 -I inc -include f.h \"-DS=\\\"a\\\"\" -std=c11 -Xclang -load -Xclang "
        "p @log-input"}},
      {"compile-database",
       compileDatabase,
       {R"([{"directory": "d", "file": "a.c", "command": "ccache g++ -DS='\"a b\"' -c a.c"},
            {"directory": ".", "file": "b", "arguments": ["cc", "-xc", "-include", "x.h", "b"]}])"}},
      {"compiler-output",
       compilerOutput,
       {"a.c:3:1: error: 'b.h' file not found [Parse Issue]\nclang: error: unknown argument: '-fodd=1'\n",
        "wa.o\0\0ca.c\0why\0"s}},
      {"binary", binary, {objectFile(), archiveOf(objectFile())}},
      {"source-text", sourceText, {kSource}},
      {"outline", outline, {kSource}},
      {"signature",
       signature,
       {"template <class T> static std::map<int, T, std::less<int>, std::allocator<T> > ns::A<T>::f(int "
        "a[3], T&& = {}) const",
        "bool A::operator<(const std::__cxx11::basic_string<char, std::char_traits<char> > &s, int "
        "(*)(void))"}},
      {"profiles", profiles, {kProfiles}},
      {"baseline", baseline, {R"({"saber_baseline": 1, "searched": {"a.c": "0a1b2c3d 7"},
            "clones": [[{"name": "f", "signature": "int f", "file": "a.c", "codebase": "app", "code": "1"}]]})"}},
      {"recorder-log", recorderLog, {logOfATest()}},
      {"message",
       message,
       {wire::encode(Message(
            Value::record({Value::text("ab"), Value::real(1.5), Value::list({Value::natural(~0ULL)})}))),
        wire::encode(Message(evidence::Reply(evidence::NeedInstances{"app", "Box"}))),
        wire::encode(Message(evidence::Study{})), wire::encode(Message(evidence::Comparison{})),
        wire::encode(Message(Unit{}))}},
  };
  return all;
}

}  // namespace saber::fuzz
