package dev.jobwright.core.internal.output;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** How a command reads one of its words. Only well-known commands are recognised. */
enum Reading {
  AS_TEXT,
  /** The word is a whole piece of shell code, as after {@code sh -c}. */
  AS_CODE,
  /** It may be evaluated, in a way that no quoting is sure to fit. */
  UNSURE;

  private static final Pattern QUOTED =
      Pattern.compile("(?s)\\\\.|'[^']*+'|\"(?:[^\"\\\\]++|\\\\.)*+\"");

  /** What may come before a command's name. */
  private static final String START =
      "(?:(?:[{!]|if|then|elif|else|while|until|do|time|exec|command|builtin|function \\S+"
          + "|\\S*\\)|\\w+=\\S*) )*+";

  /** Any words, and the directory of the program that follows. */
  private static final String ANY = "(?:.* )?(?:\\S*/)?";

  private static final String SHELL =
      "(?:(?:a|ba|c|da|k|mk|tc|z)?sh|\\$\\{?(?:SHELL|BASH)(?:\\W\\S*)?)";
  private static final String OPTIONS =
      "(?:[-+]\\w*[oO] \\S+ |--(?:rcfile|init-file) \\S+ |[-+]\\S+ )*";
  private static final String DASH_C = OPTIONS + "-[a-zA-Z]*c[a-zA-Z]* " + OPTIONS;

  private static final Pattern PRINTS = Pattern.compile(START + "(?:echo|printf) .*");

  /** The next word is a script. */
  private static final Pattern TAKES_SCRIPT =
      Pattern.compile(
          (ANY + SHELL + " " + DASH_C)
              + ("|" + ANY + "(?:flock (?:-\\S+ |[\\d.]+ )*\\S+ |(?:su|runuser|sg) (?:.* )?)")
              + "(?:-l?c|--command) "
              + ("|" + START + "trap (?:-- )?"));

  /** The next word is joined to the earlier ones to make a script. Those of ssh follow the host. */
  private static final Pattern JOINS_SCRIPT =
      Pattern.compile(
          START
              + "(?:eval |(?:\\S*/)?ssh (?:-\\w*[BDEFIJLOPQRSWbceilmopw] \\S+ |-\\S+ )*+\\S+ )(?:.*"
              + " )?");

  private static final Pattern MAY_EVALUATE =
      Pattern.compile(
          (ANY + "(?:eval|trap|ssh) .*")
              + ("|"
                  + START
                  + "(?:let|alias|watch|(?:declare|typeset|local) (?:-\\w+ )*-\\w*i\\w*) .*")
              + ("|" + START + "\\[\\[ .* -(?:eq|ne|lt|le|gt|ge) \\S*")
              + ("|" + ANY + SHELL + " .*<<< ?\\S*")
              + ("|" + ANY + "(?:--wrap|(?:su|runuser|flock) .*--command)[ =]\\S*")
              // A variable or a printed value may name a shell.
              + ("|" + START + "(?:x|\\$\\S+) " + DASH_C + "\\S*"));

  private static final Pattern RUNS_INPUT =
      Pattern.compile(
          "(?:^|[ |;&/])(?:"
              + SHELL
              + "|ssh|su|runuser|source|sudo (?:\\S+ )*-[is])(?![^ <>|;&)])"
              + ("|^" + START + "(?:x|\\.|at) "));

  /**
   * How a command reads the text that comes next.
   *
   * @param command its text so far, without an opening quote at the end
   */
  static Reading after(String command) {
    String words = words(command);
    String finished = words.substring(0, words.lastIndexOf(' ') + 1);
    if (PRINTS.matcher(words).matches()) {
      return AS_TEXT;
    }
    if (TAKES_SCRIPT.matcher(finished).matches()) {
      return command.matches("(?s).*\\s") ? AS_CODE : UNSURE;
    }
    if (JOINS_SCRIPT.matcher(finished).matches()) {
      // An earlier word may leave a quote open for the second reading.
      return command.replace("\\\n", "").matches("[^'\"\\\\]*\\s") ? AS_CODE : UNSURE;
    }
    return MAY_EVALUATE.matcher(words).matches() ? UNSURE : AS_TEXT;
  }

  /** How the commands of a line read its here-document. Even a shell may take it as data. */
  static Reading ofHereDocument(String line) {
    return RUNS_INPUT.matcher(words(line)).find() ? UNSURE : AS_TEXT;
  }

  /** The words without their quotes, with one blank after each and none inside. */
  private static String words(String command) {
    return QUOTED
        .matcher(command.replace("\\\n", ""))
        .replaceAll(
            quoted ->
                Matcher.quoteReplacement(
                    quoted.group().replaceAll("['\"\\\\]", "").replaceAll("\\s", "_")))
        .stripLeading()
        .replaceAll("\\s+", " ");
  }
}
