/** Calls PBS's commands, and reads what they print. */
@NullMarked
package dev.jobwright.pbs.internal.client;

import org.jspecify.annotations.NullMarked;
