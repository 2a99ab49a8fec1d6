/** A store in memory, on which the real engine runs in a test. */
@NullMarked
package dev.cdilock.internal.memory;

import org.jspecify.annotations.NullMarked;
