/** The tests that every scheduler must pass. A back end's module extends them. Not published. */
@NullMarked
package dev.jobwright.contract;

import org.jspecify.annotations.NullMarked;
