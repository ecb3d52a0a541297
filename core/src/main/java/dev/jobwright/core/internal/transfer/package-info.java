/** Copies files and folders to and from a host, as tar archives on a call's streams. */
@NullMarked
package dev.jobwright.core.internal.transfer;

import org.jspecify.annotations.NullMarked;
