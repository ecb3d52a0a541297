package dev.jobwright.podman.internal.image;

import dev.jobwright.core.Word;
import dev.jobwright.core.image.Copy;
import dev.jobwright.core.internal.report.CoreCode;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.core.internal.word.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import java.util.regex.Pattern;

/** Writes {@code COPY} and {@code ADD}. */
final class CopyInstruction {
  private static final Pattern LOST_BY_BUILDKIT = Pattern.compile("(?U)\\A(\\./)*[!\\s]|\\s\\z");
  private static final Pattern PATTERN_CHARACTER = Pattern.compile("[*?\\[\\\\]");

  private final Report report;
  private final DockerfileSyntax syntax;

  CopyInstruction(Report report) {
    this.report = report;
    this.syntax = new DockerfileSyntax(report);
  }

  String of(String field, Copy copy) {
    StringJoiner line = new StringJoiner(" ").add(copy.add() ? "ADD" : "COPY");
    copy.from().ifPresent(from -> line.add("--from=" + from));
    copy.owner().ifPresent(owner -> line.add("--chown=" + owner));
    copy.mode().ifPresent(mode -> line.add("--chmod=" + mode));
    List<Word> paths = new ArrayList<>();
    copy.sources().forEach(source -> paths.add(source(field, source, copy)));
    paths.add(destination(field, copy));
    return line.add(syntax.paths(field, paths)).toString();
  }

  private Word destination(String field, Copy copy) {
    Word destination = copy.destination();
    if (destination.toString().endsWith("/")) {
      return destination;
    }
    if (copy.sources().size() > 1 || copy.glob()) {
      return destination.append("/");
    }
    if (destination.toString().matches("(?s).*[*?].*")) {
      report.error(
          CoreCode.CANNOT_ENCODE,
          field,
          "Podman takes " + Report.quote(destination) + " for a directory, as it has a * or ?",
          "if it is one, end it in a slash; else copy the file to another name, and move it");
    }
    return destination;
  }

  private Word source(String field, Word source, Copy copy) {
    String start = Words.leadingText(source);
    if (start.matches("(?s)https?://.*")) {
      return source;
    }
    // Podman expands a pattern and then each match again, so no escape holds.
    if (!copy.glob() && PATTERN_CHARACTER.matcher(source.toString()).find()) {
      report.error(
          CoreCode.CANNOT_ENCODE,
          field,
          "a builder takes " + Report.quote(source) + " for a pattern, as it has one of * ? [ \\",
          "if it is one, set glob to true; else rename the file, or copy the folder that holds it");
    } else if (copy.from().isEmpty() && LOST_BY_BUILDKIT.matcher(source.toString()).find()) {
      report.warning(
          CoreCode.CANNOT_ENCODE,
          field,
          "Docker does not find "
              + Report.quote(source)
              + ", as it begins with ! or has a blank at one end",
          "build with Podman, rename the file, or copy the folder that holds it");
    }
    // BuildKit takes <<END for a here-document, even in a list, and copies an empty file.
    return start.matches("(?s)\\d*<<.*") ? Word.text("./").append(source) : source;
  }
}
