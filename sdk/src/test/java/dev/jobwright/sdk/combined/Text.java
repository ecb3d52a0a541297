package dev.jobwright.sdk.combined;

import dev.jobwright.testsupport.AwkwardText;
import java.util.List;
import java.util.Random;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The kinds of awkward text in a job's arguments, variables, rows and paths. */
enum Text implements Feature {
  PLAIN("^\\w+\\z"),
  BLANKS_AND_CONTROLS("^$|[ \\p{Cntrl}]"),
  QUOTES("['\"\\\\]"),
  EXPANSIONS("[$`%*?~{\\[!]"),
  PUNCTUATION("[-#;|<:,=}]"),
  NOT_ASCII("\\P{ASCII}");

  /** What some scheduler's format cannot hold in a path. */
  private static final Pattern REFUSED_IN_PATHS =
      Pattern.compile("[\\p{Cntrl}\\\\,;=\"]|\\$\\$|\\$\\(DOLLAR");

  private final String mark;

  Text(String mark) {
    this.mark = mark;
  }

  /** One sample, or now and then several in a row. */
  String any(Random random) {
    List<String> samples = samples().toList();
    StringBuilder text = new StringBuilder();
    do {
      text.append(samples.get(random.nextInt(samples.size())));
    } while (random.nextInt(4) == 0 && text.length() < 40);
    return text.toString();
  }

  /** A part of a file's name. It is seldom one that is refused, since such a job shows little. */
  String inPath(Random random) {
    boolean any = random.nextInt(20) == 0;
    List<String> samples =
        samples().filter(text -> any || !REFUSED_IN_PATHS.matcher(text).find()).toList();
    return samples.get(random.nextInt(samples.size()));
  }

  Stream<String> samples() {
    return AwkwardText.SAMPLES.stream().filter(Pattern.compile(mark).asPredicate());
  }
}
