/** Diagnostics: their codes, and how they are collected. */
@NullMarked
package dev.jobwright.core.internal.report;

import org.jspecify.annotations.NullMarked;
