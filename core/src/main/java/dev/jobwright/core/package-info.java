/**
 * Describes a job once, as immutable values. Start at {@link dev.jobwright.core.JobSpec}, whose
 * steps are each a {@link dev.jobwright.core.Step}. A {@link dev.jobwright.core.Workflow} orders
 * jobs, and a {@link dev.jobwright.core.Site} describes a cluster. A {@link
 * dev.jobwright.core.JobRenderer}, such as {@link dev.jobwright.core.Bash}, turns a job into files.
 *
 * <p>A {@code String} is always text and reaches the program byte for byte. A {@link
 * dev.jobwright.core.Word} joins text with values known only when the job runs. A method that takes
 * shell code, such as {@code Step.shell}, says so.
 *
 * <p>These rules hold in all of Jobwright's packages:
 *
 * <ul>
 *   <li>A wrong value in a spec is refused where it is set, with a {@link
 *       dev.jobwright.core.RefusedException}. Only an argument marked {@code @Nullable} may be
 *       null.
 *   <li>A method named {@code withX} returns a changed copy.
 *   <li>A {@code Path} is on this machine. A path on a host or node is a {@code String} or a {@code
 *       Word}.
 *   <li>Any enum may gain constants, so give a {@code switch} a default branch.
 *   <li>An interface that you can implement gains only default methods.
 * </ul>
 */
@NullMarked
package dev.jobwright.core;

import org.jspecify.annotations.NullMarked;
