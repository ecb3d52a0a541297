/** Expands an image into stages of plain instructions, for any format. Not for users. */
@NullMarked
package dev.jobwright.core.internal.stage;

import org.jspecify.annotations.NullMarked;
