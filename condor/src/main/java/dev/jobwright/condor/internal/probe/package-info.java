/** Asks a pool about its slots. */
@NullMarked
package dev.jobwright.condor.internal.probe;

import org.jspecify.annotations.NullMarked;
