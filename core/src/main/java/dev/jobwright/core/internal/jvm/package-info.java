/** The command of a Java step, and the size of its heap. */
@NullMarked
package dev.jobwright.core.internal.jvm;

import org.jspecify.annotations.NullMarked;
