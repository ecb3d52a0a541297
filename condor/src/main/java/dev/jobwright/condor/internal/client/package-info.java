/** Submits, follows, holds, cancels and measures HTCondor's jobs. */
@NullMarked
package dev.jobwright.condor.internal.client;

import org.jspecify.annotations.NullMarked;
