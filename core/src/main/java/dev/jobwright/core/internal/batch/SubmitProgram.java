package dev.jobwright.core.internal.batch;

/**
 * The program that queues a batch script.
 *
 * @param replyPattern matches the word, beginning with a digit, in which it gives a job's id, for
 *     {@code grep -E}
 * @param idEnd the character, if the line has it, after which it says more than the id
 * @param preparation shell code that runs once before it is called; may be empty
 */
public record SubmitProgram(String name, String replyPattern, char idEnd, String preparation) {
  /** The part of a reply by which other jobs can depend on that job. */
  String idIn(String reply) {
    int end = reply.indexOf(idEnd);
    return end < 0 ? reply : reply.substring(0, end);
  }
}
