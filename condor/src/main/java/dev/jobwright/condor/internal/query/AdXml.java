package dev.jobwright.condor.internal.query;

import dev.jobwright.core.internal.report.Report;
import dev.jobwright.core.run.SchedulerException;
import java.io.ByteArrayOutputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Reads what {@code condor_q} and {@code condor_history} print with {@code -xml}. It is their only
 * form with a beginning and an end, so only here can "no such job" be told from no answer, and a
 * whole list from a part of one.
 */
public final class AdXml {
  private static final String BEGINNING = "<classads>";
  private static final int LONGEST_QUOTE = 200;

  /** A tag of the list's frame, or an attribute with its name and either its flag or its text. */
  private static final Pattern TOKEN =
      Pattern.compile(
          "\\s*+(?:(<c>|</c>|</classads>)|<a n=\"(\\w++)\">"
              + "(?:<b v=\"([tf])\"/>|<i>(-?\\d++)</i>|<s>([^<]*+)</s>|<r>([^<]*+)</r>"
              + "|<(?![bisr][ >]).*?)</a>)");

  private AdXml() {}

  /** Throws {@link SchedulerException} for anything but one whole list. */
  public static List<JobAd> parse(String tool, String text, boolean queued) {
    // A site's wrapper may print its own lines before and after the list.
    int start = text.indexOf(BEGINNING);
    if (start < 0 || start != text.lastIndexOf(BEGINNING)) {
      throw notUnderstood(tool, text, 0);
    }
    List<JobAd> ads = new ArrayList<>();
    Map<String, String> shared = new HashMap<>();
    Map<JobAd.Field, String> values = null;
    Matcher token = TOKEN.matcher(text);
    int at = start + BEGINNING.length();
    for (; token.region(at, text.length()).lookingAt(); at = token.end()) {
      String tag = token.group(1);
      if (values == null && "</classads>".equals(tag)) {
        return ads;
      } else if (values == null && "<c>".equals(tag)) {
        values = new EnumMap<>(JobAd.Field.class);
      } else if (values != null && tag == null) {
        put(token, values, shared);
      } else if (values != null && "</c>".equals(tag)) {
        JobAd ad = new JobAd(values, queued);
        if (ad.number(JobAd.Field.CLUSTER).isEmpty()) {
          break;
        }
        ads.add(ad);
        values = null;
      } else {
        break;
      }
    }
    throw notUnderstood(tool, text, at);
  }

  /** Leaves out what is undefined or an expression. */
  private static void put(
      Matcher attribute, Map<JobAd.Field, String> values, Map<String, String> shared) {
    JobAd.Field field = JobAd.Field.named(attribute.group(2));
    for (int group = 3; field != null && group <= attribute.groupCount(); group++) {
      if (attribute.group(group) != null) {
        values.put(field, shared.computeIfAbsent(attribute.group(group), AdXml::decode));
      }
    }
  }

  /** A string has XML's entities, and below them C's escapes, with UTF-8 bytes in octal. */
  private static String decode(String text) {
    byte[] escaped =
        text.replace("&lt;", "<")
            .replace("&gt;", ">")
            .replace("&quot;", "\"")
            .replace("&apos;", "'")
            .replace("&amp;", "&")
            .getBytes(StandardCharsets.UTF_8);
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    int i = 0;
    while (i < escaped.length) {
      int next = escaped[i++];
      if (next == '\\' && i + 2 < escaped.length && escaped[i] >= '0' && escaped[i] <= '3') {
        next = (escaped[i] & 3) << 6 | (escaped[i + 1] & 7) << 3 | (escaped[i + 2] & 7);
        i += 3;
      } else if (next == '\\' && i < escaped.length) {
        next = escaped[i++];
        int control = "abtnvfr".indexOf(next);
        next = control < 0 ? next : 7 + control;
      }
      bytes.write(next);
    }
    return bytes.toString(StandardCharsets.UTF_8);
  }

  private static SchedulerException notUnderstood(String tool, String text, int at) {
    String rest = text.substring(at, Math.min(text.length(), at + LONGEST_QUOTE)).strip();
    String what =
        rest.isEmpty()
            ? (at == 0 ? "is empty" : "is cut off")
            : "is not understood: " + Report.quote(rest);
    return new SchedulerException("the answer of " + tool + " " + what);
  }
}
