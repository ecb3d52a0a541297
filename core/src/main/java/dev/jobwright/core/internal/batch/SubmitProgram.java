package dev.jobwright.core.internal.batch;

/**
 * The program that queues a batch script.
 *
 * @param preparation shell code that runs once before it is called; may be empty
 * @param functions defines {@code queue_job SCRIPT COMMAND...}, which runs the command and sets
 *     {@code reply} to the id that it printed and {@code handle} to that id as a run's record has
 *     it; and {@code release_jobs HANDLE...}. The script's path is empty if it is on standard input
 */
public record SubmitProgram(String name, String preparation, String functions) {}
