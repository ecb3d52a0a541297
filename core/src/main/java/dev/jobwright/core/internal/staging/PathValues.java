package dev.jobwright.core.internal.staging;

import dev.jobwright.core.JobSpec;
import dev.jobwright.core.Word;
import dev.jobwright.core.internal.client.JobNumbers;
import dev.jobwright.core.internal.host.Reply;
import dev.jobwright.core.internal.host.Transport;
import dev.jobwright.core.internal.word.WordPart;
import dev.jobwright.core.internal.word.Words;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;

/** Writes into a job's paths the values that can be known outside the job. Not thread-safe. */
public final class PathValues {
  private final Transport host;
  private final Map<String, Optional<String>> login = new HashMap<>();

  public PathValues(Transport host) {
    this.host = host;
  }

  /** The job's name and its own variables. */
  static Word ofJob(JobSpec job, Word path) {
    Map<String, Word> variables = new HashMap<>();
    job.env().forEach((name, value) -> variables.put(name, Words.withValues(value, variables)));
    return Words.named(Words.withValues(path, variables), job.name());
  }

  /** The variables of a login on the host, which a job inherits. Each takes one round trip. */
  public Word ofLogin(Word path) {
    return Words.replace(
        path,
        part ->
            part.kind() == WordPart.Kind.ENV
                ? login
                    .computeIfAbsent(part.value(), this::variable)
                    .or(() -> Optional.ofNullable(part.fallback()))
                    .map(Word::text)
                    .orElseGet(() -> Words.of(part))
                : Words.of(part));
  }

  public static Word ofTask(
      Word path, OptionalInt index, Map<String, String> row, Optional<JobNumbers> numbers) {
    return Words.replace(
        path,
        part -> {
          Optional<String> value =
              switch (part.kind()) {
                case ROW -> Optional.ofNullable(row.get(part.value()));
                case ARRAY_INDEX -> index.stream().mapToObj(Integer::toString).findFirst();
                case JOB_ID -> numbers.map(JobNumbers::job);
                case ARRAY_ID -> numbers.map(JobNumbers::array);
                default -> Optional.empty();
              };
          return value.map(Word::text).orElseGet(() -> Words.of(part));
        });
  }

  private Optional<String> variable(String name) {
    Reply reply = host.exec("printenv", name);
    return reply.status() == 1
        ? Optional.empty()
        : Optional.of(reply.orThrow().replaceFirst("\n\\z", "")).filter(text -> !text.isEmpty());
  }
}
