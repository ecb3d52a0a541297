package dev.jobwright.slurm.internal.option;

import dev.jobwright.core.internal.report.Report;
import dev.jobwright.core.internal.site.NodeRequirement;
import dev.jobwright.core.internal.site.UnmetRequirement;
import java.util.List;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** A {@code --constraint} expression, as far as it can be checked against a site's features. */
public record Constraint(String expression, String field) {
  private static final Pattern NAME = Pattern.compile("(?<![^&|,()\\[\\]])[^&|,()\\[\\]*]+");

  /** The features that it names. */
  public List<String> features() {
    return NAME.matcher(expression).results().map(MatchResult::group).distinct().toList();
  }

  /**
   * What each node must have. Empty for counts, parentheses and mixed operators, whose meaning
   * depends on the site's plugins.
   */
  public Optional<NodeRequirement> requirement() {
    boolean any = expression.contains("|");
    boolean all = expression.contains("&") || expression.contains(",");
    if ((any && all) || expression.contains("*") || expression.contains("(")) {
      return Optional.empty();
    }
    List<String> features = features();
    return Optional.of(
        new NodeRequirement(
            group ->
                any
                    ? features.stream().anyMatch(group.features()::contains)
                    : group.features().containsAll(features),
            groups ->
                new UnmetRequirement(
                    field,
                    "asks for " + Report.quote(expression) + "; no node has that",
                    "the nodes have "
                        + groups.stream()
                            .map(group -> String.join("&", group.features()))
                            .map(has -> has.isEmpty() ? "no feature" : has)
                            .distinct()
                            .collect(Collectors.joining(" or ")))));
  }
}
