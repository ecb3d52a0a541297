/** HTCondor as a service. */
@NullMarked
package dev.jobwright.condor.internal;

import org.jspecify.annotations.NullMarked;
