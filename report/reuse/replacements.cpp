#include "report/reuse/replacements.h"

#include <map>

namespace saber::report {
namespace {

std::string describe(const reuse::PatchRejection& rejection) {
  switch (rejection.cause) {
    using enum reuse::PatchRejection::Cause;
    case NotRunTogether:
      return "the two were not compared directly";
    case NoBodyOfItsOwn:
      return "saber does not rewrite templates, lambdas, constructors or destructors";
    case InMacro:
      return "the function to replace is written by a macro";
    case HasDirectives:
      return "the body to replace has preprocessor lines, which may hold code for other builds";
    case EditedSinceIndexed:
      return "the file to change was edited after it was indexed";
    case OtherLanguage:
      return "C code cannot call it, because it is C++";
    case NotVisible:
      return "it is static, or no header declares it";
    case NotLinked:
      return "it is linked into another program";
    case MakesCycle:
      return "its file already depends on this one, so the call would make a cycle";
    case CannotConvert:
      return "saber cannot write the conversion of an argument or a result";
    case DoesNotCompile:
      return "the call does not compile: " + rejection.compilerError;
    case ChangesBehaviour:
      return "with the call in its place, the function behaves differently";
    case NotShownToBeSame:
      break;
  }
  return "with the call in its place, the function could not be shown to behave as before";
}

}  // namespace

void keepReplacements(Document& document, std::span<const reuse::Replacement> replacements, std::size_t top) {
  std::vector<ShownClone> clones = std::exchange(document.clones, {});
  std::map<FunctionId, std::size_t> counts;
  for (std::size_t i = 0; i < clones.size(); ++i) {
    ShownClone& clone = clones[i];
    if (const auto* rejection = std::get_if<reuse::PatchRejection>(&replacements[i])) {
      document.rejections.push_back({clone.subject, clone.candidate, describe(*rejection)});
    } else if (top == 0 || ++counts[clone.subject] <= top) {
      clone.replacement = std::get<reuse::Patch>(replacements[i]).call;
      document.clones.push_back(std::move(clone));
    }
  }
}

}  // namespace saber::report
