package dev.jobwright.core.internal.stage;

import dev.jobwright.core.Word;
import java.util.List;
import java.util.Optional;

/**
 * One stage, with its blocks expanded.
 *
 * @param field where the user named its base
 * @param from the base as written, which may read build arguments
 * @param base the same, with the arguments at their defaults
 * @param onStage whether the base is an earlier stage
 * @param name empty for the last stage, which is the image itself
 * @param groups the steps, in groups that belong together
 */
public record Stage(
    String field,
    Word from,
    String base,
    boolean onStage,
    Optional<String> platform,
    Optional<String> name,
    List<List<StageStep>> groups) {}
