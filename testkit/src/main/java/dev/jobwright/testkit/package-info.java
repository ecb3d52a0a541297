/**
 * For tests that build jobs: {@link dev.jobwright.testkit.JobRunner} runs one under bash, {@link
 * dev.jobwright.testkit.JobAssertions} checks the result, and {@link
 * dev.jobwright.testkit.InMemoryScheduler} stands in for a cluster.
 */
@NullMarked
package dev.jobwright.testkit;

import org.jspecify.annotations.NullMarked;
