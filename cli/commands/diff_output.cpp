#include "cli/commands/diff_output.h"

#include "cli/commands/analysis.h"
#include "cli/output.h"
#include "report/diff/formats.h"

namespace saber::cli {
namespace {

std::string renderedDiff(const report::DiffDocument& document, const Arguments& arguments) {
  switch (arguments.format) {
    case Format::Json:
      return report::diffJson(document);
    case Format::Xml:
      return report::diffXml(document);
    case Format::Html:
      return report::diffHtml(document);
    case Format::Sarif:
      return report::diffSarif(document);
    case Format::Markdown:
      return report::diffMarkdown(document);
    case Format::Text:
      break;
  }
  return report::diffText(document, textStyle(arguments));
}

}  // namespace

void writeDiff(const report::DiffDocument& document, const Arguments& arguments) {
  writeOutput(arguments.output, renderedDiff(document, arguments));
}

}  // namespace saber::cli
