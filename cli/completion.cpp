#include "cli/completion.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/text.h"

namespace saber::cli {
namespace {

// All three shells read single quotes alike, provided that the backslashes in the text suit the shell.

// Puts a backslash before each of `special`.
std::string escaped(std::string_view text, std::string_view special) {
  std::string result;
  for (const char c : text) {
    if (special.find(c) != std::string_view::npos) result += '\\';
    result += c;
  }
  return result;
}

// Returns the alternatives that a usage such as "export|import FILE" starts with, or an empty string.
std::string firstOperandsOf(const Command& command) {
  std::string words(command.usage.substr(0, command.usage.find(' ')));
  if (words.find('|') == std::string::npos) return "";
  std::ranges::replace(words, '|', ' ');
  return words;
}

bool takesFiles(const Command& command) {
  return command.operands.most > 0 || command.afterDashes != AfterDashes::Nothing;
}

std::string formsOf(const OptionSpec& spec, std::string_view separator) {
  return spec.letter == 0 ? spec.longForm() : spec.shortForm() + std::string(separator) + spec.longForm();
}

// Returns the bash code that completes an option's value. If that offers nothing, bash offers file names.
std::string bashValues(const OptionSpec& spec) {
  if (const auto choices = choicesOf(spec); !choices.empty())
    return "words=" + shellQuoted(join(choices, " "));
  if (spec.value == "DIR") return "compopt +o default -o dirnames 2>/dev/null";
  return spec.takesPath() || spec.value == "GLOB" ? ":" : "compopt +o default 2>/dev/null";
}

std::string zshOption(const OptionSpec& spec, const std::string& form) {
  std::string text = spec.repeats ? "*" + form : form;
  if (!spec.value.empty()) text += form.starts_with("--") ? '=' : '+';
  text += fmt::format("[{}]", escaped(spec.help, "[]:\\"));
  if (spec.value.empty()) return shellQuoted(text);
  const auto choices = choicesOf(spec);
  const std::string action = !choices.empty()      ? "(" + join(choices, " ") + ")"
                             : spec.value == "DIR" ? "_files -/"
                             : spec.takesPath()    ? "_files"
                                                   : " ";
  return shellQuoted(fmt::format("{}:{}:{}", text, escaped(spec.value, ":"), action));
}

std::string fishOption(const OptionSpec& spec) {
  std::string text = fmt::format("-l {} -d {}", spec.name, shellQuoted(spec.help));
  if (spec.letter != 0) text += fmt::format(" -s {}", spec.letter);
  if (spec.value.empty()) return text;
  if (const auto choices = choicesOf(spec); !choices.empty())
    return text + " -x -a " + shellQuoted(join(choices, " "));
  if (spec.value == "DIR") return text + " -x -a '(__fish_complete_directories)'";
  return text + (spec.takesPath() ? " -r -F" : " -x");
}

}  // namespace

std::string bashCompletion(std::span<const Command> commands) {
  std::string names;
  std::string byCommand;
  for (const Command& command : commands) {
    names += std::string(command.name) + ' ';
    std::string options;
    for (const Option option : command.options) options += specOf(option).longForm() + ' ';
    byCommand += fmt::format("    {}) options='{}--help' first='{}' ;;\n", command.name, options,
                             firstOperandsOf(command));
  }
  std::string byOption;
  for (const OptionSpec& spec : optionTable()) {
    if (!spec.value.empty())
      byOption += fmt::format("      {}) {} ;;\n", formsOf(spec, "|"), bashValues(spec));
  }
  return fmt::format(R"sh(_saber() {{
  local word=${{COMP_WORDS[COMP_CWORD]}} before=${{COMP_WORDS[COMP_CWORD-1]}} words='' options='' first=''
  COMPREPLY=()
  # bash splits --format=json at the =.
  [[ $before == = ]] && before=${{COMP_WORDS[COMP_CWORD-2]}}
  [[ $word == = ]] && word=''
  [[ " ${{COMP_WORDS[*]:0:COMP_CWORD}} " == *' -- '* ]] && return
  case ${{COMP_WORDS[1]}} in
{1}  esac
  if ((COMP_CWORD == 1)) || [[ $before == help ]]; then
    words='{0}--help --version'
  else
    case $before in
{2}      *) if [[ $word == -* ]]; then words=$options; elif ((COMP_CWORD == 2)); then words=$first; fi ;;
    esac
  fi
  [[ -z $words ]] || mapfile -t COMPREPLY < <(compgen -W "$words" -- "$word")
}}
complete -o default -F _saber saber
)sh",
                     names, byCommand, byOption);
}

std::string zshCompletion(std::span<const Command> commands) {
  std::string summaries;
  std::string byCommand;
  for (const Command& command : commands) {
    summaries += "    " + shellQuoted(fmt::format("{}:{}", command.name, command.summary)) + '\n';
    std::vector<std::string> specs{"_arguments -S", "'--help[show the help]'"};
    for (const Option option : command.options) {
      const OptionSpec& spec = specOf(option);
      specs.push_back(zshOption(spec, spec.longForm()));
      if (spec.letter != 0) specs.push_back(zshOption(spec, spec.shortForm()));
    }
    if (const std::string first = firstOperandsOf(command); !first.empty())
      specs.push_back("'1: :(" + first + ")'");
    if (takesFiles(command)) specs.emplace_back("'*: :_files'");
    byCommand += fmt::format("    {}) {} ;;\n", command.name, join(specs, " \\\n      "));
  }
  return fmt::format(R"sh(#compdef saber
_saber() {{
  local -a summaries=(
{}  )
  if ((CURRENT == 2)); then
    _describe command summaries
    return
  fi
  shift words
  ((CURRENT--))
  case $words[1] in
{}  esac
}}
if [[ $funcstack[1] == _saber ]]; then _saber "$@"; else compdef _saber saber; fi
)sh",
                     summaries, byCommand);
}

std::string fishCompletion(std::span<const Command> commands) {
  std::string script;
  for (const Command& command : commands) {
    script += fmt::format("complete -c saber -n __fish_use_subcommand -f -a {} -d {}\n", command.name,
                          shellQuoted(command.summary));
    const std::string start =
        fmt::format("complete -c saber -n 'contains -- {} (commandline -opc)[2]' ", command.name);
    for (const Option option : command.options) script += start + fishOption(specOf(option)) + '\n';
    if (const std::string first = firstOperandsOf(command); !first.empty())
      script += start + "-a " + shellQuoted(first) + '\n';
  }
  return script;
}

}  // namespace saber::cli
