package dev.jobwright.core.internal.image;

import dev.jobwright.core.internal.report.Report;
import dev.jobwright.core.internal.report.Require;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The formats of the names in an image, such as users, signals and releases. */
public enum NameFormat {
  OWNER("\\w[\\w.-]*(:\\w[\\w.-]*)?", "a user", "write it as name, name:group or 1000:1000"),
  NEW_USER(
      "(?!root$)[a-z_][a-z0-9_-]{0,31}",
      "a name for a new user",
      "use up to 32 small letters, digits, _ and -, and begin with a letter"),
  SIGNAL("[A-Z][A-Z0-9+-]{1,12}|[1-9]\\d?", "a signal", "write it as SIGINT or 2"),
  MODE("[0-7]{3,4}", "a mode", "write it in octal, such as 755"),
  PACKAGE(
      "[^\\s\\p{Cntrl},-][^\\s\\p{Cntrl},]*", "one package's name", "list the packages one by one"),
  STAGE_OR_IMAGE(
      "[A-Za-z0-9][\\w.:/@-]*",
      "a stage or an image",
      "write it as build or docker.io/library/debian:12"),
  PLATFORM(
      "linux/[a-z0-9_]+(/v\\d[\\d.]*)?", "a platform", "write it as linux/amd64 or linux/arm64"),
  SECRET("\\w[\\w.-]*", "a secret's id", "use letters, digits and _ . -"),
  MOUNT_POINT(
      "(/(?!\\.\\.?(/|$))[\\w.+@-]+)+",
      "an absolute path that a builder can mount",
      "write it as /root/.cache, with letters, digits and _ . + -"),
  SHA256("[0-9a-fA-F]{64}", "a SHA-256 checksum", "give the 64 digits that sha256sum prints"),
  COMMIT("[0-9a-f]{40}", "a commit", "give all 40 digits"),
  REPOSITORY("[^\\s\\p{Cntrl}-][^\\s\\p{Cntrl}]*", "a Git repository", "give its URL"),
  REVISION("\\w[\\w./+@-]*", "a commit, tag or branch", "give all 40 digits of a commit"),
  VERSION("\\d{1,4}(\\.\\d{1,4}){1,2}", "a release", "write it as 5.0.7"),
  REQUIREMENT(
      "(?!.*\\.(txt|ya?ml)$)[^\\s\\p{Cntrl}-]\\P{Cntrl}*",
      "a package",
      "write it as numpy or numpy>=2; a list in a file goes under the key \"file\""),
  CHANNEL("[\\w/][^\\s\\p{Cntrl}]*", "a channel", "give its name or its URL"),
  KEPT_PATH(
      "(/(?!\\.\\.?(/|$))[^/\\p{Cntrl}]+)+",
      "an absolute path below the root",
      "write it as /srv/data"),
  RELEASE(
      "\\d{1,4}\\.\\d{1,4}\\.\\d{1,4}",
      "a release",
      "give all three numbers, with dots between them"),
  OSU_RELEASE("\\d+(\\.\\d+){1,2}(-\\d+)?", "a release", "write it as 7.5.2"),
  PREFIX(
      "(/[\\w+@-][\\w.+@-]*)+",
      "an absolute path that build systems can handle",
      "write it as /opt/name, with letters, digits and _ . + -");

  private final Pattern pattern;
  private final String what;
  private final String remedy;

  NameFormat(String pattern, String what, String remedy) {
    this.pattern = Pattern.compile(pattern);
    this.what = what;
    this.remedy = remedy;
  }

  /** Returns the values, or throws at the first that does not have this format. */
  public List<String> checkAll(String field, String... values) {
    return Stream.of(values).map(value -> check(field, value)).toList();
  }

  /** Returns the value, or throws if it does not have this format. */
  public String check(String field, String value) {
    // The limit keeps a pattern with a repeated group from overflowing the stack.
    if (value.length() > 1024 || !pattern.matcher(value).matches()) {
      throw Require.invalid(field, Report.quote(value) + " is not " + what, remedy);
    }
    return value;
  }
}
