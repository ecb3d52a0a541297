/** Words, and how they are quoted for a shell. */
@NullMarked
package dev.jobwright.core.internal.word;

import org.jspecify.annotations.NullMarked;
