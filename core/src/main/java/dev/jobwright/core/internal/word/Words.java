package dev.jobwright.core.internal.word;

import dev.jobwright.core.Word;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;

/** Builds words from parts, and takes them apart. */
public final class Words {
  private Words() {}

  public static Word of(WordPart part) {
    return new CompositeWord(List.of(part));
  }

  public static List<WordPart> parts(Word word) {
    return ((CompositeWord) word).parts();
  }

  /** Shell code that stands where a word would, such as a quoted array expansion. */
  public static Word shell(String code) {
    return of(new WordPart(WordPart.Kind.SHELL, code, null));
  }

  public static List<Word> texts(String... texts) {
    return texts(Arrays.asList(Objects.requireNonNull(texts, "the array of texts is null")));
  }

  public static List<Word> texts(List<String> texts) {
    List<Word> words = new ArrayList<>(texts.size());
    for (String text : texts) {
      words.add(Word.text(text));
    }
    return Collections.unmodifiableList(words);
  }

  public static boolean contains(Word word, WordPart.Kind kind) {
    for (WordPart part : parts(word)) {
      if (part.kind() == kind) {
        return true;
      }
    }
    return false;
  }

  /** The text that the word is known to begin with; empty if it begins with a run-time value. */
  public static String leadingText(Word word) {
    List<WordPart> parts = parts(word);
    return !parts.isEmpty() && parts.get(0).kind() == WordPart.Kind.TEXT
        ? parts.get(0).value()
        : "";
  }

  /** What follows the last slash in the word's text. */
  public static Word lastName(Word path) {
    List<WordPart> name = new ArrayList<>();
    for (WordPart part : parts(path)) {
      int slash = part.kind() == WordPart.Kind.TEXT ? part.value().lastIndexOf('/') : -1;
      if (slash >= 0) {
        name.clear();
      }
      name.add(slash < 0 ? part : WordPart.text(part.value().substring(slash + 1)));
    }
    return new CompositeWord(name);
  }

  /** Whether the word is certain to be a relative path. */
  public static boolean isRelative(Word word) {
    List<WordPart> parts = parts(word);
    return !parts.isEmpty()
        && parts.get(0).kind() != WordPart.Kind.ENV
        && parts.get(0).kind() != WordPart.Kind.ROW
        && parts.get(0).kind() != WordPart.Kind.SHELL
        && !leadingText(word).startsWith("/");
  }

  /** The word with these variables replaced by their values. */
  public static Word withValues(Word word, Map<String, Word> values) {
    return replace(
        word,
        part ->
            part.kind() == WordPart.Kind.ENV
                ? values.getOrDefault(part.value(), of(part))
                : of(part));
  }

  /** Replaces each part by the word that the function gives for it. */
  public static Word replace(Word word, Function<WordPart, Word> replacement) {
    List<WordPart> parts = new ArrayList<>();
    for (WordPart part : parts(word)) {
      parts.addAll(parts(replacement.apply(part)));
    }
    return new CompositeWord(parts);
  }

  /** Writes the job's name into the word: the one reference that is known before the job runs. */
  public static Word named(Word word, String jobName) {
    return contains(word, WordPart.Kind.JOB_NAME)
        ? replace(
            word, part -> part.kind() == WordPart.Kind.JOB_NAME ? Word.text(jobName) : of(part))
        : word;
  }
}
