/** Shows the lock inspector as an MBean. */
@NullMarked
package dev.cdilock.internal.jmx;

import org.jspecify.annotations.NullMarked;
