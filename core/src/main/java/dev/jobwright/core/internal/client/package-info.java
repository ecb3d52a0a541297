/** What the clients of all schedulers share: polling, statuses and logs. */
@NullMarked
package dev.jobwright.core.internal.client;

import org.jspecify.annotations.NullMarked;
