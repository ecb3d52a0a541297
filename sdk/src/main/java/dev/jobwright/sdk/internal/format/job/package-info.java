/** The keys of jobs and workflows. Not API. */
@NullMarked
package dev.jobwright.sdk.internal.format.job;

import org.jspecify.annotations.NullMarked;
