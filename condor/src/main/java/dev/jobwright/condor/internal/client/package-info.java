/** Runs HTCondor's commands, and reads their replies. */
@NullMarked
package dev.jobwright.condor.internal.client;

import org.jspecify.annotations.NullMarked;
