package dev.jobwright.pbs.internal.client;

import dev.jobwright.core.Site;
import dev.jobwright.core.internal.host.Transport;
import dev.jobwright.core.internal.recorded.RecordedCommands;
import dev.jobwright.core.internal.runs.QueueCommands.Failure;
import dev.jobwright.core.internal.word.Shell;
import dev.jobwright.core.internal.word.Words;
import dev.jobwright.pbs.internal.directive.DirectiveReader;
import dev.jobwright.pbs.internal.directive.ParsedOption;
import dev.jobwright.pbs.internal.render.Request;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** What queueing needs from PBS. A job's mark is the path of its script, which PBS keeps. */
public record PbsQueueing(Transport host) implements RecordedCommands.Own<Request> {
  private static final Pattern UNREACHABLE =
      Pattern.compile("cannot connect to server|Failed to load configuration|pbsconf error");

  /** What qsub says when the connection breaks, perhaps after the server has taken the job. */
  private static final Pattern NO_ANSWER =
      Pattern.compile(
          "(?i)End of File|Premature end of message|protocol (error|failure)|System error"
              + "|server internal error|Error \\(\\d+\\) submitting job|timed out|Broken pipe");

  private static final Pattern REFUSED = Pattern.compile("(?m)^(qsub|qselect): |^usage: qsub");
  private static final Pattern CHUNK_ITEM = Pattern.compile("([\\w-]+)=(\"[^\"]*\"|[^:+]*)");
  private static final String TEST = PbsCommands.FILES.shell("test_job.sh");

  @Override
  public Failure classify(String errors) {
    if (UNREACHABLE.matcher(errors).find()) {
      return Failure.UNREACHABLE;
    }
    if (NO_ANSWER.matcher(errors).find()) {
      return Failure.NO_ANSWER;
    }
    return REFUSED.matcher(errors).find() ? Failure.REFUSED : Failure.OTHER;
  }

  @Override
  public Optional<String> findQueued(String script) {
    return new PbsCommands(host)
        .own("Submit_arguments").stream()
            .filter(job -> job.own().text("Submit_arguments").endsWith(script))
            .map(job -> job.id().number())
            .findFirst();
  }

  @Override
  public String testCommand(Request request) {
    Map<String, ParsedOption> options =
        DirectiveReader.read(
                request.directives().stream()
                    .map(directive -> "#PBS " + directive.text())
                    .collect(Collectors.joining("\n")))
            .effective();
    Set<String> resources = new LinkedHashSet<>();
    for (ParsedOption option : options.values()) {
      if (option.name().equals("l select")) {
        for (Matcher item = CHUNK_ITEM.matcher(option.value()); item.find(); ) {
          resources.add(condition(item.group(1), item.group(2)));
        }
      } else if (option.letter().equals("l") && !option.key().equals("place")) {
        resources.add(condition(option.key(), option.value()));
      }
    }
    List<String> call = new ArrayList<>(List.of("test_job"));
    call.add(Optional.ofNullable(options.get("q")).map(ParsedOption::value).orElse(""));
    call.addAll(resources);
    return TEST + "\n" + Shell.BASH.command(Words.texts(call));
  }

  /** Where qselect could not take the value, only the name is checked: 1 is of every type. */
  private static String condition(String resource, String value) {
    return resource + ".eq." + (value.matches("[\\w:-]+") ? value : "1");
  }

  @Override
  public String testName() {
    return "PBS";
  }

  @Override
  public Optional<Site> probe() {
    return Optional.of(PbsProbe.site(host));
  }
}
