package dev.jobwright.core.internal.site;

import dev.jobwright.core.Resources;
import dev.jobwright.core.TimeLimit;
import java.util.List;
import java.util.Optional;

/**
 * What a job asks of one queue, in terms that every scheduler shares.
 *
 * @param resources the least that the job is certain to use; their time limit is not read
 * @param timeLimit empty if the job has none, or the queue's limit does not apply to it
 * @param nodeRequirements what else the scheduler requires of each node, such as features
 * @param objections the scheduler's own reasons why this queue does not admit the job
 */
public record QueueRequest(
    Resources resources,
    Optional<TimeLimit> timeLimit,
    List<NodeRequirement> nodeRequirements,
    List<UnmetRequirement> objections) {}
