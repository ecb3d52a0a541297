package dev.jobwright.core.internal.runs;

import dev.jobwright.core.internal.model.Edge;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.stream.Stream;

/** SHA-256, in hexadecimal. */
final class Digests {
  private Digests() {}

  /** Of the texts in UTF-8, each followed by a NUL. */
  static String of(Stream<String> texts) {
    try {
      MessageDigest digest = MessageDigest.getInstance("SHA-256");
      texts.forEach(text -> digest.update((text + "\0").getBytes(StandardCharsets.UTF_8)));
      return HexFormat.of().formatHex(digest.digest());
    } catch (NoSuchAlgorithmException e) {
      throw new AssertionError("every JVM has SHA-256", e);
    }
  }

  /** Of what is submitted, and in which order. */
  static String of(RunPlan plan) {
    return of(
        Stream.concat(
            plan.files().stream().map(file -> file.text()),
            plan.steps().stream()
                .map(step -> step.parents().stream().map(Digests::text).toList().toString())));
  }

  /** A plain edge is its number alone, as in the records of earlier releases. */
  private static String text(Edge edge) {
    return edge.parent() + (edge.isPlain() ? "" : " " + edge.on().name() + " " + edge.each());
  }
}
