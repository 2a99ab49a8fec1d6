/**
 * What application code names: {@link dev.cdilock.Locked} for methods, {@link dev.cdilock.Locks} for blocks.
 *
 * <p>Call the interfaces here and do not implement them, since later releases add methods. The one exception is
 * {@link dev.cdilock.LockListener}.
 */
@NullMarked
package dev.cdilock;

import org.jspecify.annotations.NullMarked;
