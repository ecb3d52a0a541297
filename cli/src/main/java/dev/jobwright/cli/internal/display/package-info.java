/** Prints jobs' progress, logs and usage. */
@NullMarked
package dev.jobwright.cli.internal.display;

import org.jspecify.annotations.NullMarked;
