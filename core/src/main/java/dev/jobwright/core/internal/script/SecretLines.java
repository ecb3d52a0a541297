package dev.jobwright.core.internal.script;

import dev.jobwright.core.JobSpec;
import dev.jobwright.core.Word;
import dev.jobwright.core.internal.model.Secrets;
import dev.jobwright.core.internal.word.ShellFunction;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;

/** The first lines of a job with secrets. They export the values, which its tasks then inherit. */
public final class SecretLines {
  private static final class Fixed {
    static final ShellFunction READ = ShellFunction.load(ScriptTemplates.FILES, "read_secret");
    static final ShellFunction TAKE = ShellFunction.load(ScriptTemplates.FILES, "take_secret");
  }

  private SecretLines() {}

  /** The body after those lines. */
  public static ShellBody before(ShellBody body, RenderContext context) {
    return context.job().secrets().isEmpty()
        ? body
        : body.between(
            of(context, (name, path) -> context.quote(Secrets.field(name), path)), List.of());
  }

  /**
   * The lines. They end the script if a secret is missing.
   *
   * @param locate from a secret's name and its path, gives the path to read as shell code
   */
  public static List<String> of(RenderContext context, BiFunction<String, Word, String> locate) {
    JobSpec job = context.job();
    List<String> functions = new ArrayList<>();
    List<String> calls = new ArrayList<>();
    if (!Secrets.files(job).isEmpty()) {
      functions.add(Fixed.READ.definition());
    }
    Secrets.files(job)
        .forEach(
            (name, path) ->
                calls.add(Fixed.READ.name() + " " + name + " " + locate.apply(name, path)));
    if (!Secrets.sources(job).isEmpty()) {
      functions.add(Fixed.TAKE.definition());
    }
    job.secrets()
        .forEach(
            (name, secret) ->
                secret
                    .variable()
                    .map(source -> Fixed.TAKE.call(List.of(Word.text(name), Word.text(source))))
                    .ifPresent(calls::add));
    functions.addAll(calls);
    return functions;
  }
}
