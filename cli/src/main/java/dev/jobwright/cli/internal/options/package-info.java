/** The options that several commands share. */
@NullMarked
package dev.jobwright.cli.internal.options;

import org.jspecify.annotations.NullMarked;
