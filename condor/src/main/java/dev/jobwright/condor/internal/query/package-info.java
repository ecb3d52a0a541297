/** Reads jobs' ads from a schedd's queue and history. */
@NullMarked
package dev.jobwright.condor.internal.query;

import org.jspecify.annotations.NullMarked;
