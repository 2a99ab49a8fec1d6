/** The clock, the timers and the threads of a node. */
@NullMarked
package dev.cdilock.internal.time;

import org.jspecify.annotations.NullMarked;
