package dev.jobwright.apptainer.internal;

import dev.jobwright.core.Word;
import dev.jobwright.core.internal.util.Copies;
import dev.jobwright.core.internal.word.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * The parts of an {@code apptainer exec} line, up to the command.
 *
 * @param outerEnv the arguments of an {@code env} that starts Apptainer
 * @param unpacker the words of the shells that check the directory and set variables in the
 *     container
 * @param innerEnv the arguments of an {@code env} that runs in the container
 */
public record ExecWords(
    Dialect dialect,
    List<Word> outerEnv,
    List<Word> options,
    Word image,
    List<Word> unpacker,
    List<Word> innerEnv,
    Optional<Word> entrypoint) {
  ExecWords withUnpacker(List<Word> words) {
    return new ExecWords(
        dialect, outerEnv, options, image, Copies.plusAll(unpacker, words), innerEnv, entrypoint);
  }

  /** All words, in order. */
  public List<Word> all() {
    List<Word> words = new ArrayList<>(ExecLine.throughEnv(outerEnv));
    words.addAll(Words.texts(dialect.program(), "exec"));
    words.addAll(options);
    words.add(image);
    words.addAll(unpacker);
    words.addAll(ExecLine.throughEnv(innerEnv));
    entrypoint.ifPresent(words::add);
    return words;
  }
}
