// Models of getopt and its relatives. User code has its own optind, optarg, optopt and opterr. The real
// functions work on checked copies of the arguments, and print nothing.
#include <getopt.h>

#include <cstdlib>
#include <utility>
#include <vector>

#include "runtime/guards/libc_models/checked_text.h"
#include "runtime/guards/libc_models/library_state.h"
#include "runtime/guards/libc_models/models.h"

extern "C" int __posix_getopt(int count, char* const* arguments, const char* letters) noexcept;

namespace saber::guards {
namespace {

int* userIndex = nullptr;
int* userLetter = nullptr;
char** userArgument = nullptr;

using Parse = int (*)(int count, char* const* arguments, const char* letters, const option* names,
                      int* index);

// The real functions remember their place within an argument. Setting optind to 0 makes them forget it.
void restart(Parse parse, const char* letters) {
  char program[] = "";
  char* const arguments[] = {program, nullptr};
  optind = 0;
  parse(1, arguments, letters, nullptr, nullptr);
}

template <Parse kParse>
int nextOption(int count, char** arguments, const char* letters, const option* names, int* nameIndex) {
  if (count < 1) return -1;
  readText(letters);
  std::vector<char*> order;
  for (int index = 0; index < count; ++index) {
    order.push_back(loadChecked(arguments + index));
    if (index != 0) readText(order.back());
  }
  order.push_back(nullptr);

  std::vector<option> copies;
  for (const option* name = names; name != nullptr && loadChecked(&name->name) != nullptr; ++name)
    readText(copies.emplace_back(loadChecked(name)).name);
  // The real function sets these flags instead of the user's.
  std::vector<int> flags(copies.size());
  for (std::size_t index = 0; index < copies.size(); ++index) {
    if (copies[index].flag != nullptr) copies[index].flag = &flags[index];
  }
  copies.emplace_back();

  const int next = loadChecked(userIndex);
  if (next < 0 || next > count) return -1;
  const int opterrOfWorker = std::exchange(opterr, 0);
  // The place within an argument is valid only while the user scans the same arguments.
  if (next == 0 || arguments != libraryState.optionArguments) restart(kParse, letters);
  libraryState.optionArguments = arguments;
  optind = std::max(next, 1);
  int found = -1;
  const int result = kParse(count, order.data(), letters, names != nullptr ? copies.data() : nullptr, &found);
  opterr = opterrOfWorker;

  storeChecked(userIndex, optind);
  storeChecked(userArgument, optarg);
  // glibc keeps optopt for the whole process, so it is copied only when this option has set it.
  if (result == '?' || result == ':') storeChecked(userLetter, optopt);
  for (int index = 0; index < count; ++index) {
    if (arguments[index] != order[index]) storeChecked(arguments + index, order[index]);
  }
  if (found >= 0 && nameIndex != nullptr) storeChecked(nameIndex, found);
  if (found >= 0 && names[found].flag != nullptr) storeChecked(names[found].flag, flags[found]);
  return result;
}

template <int (*kParse)(int, char* const*, const char*)>
int parseLetters(int count, char* const* arguments, const char* letters, const option*, int*) {
  return kParse(count, arguments, letters);
}

template <int (*kParse)(int, char* const*, const char*)>
int nextLetter(int count, char** arguments, const char* letters) {
  return nextOption<parseLetters<kParse>>(count, arguments, letters, nullptr, nullptr);
}

int nextSuboption(char** place, char* const* names, char** value) {
  char* text = loadChecked(place);
  const std::string_view rest = readText(text);
  if (rest.find(',') != std::string_view::npos) checkWrite(text + rest.find(','), 1);
  for (char* const* name = names; loadChecked(name) != nullptr; ++name) readText(*name);
  checkWrite(place, sizeof *place);
  checkWrite(value, sizeof *value);
  return getsubopt(place, names, value);
}

}  // namespace

void addOptionParsing() {
  provide({"optind"}, userIndex = libraryVariable<int>(1));
  provide({"optopt"}, userLetter = libraryVariable<int>('?'));
  provide({"optarg"}, userArgument = libraryVariable<char*>());
  provide({"opterr"}, libraryVariable<int>(1));
  provide({"getopt"}, nextLetter<getopt>);
  provide({"__posix_getopt"}, nextLetter<__posix_getopt>);
  provide({"getopt_long"}, nextOption<getopt_long>);
  provide({"getopt_long_only"}, nextOption<getopt_long_only>);
  provide({"getsubopt"}, nextSuboption);
}

}  // namespace saber::guards
