/** Runs commands on this machine or over SSH. */
@NullMarked
package dev.jobwright.core.internal.host;

import org.jspecify.annotations.NullMarked;
