/** Finds the files that jobs need on the host, and sends them and their jars. */
@NullMarked
package dev.jobwright.core.internal.staging;

import org.jspecify.annotations.NullMarked;
